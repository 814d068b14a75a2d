package escape_test

import (
	"encoding/binary"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/judge/judge/reference/escape"
)

const cleanInput = `6
********
*@A   #*
*      *
*  $   *
*      *
*      *
*     @*
********
a
w
`

func edited(old, replacement string) string { return strings.Replace(cleanInput, old, replacement, 1) }

func inUTF16(text string, order binary.AppendByteOrder) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

func TestParse(t *testing.T) {
	want := escape.Game{
		Rows:  []string{"@    #", "      ", "  $   ", "      ", "      ", "     @"},
		Start: escape.Cell{Row: 0, Column: 1},
		Moves: "aw",
	}
	if got := mustParse(t, cleanInput); !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestUntidyInputReadsLikeCleanInput(t *testing.T) {
	crlf := strings.ReplaceAll(cleanInput, "\n", "\r\n")
	for name, input := range map[string]string{
		"clean":              cleanInput,
		"CRLF":               crlf,
		"CR":                 strings.ReplaceAll(cleanInput, "\n", "\r"),
		"byte-order mark":    "\uFEFF" + cleanInput,
		"UTF-16LE":           inUTF16(crlf, binary.LittleEndian),
		"UTF-16BE":           inUTF16(crlf, binary.BigEndian),
		"trailing spaces":    strings.ReplaceAll(cleanInput, "\n", " \t \n"),
		"blank lines":        "\n" + strings.ReplaceAll(cleanInput, "\n", "\n \n"),
		"no last line break": strings.TrimSuffix(cleanInput, "\n"),
	} {
		t.Run(name, func(t *testing.T) {
			if got := mustParse(t, input).String(); got != cleanInput {
				t.Errorf("got\n%swant\n%s", got, cleanInput)
			}
		})
	}
}

func TestLargestInputIsAccepted(t *testing.T) {
	edge, floor := "**************\n", "*            *\n"
	input := "12\n" + edge + strings.Repeat(floor, 11) + "*           A*\n" + edge + strings.Repeat("s\n", 10000)
	if game := mustParse(t, input); len(game.Rows) != 12 || len(game.Moves) != 10000 {
		t.Errorf("got %d rows and %d moves", len(game.Rows), len(game.Moves))
	}
}

func TestInvalidInputIsRefusedByLineAndCause(t *testing.T) {
	tests := []struct{ name, input, line, cause string }{
		{"empty", "", "line 1:", "from 6 to 12"},
		{"n too small", edited("6", "5"), "line 1:", "from 6 to 12"},
		{"n too large", edited("6", "13"), "line 1:", "from 6 to 12"},
		{"n is no number", edited("6", "six"), "line 1:", `"six"`},
		{"no map", "6\n", "line 2:", "top border"},
		{"n does not fit the map", edited("6", "7"), "line 2:", "must be 9 stars"},
		{"file ends inside the map", "6\n********\n*A     *\n", "line 4:", "ends early"},
		{"a row too few", edited("*  $   *\n", ""), "line 8:", "ends early"},
		{"a row too many", edited("*  $   *\n", "*  $   *\n*      *\n"), "line 9:", "bottom border"},
		{"open on the left", edited("*  $   *", "#  $   *"), "line 5:", "begin and end with *"},
		{"open on the right", edited("*  $   *", "*  $   #"), "line 5:", "begin and end with *"},
		{"narrow row", edited("*  $   *", "*  $  *"), "line 5:", "is 5, but n is 6"},
		{"wide row", edited("*  $   *", "*  $    *"), "line 5:", "is 7, but n is 6"},
		{"unknown cell", edited("$", "x"), "line 5:", "column 4 holds 'x'"},
		{"star inside", edited("$", "*"), "line 5:", "column 4 holds '*'"},
		{"tab", edited("$", "\t"), "line 5:", `column 4 holds '\t'`},
		{"no player", edited("A", " "), "line 9:", "without a player"},
		{"two players", edited("$", "A"), "line 5:", "second player"},
		{"two players in one row", edited("#", "A"), "line 3:", "second player"},
		{"unknown move", edited("w", "x"), "line 11:", `found "x"`},
		{"capital move", edited("w", "W"), "line 11:", `found "W"`},
		{"two moves on a line", edited("w", "wa"), "line 11:", "alone on its line"},
		{"blank lines are counted", edited("w", "\n\nx"), "line 13:", `found "x"`},
		{"too many moves", cleanInput + strings.Repeat("s\n", 9999), "line 10010:", "more than 10000 moves"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := escape.Parse([]byte(test.input))
			if err == nil || !strings.HasPrefix(err.Error(), test.line) || !strings.Contains(err.Error(), test.cause) {
				t.Errorf("got %v, want %s … %s", err, test.line, test.cause)
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(cleanInput))
	f.Add([]byte(edited("$", "A")))
	f.Add([]byte(inUTF16(cleanInput, binary.LittleEndian)))
	f.Fuzz(func(t *testing.T, input []byte) {
		game, err := escape.Parse(input)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Errorf("the error names no line: %v", err)
			}
			return
		}
		if again := mustParse(t, game.String()); !reflect.DeepEqual(again, game) {
			t.Errorf("%#v came back as %#v", game, again)
		}
		if output := game.Solve(); (output == "") != (game.Moves == "") {
			t.Errorf("the moves %q gave the output %q", game.Moves, output)
		}
	})
}
