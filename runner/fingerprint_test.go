package runner

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/judge/judge/internal/tools/testenv"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/lang"
)

func TestAFingerprintCoversTheLanguagesOfAProblemsOwnCode(t *testing.T) {
	t.Parallel()
	needLinux(t)
	testenv.NeedTools(t, "gcc", "g++", "python3")
	file := func(name string) problems.Program {
		return problems.Program{Name: name, Files: []problems.File{problems.NewFile(name, []byte("int main() {}"))}}
	}
	with := func(programs problems.Programs) *problems.Problem { return &problems.Problem{Programs: programs} }
	suite, err := problems.Load("testdata/frameworks/googletest", "")
	must(t, err)
	changed := BuiltinLanguages()
	c := changed["c"]
	c.Build = []lang.Command{slices.Concat(c.Build[0], lang.Command{"-DOTHER"})}
	changed["c"] = c
	before, after := newTestRunner(t, Config{}), newTestRunner(t, Config{Languages: changed})
	for name, test := range map[string]struct {
		problem *problems.Problem
		usesC   bool
	}{
		"no program":      {with(problems.Programs{}), false},
		"checker in C++":  {with(problems.Programs{Checker: problems.Checker{Program: file("a.cpp")}}), false},
		"checker in C":    {with(problems.Programs{Checker: problems.Checker{Program: file("a.c")}}), true},
		"interactor in C": {with(problems.Programs{Interactor: problems.Checker{Program: file("a.c")}}), true},
		"grader in C":     {with(problems.Programs{Grader: file("a.c")}), true},
		"GoogleTest":      {suite, true},
	} {
		old, err := before.FingerprintOn(t.Context(), test.problem, "cpp")
		must(t, err)
		now, err := after.FingerprintOn(t.Context(), test.problem, "cpp")
		must(t, err)
		if differs := old != now; differs != test.usesC {
			t.Errorf("%s: a change to C's flags changes the fingerprint: %t", name, differs)
		}
	}
}

// A stored result may name a language that has since been removed, or none.
func TestAnyLanguageHasAFingerprintOnAnySuite(t *testing.T) {
	t.Parallel()
	needLinux(t)
	folders, err := filepath.Glob("testdata/frameworks/*")
	must(t, err)
	r := newTestRunner(t, Config{Languages: Languages{"c": BuiltinLanguages()["c"]}})
	for _, folder := range folders {
		problem, err := problems.Load(folder, "")
		must(t, err)
		problem.Languages = nil
		for _, language := range []string{"", "gone", "python", "c", lang.Executable} {
			if sum, err := r.FingerprintOn(t.Context(), problem, language); sum == "" || err != nil {
				t.Errorf("%q on %s: %q, %v", language, folder, sum, err)
			}
		}
	}
}
