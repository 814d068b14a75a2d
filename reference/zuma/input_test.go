package zuma_test

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/judge/judge/reference/zuma"
)

func TestParseNamesLineAndCause(t *testing.T) {
	for _, c := range []struct{ input, want string }{
		{"", "line 1: expected three numbers"},
		{"10 4", "line 1: expected three numbers"},
		{"10 4 1 1", "line 1: expected three numbers"},
		{"ten 4 1", "line 1: the track length h must be a whole number from 2 to 1000"},
		{"1 1 1", "line 1: the track length h"},
		{"1001 4 1", "line 1: the track length h"},
		{"99999999999999999999 4 1", "line 1: the track length h"},
		{"10 0 1", "line 1: the number of balls p must be a whole number from 1 to 9"},
		{"10 10 1", "line 1: the number of balls p"},
		{"10 4 0", "line 1: the number of shots k must be a whole number from 1 to 1000"},
		{"10 4 1001", "line 1: the number of shots k"},
		{"10 4 1", "line 2: the line's length is 0, but p is 4"},
		{"10 4 1/ABB/B 3", "line 2: the line's length is 3, but p is 4"},
		{"10 4 1/ABBCC/B 3", "line 2: the line's length is 5, but p is 4"},
		{"10 4 1/ABGC/B 3", "line 2: ball 3 is 'G'"},
		{"10 4 1/abbc/B 3", "line 2: ball 1 is 'a'"},
		{"10 4 1/A B B C/B 3", "line 2: ball 2 is ' '"},
		{"10 4 1/ABBC", "line 3: the input ends after 0 of 1 shots"},
		{"10 4 2/ABBC/B 3", "line 4: the input ends after 1 of 2 shots"},
		{"10 4 1/ABBC/B3", "line 3: expected a colour and a cell"},
		{"10 4 1/ABBC/G 3", "line 3: the shot's colour"},
		{"10 4 1/ABBC/AB 3", "line 3: the shot's colour"},
		{"10 4 1/ABBC/3 B", "line 3: the shot's colour"},
		{"10 4 1/ABBC/B 0", "line 3: the shot's cell must be a whole number from 1 to 10"},
		{"10 4 1/ABBC/B 11", "line 3: the shot's cell"},
		{"/10 4 1//ABBC//B 11", "line 6: the shot's cell"},
		{"10 4 1/ABBC/B 3/A 2", `line 4: "A 2" follows the last shot`},
	} {
		if _, err := zuma.Parse([]byte(text(c.input))); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.input, err, c.want)
		}
	}
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

func TestParseReadsWhatEditorsSave(t *testing.T) {
	const clean = "10 4 2\nABBC\nB 3\nF 10\n"
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, input := range map[string]string{
		"clean":              clean,
		"CRLF":               windows,
		"CR":                 strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark":    "\uFEFF" + clean,
		"UTF-16LE":           inUTF16(binary.LittleEndian, windows),
		"UTF-16BE":           inUTF16(binary.BigEndian, windows),
		"trailing spaces":    strings.ReplaceAll(clean, "\n", " \t\n"),
		"wide spacing":       strings.ReplaceAll(clean, " ", " \t "),
		"blank lines":        "\n" + strings.ReplaceAll(clean, "\n", "\n \n"),
		"no last line break": strings.TrimSuffix(clean, "\n"),
	} {
		if game, err := zuma.Parse([]byte(input)); err != nil || game.String() != clean {
			t.Errorf("%s: got %q, %v", name, game, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("12 8 1\nCAABBACC\nB 5\n"))
	f.Add([]byte("\uFEFF5 3 2 \r\nABC\r\n\r\nD 2\r\nA 1"))
	f.Add([]byte(inUTF16(binary.LittleEndian, "2 1 1\nA\nA 2\n")))
	f.Add([]byte("10 4 2\nABBC\nB 3\n"))
	f.Fuzz(func(t *testing.T, input []byte) {
		game, err := zuma.Parse(input)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Fatalf("the error names no line: %v", err)
			}
			return
		}
		again, err := zuma.Parse([]byte(game.String()))
		if err != nil || again.String() != game.String() || again.Solve() != game.Solve() {
			t.Fatalf("%q reads back as %q, %v", game, again, err)
		}
	})
}
