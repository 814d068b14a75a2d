// Package escape prepares anyone's text for a terminal or a page. It escapes
// control codes, invisible characters and bytes that are not UTF-8.
package escape

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/judge/judge/internal/text/units"
)

// Text keeps line breaks and tabs.
func Text(text string) string {
	return replace(strings.ReplaceAll(text, "\r\n", "\n"), func(r rune) string {
		if r == '\n' || r == '\t' {
			return string(r)
		}
		return ""
	})
}

// Line is for a text that must not break its line.
func Line(text string) string { return replace(text, func(rune) string { return "" }) }

// Prose is Line for a message that may quote lines, such as a stack trace: its white space becomes single spaces.
func Prose(text string) string { return Line(strings.Join(strings.Fields(text), " ")) }

// Name is Line for a person's name, whose script may need wide spaces and joiners.
func Name(text string) string {
	return replace(text, func(r rune) string {
		if r == '\u200c' || r == '\u200d' || unicode.Is(unicode.Zs, r) {
			return string(r)
		}
		return ""
	})
}

// Spaces is Line with white space drawn.
func Spaces(text string) string {
	return replace(text, func(r rune) string {
		switch r {
		case ' ':
			return "·"
		case '\t':
			return "→"
		case '\r':
			return `\r`
		}
		return ""
	})
}

// replace escapes each character for which special has no text.
func replace(text string, special func(rune) string) string {
	var out strings.Builder
	out.Grow(len(text))
	for text != "" {
		if c := text[0]; c > ' ' && c <= '~' { // Most text, and never special.
			out.WriteByte(c)
			text = text[1:]
			continue
		}
		r, size := utf8.DecodeRuneInString(text)
		switch drawn := special(r); {
		case drawn != "":
			out.WriteString(drawn)
		case size == 1 && !unicode.IsPrint(r) || size == 1 && r == utf8.RuneError:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case !unicode.IsPrint(r) && r > 0xFFFF:
			fmt.Fprintf(&out, `\U%08x`, r)
		case !unicode.IsPrint(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
		text = text[size:]
	}
	return out.String()
}

// SplitAt cuts a text after so many characters, counted as the comparison counts them.
func SplitAt(text string, characters int) (before, after string) {
	for i := range len(text) {
		if text[i]&0xC0 != 0x80 {
			if characters--; characters < 0 {
				return text[:i], text[i:]
			}
		}
	}
	return text, ""
}

// Points writes a score with at most two decimals.
func Points(value float64) string {
	return strconv.FormatFloat(units.RoundPoints(value), 'f', -1, 64)
}

// Sentence gives a message, which has no subject, the form of one. A file's name keeps its case.
func Sentence(message string) string {
	if message == "" {
		return ""
	}
	if !strings.ContainsAny(message[len(message)-1:], ".?") {
		message += "."
	}
	word, _, _ := strings.Cut(message, " ")
	isName := strings.ContainsAny(strings.TrimRight(word, ".,:"), "./_")
	if first, size := utf8.DecodeRuneInString(message); unicode.IsLower(first) && !isName {
		return string(unicode.ToUpper(first)) + message[size:]
	}
	return message
}
