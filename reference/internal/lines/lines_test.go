package lines

import (
	"slices"
	"strings"
	"testing"
)

func TestLinesHaveTheNumbersThatAnEditorShows(t *testing.T) {
	in := NewReader([]byte("\xEF\xBB\xBF a \r\n\r\n\tb c\rd\n\n\n"))
	var got []string
	for more := true; more; {
		var line string
		line, more = in.Next()
		got = append(got, in.Errorf("%s", line).Error())
	}
	if want := []string{"line 1: a", "line 3: b c", "line 4: d", "line 5: "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestInt(t *testing.T) {
	in := NewReader([]byte("x"))
	in.Next()
	for word, want := range map[string]int{"1": 1, "010": 10, "12": 12} {
		if got, err := in.Int(word, "n", 1, 12); err != nil || got != want {
			t.Errorf("%q: got %d, %v", word, got, err)
		}
	}
	for _, word := range []string{"0", "13", "1.0", "0x2", "", "18446744073709551617"} {
		want := `line 1: n must be a whole number from 1 to 12, not "` + word + `"`
		if _, err := in.Int(word, "n", 1, 12); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b\xff":                   `"a\x1b\xff"`,
		"a" + strings.Repeat("é", 40): `"a` + strings.Repeat("é", 29) + `"…`,
	} {
		if got := Quote(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
