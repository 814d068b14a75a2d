package lang

import (
	"slices"
	"strings"
	"testing"
)

// tried returns the last word of each command that is tried on a compiler that fails with these logs, and then succeeds.
func tried(s *Input, logs ...string) (words []string, built build, err error) {
	built, err = compiler(func(s *Input) (build, error) {
		words = append(words, s.Language.Build[0][len(s.Language.Build[0])-1])
		if len(words) > len(logs) {
			return build{wholeLog: []byte(strings.ReplaceAll(logs[0], "error", "warning"))}, nil
		}
		return build{}, &Failure{Log: logs[len(words)-1], whole: []byte(logs[len(words)-1])}
	}).inAnyDialect(s)
	return words, built, err
}

func TestNewCompilerIsRelaxed(t *testing.T) {
	const gcc = "a.c:2:1: error: return type defaults to 'int' [-Wimplicit-int]\n"
	for _, c := range []struct {
		command Command
		strict  bool
		log     string
		want    []string
	}{
		{Command{"gcc-16", "a.c"}, false, gcc, []string{"a.c", "-fpermissive"}},
		{Command{"cc", "a.c"}, false, gcc + "1 error generated.\n", []string{"a.c", "-Wno-error=return-mismatch"}},
		{Command{"gcc", "a.c"}, true, gcc, []string{"a.c"}},
		{Command{"gcc", "-Werror"}, false, gcc, []string{"-Werror"}},
		{Command{"make"}, false, gcc, []string{"make"}},
		{Command{"gcc", "a.c"}, false, "    2 | // " + gcc, []string{"a.c"}},
	} {
		s := &Input{Sources: []string{"a.c"}, Strict: c.strict, Language: Language{Syntax: SyntaxC, Build: []Command{c.command}}}
		words, built, err := tried(s, c.log)
		if relaxed := len(c.want) > 1; !slices.Equal(words, c.want) || (err == nil) != relaxed || (len(built.Repairs) == 1) != relaxed {
			t.Errorf("%q: tried %q, want %q; repairs %q, %v", c.command, words, c.want, built.Repairs, err)
		}
	}
}

func TestRustEditions(t *testing.T) {
	const unknown, typo = "error: argument for `--edition` must be one of", "error: expected an expression, and found something else"
	s := &Input{Main: "a/src/main.rs", Language: Language{Build: []Command{{"rustc", "{dialect}"}}}}
	words, _, err := tried(s, unknown, typo)
	if failure, ok := err.(*Failure); !ok || failure.Log != typo || !slices.Equal(words, []string{"--edition=2024", "--edition=2021"}) { //nolint:errorlint // It is not wrapped.
		t.Errorf("tried %q: %#v", words, err)
	}
	s.Files = []File{{"Cargo.toml", []byte("edition = '2024'")}, {"a/Cargo.toml", []byte("[package]\r\nedition = \"2018\"\r\n")}}
	if words, _, _ := tried(s, typo); !slices.Equal(words, []string{"--edition=2018"}) {
		t.Errorf("tried %q", words)
	}
}

func TestSettingsForMonoKeepIt(t *testing.T) {
	l := Builtin()["csharp"]
	if l.Extensions = append(l.Extensions, ".csx"); !wantsDotnet("csharp", l) {
		t.Error("another extension turned .NET off")
	}
	if l.Run = (Command{"mono", "{dir}/judge-program.exe"}); wantsDotnet("csharp", l) {
		t.Error("a command for Mono would be passed over")
	}
}

func TestPausesAreDropped(t *testing.T) {
	for text, want := range map[string]string{
		"f(); // wait\nConsole.ReadKey();Console.ReadKey(true);": "f(); // wait\n{                }{                    }",
		"using static System.Console; if (a) ReadKey();":         "using static System.Console; if (a) {        }",
		`var k = Console.ReadKey(); f("; Console.ReadKey();");`:  "",
		"{ ReadKey(); }": "",
	} {
		if got, dropped := dropPauses(text); dropped != (want != "") || dropped && got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}
