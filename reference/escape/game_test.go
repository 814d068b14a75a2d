package escape_test

import (
	"strings"
	"testing"

	"github.com/judge/judge/reference/escape"
)

const gameOver = "Game Over!\n"

// framed draws a map of width 6 from its top rows. The others are floor.
func framed(rows ...string) string {
	for len(rows) < 6 {
		rows = append(rows, "      ")
	}
	return "********\n*" + strings.Join(rows, "*\n*") + "*\n********\n"
}

// inFirstRow draws a map whose first row is line.
func inFirstRow(line string) string { return framed(line) }

// inFirstColumn draws a map whose first column, from the top, is line.
func inFirstColumn(line string) string {
	var rows []string
	for _, cell := range line {
		rows = append(rows, string(cell)+"     ")
	}
	return framed(rows...)
}

func reversed(line string) string {
	backwards := make([]byte, len(line))
	for i := range backwards {
		backwards[i] = line[len(line)-1-i]
	}
	return string(backwards)
}

func onePerLine(moves string) string {
	return strings.NewReplacer("w", "w\n", "a", "a\n", "s", "s\n", "d", "d\n").Replace(moves)
}

func mustParse(t *testing.T, input string) escape.Game {
	t.Helper()
	game, err := escape.Parse([]byte(input))
	if err != nil {
		t.Fatalf("Parse(%q): %v", input, err)
	}
	return game
}

func TestOriginalSample(t *testing.T) {
	cave := func(fourth, fifth string) string {
		return "*********\n*   $   *\n*  #    *\n*#   #  *\n" + fourth + "\n" + fifth + "\n* $ @   *\n*@    $ *\n*********\n"
	}
	input := "7\n" + cave("*       *", "*A@     *") + "a\nd\nw\nw\ns\nd\nd\ns\n"
	want := cave("*       *", "* @    A*") +
		cave("*       *", "*A@     *") +
		cave("*A      *", "* @     *") +
		cave("*A      *", "* @     *") +
		cave("*       *", "*A@     *") +
		cave("*       *", "* A     *") +
		cave("*       *", "* A     *") +
		gameOver
	if got := mustParse(t, input).Solve(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestRulesInEveryDirection(t *testing.T) {
	tests := []struct {
		name, start, moves string
		want               []string // the row after each move
	}{
		{"no moves", "  A   ", "", nil},
		{"floor", "  A   ", "ad", []string{" A    ", "  A   "}},
		{"wall", " #A   ", "ad", []string{" #A   ", " # A  "}},
		{"water", " @A   ", "aaa", []string{" A    ", " A    ", "A@    "}},
		{"water sticks each time", " @A   ", "addadd", []string{" A    ", " A    ", " @A   ", " A    ", " A    ", " @A   "}},
		{"water to water", " @@A  ", "aaaaa", []string{" @A   ", " @A   ", " A@   ", " A@   ", "A@@   "}},
		{"fire", " $A   ", "a", []string{gameOver}},
		{"moves after fire", " $A   ", "ada", []string{gameOver}},
		{"lost move at a wall", "#@A   ", "aad", []string{"#A    ", "#A    ", "#@A   "}},
		{"lost move at fire", "$@A   ", "aaa", []string{"$A    ", "$A    ", gameOver}},
		{"bump in water", "#@A   ", "aaad", []string{"#A    ", "#A    ", "#A    ", "#@A   "}},
		{"floor across the edge", "A     ", "ad", []string{"     A", "A     "}},
		{"wall across the edge", "A    #", "ad", []string{"A    #", " A   #"}},
		{"water across the edge", "A    @", "aaa", []string{"     A", "     A", "    A@"}},
		{"fire across the edge", "A    $", "a", []string{gameOver}},
		{"bump in water across the edge", "@A   #", "aaad", []string{"A    #", "A    #", "A    #", "@A   #"}},
	}
	views := []struct {
		name, forth, back string
		draw              func(string) string
	}{
		{"left", "a", "d", inFirstRow},
		{"right", "d", "a", func(line string) string { return inFirstRow(reversed(line)) }},
		{"up", "w", "s", inFirstColumn},
		{"down", "s", "w", func(line string) string { return inFirstColumn(reversed(line)) }},
	}
	for _, test := range tests {
		for _, view := range views {
			t.Run(test.name+"/"+view.name, func(t *testing.T) {
				var want strings.Builder
				for _, line := range test.want {
					if line != gameOver {
						line = view.draw(line)
					}
					want.WriteString(line)
				}
				moves := strings.NewReplacer("a", view.forth, "d", view.back).Replace(test.moves)
				got := mustParse(t, "6\n"+view.draw(test.start)+onePerLine(moves)).Solve()
				if got != want.String() {
					t.Errorf("got\n%swant\n%s", got, &want)
				}
			})
		}
	}
}
