package lang

import (
	"slices"
	"strings"
	"testing"
)

func TestSplittingACommand(t *testing.T) {
	for line, want := range map[string]Command{
		"":                         nil,
		" gcc\t-O2\n{sources} ":    {"gcc", "-O2", "{sources}"},
		`sh -c 'a && "b"' ""`:      {"sh", "-c", `a && "b"`, ""},
		`"C:\My Tools\cc" -D"a b"`: {`C:\My Tools\cc`, "-Da b"},
		`find ';' a|b`:             {"find", ";", "a|b"},
	} {
		got := Command{"old"}
		if err := got.UnmarshalText([]byte(line)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %q, %v; want %q", line, got, err, want)
		}
	}
	for line, want := range map[string]string{`cc "a`: "never closed", "cc a && b": "no shell", "cc > log": "no shell", `"" a`: "empty word"} {
		if err := new(Command).UnmarshalText([]byte(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", line, err, want)
		}
	}
}

func FuzzCommand(f *testing.F) {
	for _, seed := range []string{`sh -c 'a && "b"' ""`, "a\u00a0b \xff", `"`, "a | b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		var first, second Command
		if first.UnmarshalText([]byte(line)) != nil {
			return
		}
		quoted := ""
		for _, word := range first {
			quoted += " '" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
		}
		if err := second.UnmarshalText([]byte(quoted)); err != nil || !slices.Equal(first, second) {
			t.Errorf("%q, quoted and split again, is %q, %v", first, second, err)
		}
	})
}

func TestExpandingPlaceholders(t *testing.T) {
	v := values{"sources": {"a b.c", "{exe}.c"}, "exe": {"out"}}
	got := v.expand("-o{exe}", "./{sources}", "{stack_flag}", "${exe}/{exe}", "{}", "")
	if want := []string{"-oout", "./a b.c", "./{exe}.c", "${exe}/out", "{}", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMisplacedPlaceholdersAreRefused(t *testing.T) {
	for want, l := range map[string]Language{
		`did you mean "sources"`:          {Build: []Command{{"cc", "{sourcess}"}}},
		"run has no placeholder {source}": {Run: Command{"sh", "{source}"}},
		"not in the folder":               {Run: Command{"./a.out"}},
	} {
		if err := l.checkPlaceholders(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}
