package compare

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// counted is the naive model: all of a text that counts in a mode.
func counted(mode Mode, text string) string {
	if mode == Exact {
		return text
	}
	text = strings.TrimPrefix(text, byteMark)
	if mode == Tokens {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n", r) }), " ")
	}
	lines := strings.Split(strings.ReplaceAll(text, "\r", ""), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// fuzzPairs also maps each pair onto a small alphabet, where near misses are common.
func fuzzPairs(f *testing.F, check func(t *testing.T, a, b string)) {
	f.Add("a \r\n\n", byteMark+"a")
	f.Add("a \tb\n\nc", "a\t b\n \nc")
	f.Add("\xff\n1", "\xfe")
	narrow := func(text string) string {
		narrowed := []byte(text)
		for i, b := range narrowed {
			narrowed[i] = "ab \t\r\n\n "[b%8]
		}
		return string(narrowed)
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		check(t, a, b)
		check(t, narrow(a), narrow(b))
		check(t, narrow(a), counted(Lines, narrow(a)))
	})
}

func FuzzFirst(f *testing.F) {
	fuzzPairs(f, func(t *testing.T, a, b string) {
		for _, mode := range []Mode{Lines, Exact, Tokens} {
			difference := first(t, Rule{Mode: mode}, a, b)
			if (difference == nil) != (counted(mode, a) == counted(mode, b)) {
				t.Fatalf("%s: %q against %q: %s", mode, b, a, describe(difference))
			}
			if difference == nil {
				continue
			}
			rows := excerptOf(t, Rule{Mode: mode}, a, b).Rows
			if mode == Lines && !slices.ContainsFunc(rows, func(row Row) bool { return row.Side != Both }) {
				t.Fatalf("%q against %q: the excerpt shows no difference: %v", b, a, rows)
			}
		}
	})
}

func FuzzDigest(f *testing.F) {
	gaps := regexp.MustCompile(`[ \t]+`)
	model := func(text string) string {
		return gaps.ReplaceAllStringFunc(counted(Lines, text), func(gap string) string {
			return string(slices.Sorted(slices.Values([]byte(gap))))
		})
	}
	fuzzPairs(f, func(t *testing.T, a, b string) {
		digestA, errA := DigestOf(strings.NewReader(a))
		digestB, errB := DigestOf(iotest.OneByteReader(strings.NewReader(b)))
		if errA != nil || errB != nil || (digestA == digestB) != (model(a) == model(b)) {
			t.Fatalf("%q gives %x, %v; %q gives %x, %v", a, digestA, errA, b, digestB, errB)
		}
	})
}
