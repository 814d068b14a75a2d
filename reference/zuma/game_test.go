package zuma_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/reference/zuma"
)

// text turns slashes into line breaks, and ends the last line.
func text(slashed string) string { return strings.ReplaceAll(slashed, "/", "\n") + "\n" }

func TestSolve(t *testing.T) {
	for _, c := range []struct{ name, input, want string }{
		{"a clear", "10 4 1/ABBC/B 3", "1/.A..C....."},
		{"a pair of another colour is pushed", "10 4 1/ABBC/A 3", "1/.AABBC...."},
		{"one ball is no run", "10 1 1/A/A 2", "1/.AA......."},
		{"an insertion clears nothing", "10 3 1/AAB/A 4", "1/.AAAB....."},
		{"sticks on the left", "10 2 1/AB/C 1", "1/CAB......."},
		{"a miss", "10 2 1/AB/C 6", "1/.AB......."},
		{"one and one is no cascade", "10 4 1/ABBA/B 3", "1/.A..A....."},
		{"three on one side is no cascade", "12 6 1/AAABBC/B 5", "1/.AAA..C....."},
		{"a double cascade wins", "12 8 1/CAABBACC/B 5", "0/1"},
		{"only the first chain moves", "10 4 3/ABBC/B 3/F 9/F 9", "1/...AC....."},
		{"lost on the advance", "3 2 1/AA/A 2", "-1/1"},
		{"lost by an insertion", "5 3 2/ABC/D 2/A 1", "-1/1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			game, err := zuma.Parse([]byte(text(c.input)))
			if err != nil {
				t.Fatal(err)
			}
			if got := game.Solve(); got != text(c.want) {
				t.Errorf("got %q, want %q", got, text(c.want))
			}
		})
	}
}

func TestShoot(t *testing.T) {
	for _, c := range []struct {
		before  string
		shot    zuma.Shot
		after   string
		effect  zuma.Effect
		emptied []zuma.Stretch
	}{
		{".A...", zuma.Shot{Colour: 'B', Cell: 5}, ".A...", zuma.Missed, nil},
		{"...A.", zuma.Shot{Colour: 'B', Cell: 5}, "...AB", zuma.Stuck, nil},
		{".AB.C..D.", zuma.Shot{Colour: 'E', Cell: 2}, ".EABC..D.", zuma.Inserted, nil},
		{"AA.BBA.", zuma.Shot{Colour: 'B', Cell: 5}, "AA...A.", zuma.Cleared, []zuma.Stretch{{4, 5}}},
		{"AABBAC.", zuma.Shot{Colour: 'B', Cell: 3}, ".....C.", zuma.Cleared, []zuma.Stretch{{3, 4}, {1, 5}}},
	} {
		track := zuma.Track(c.before)
		impact := track.Shoot(c.shot)
		if string(track) != c.after || impact.Effect != c.effect || !slices.Equal(impact.Emptied, c.emptied) {
			t.Errorf("%s: got %s and %v, want %s and {%v %v}", c.before, track, impact, c.after, c.effect, c.emptied)
		}
	}
}
