package fingerprint

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/problems"
)

// scored writes and loads a package, whose scoring no exported field shows.
func scored(t *testing.T, score string) *problems.Problem {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "p")
	for name, content := range map[string]string{
		"problem.yaml": "type: scoring\nvalidation: custom\n", ".timelimit": "1", "output_validators/check.py": "exit(42)",
		"data/secret/1.in": "1", "data/secret/1.ans": "2", "data/secret/testdata.yaml": "reject_score: " + score,
	} {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	problem, err := problems.Load(dir, "")
	if err != nil {
		t.Fatal(err)
	}
	return problem
}

func TestProblemChangesWithAllThatDecidesAReport(t *testing.T) {
	of := func(p *problems.Problem) string {
		sum, err := Problem(p)
		if err != nil {
			t.Fatal(err)
		}
		return sum
	}
	first := of(scored(t, "0"))
	for name, change := range map[string]func(*problems.Problem){
		"same: elsewhere": func(*problems.Problem) {},
		"same: statement": func(p *problems.Problem) { p.Statement = "mended" },
		"answer":          func(p *problems.Problem) { p.Tests[0].Answer = problems.NewFile("1.ans", []byte("3")) },
		"encoding":        func(p *problems.Problem) { p.Encoding = "gbk" },
		"time":            func(p *problems.Problem) { p.Limits.Time++ },
		"hidden":          func(p *problems.Problem) { p.Tests[0].Hidden = !p.Tests[0].Hidden },
		"checker":         func(p *problems.Problem) { p.Programs.Checker.Files[0] = problems.NewFile("check.py", nil) },
		"checker's flags": func(p *problems.Problem) { p.Programs.Checker.Flags = []string{"lax"} },
		"scoring":         func(p *problems.Problem) { *p = *scored(t, "0.5") },
	} {
		problem := scored(t, "0")
		if change(problem); (of(problem) == first) != strings.HasPrefix(name, "same") {
			t.Errorf("%s: the fingerprint is wrong", name)
		}
	}
}

// Databases hold these sums, and marks are stale once they differ. Tag a new field of a problem with fingerprint:"omitempty".
func TestTheReleasesSumsStay(t *testing.T) {
	for folder, want := range map[string]string{"scored": "ba94568f9c0db1425fd804d3a3cc00cb", "problems/largest": "7de08b14fd16d5c09851cd617b392a86"} {
		problem, err := problems.Load("../../cmd/judge/testdata/released/v1/workspace/"+folder, "")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Problem(problem); got != want {
			t.Errorf("%s: got %s, want %s: %v", folder, got, want, err)
		}
	}
}

func TestMarksStandThroughWhatOnlyExplains(t *testing.T) {
	program := func(name, text string) problems.Program {
		return problems.Program{Name: name, Files: []problems.File{problems.NewFile(name, []byte(text))}}
	}
	driven := func(p *problems.Problem) { p.Includes = []problems.Include{{Driver: problems.NewFile("main.py", nil)}} }
	unlearnt := func(p *problems.Problem) { p.Suites = []problems.Suite{{Framework: "unittest"}} }
	rewrite := func(p *problems.Problem) { p.Programs.Reference = program("right.py", "faster") }
	rename := func(p *problems.Problem) { p.Programs.Reference = program("other.py", "") }
	for name, c := range map[string]struct{ first, change func(*problems.Problem) }{
		"same: a hint":        {change: func(p *problems.Problem) { p.Programs.Mistakes = []problems.KnownMistake{{Hint: "Look again."}} }},
		"same: a generator":   {change: func(p *problems.Problem) { p.Programs.Generator = program("gen.py", "") }},
		"same: a validator":   {change: func(p *problems.Problem) { p.Programs.Validator = program("valid.py", "") }},
		"same: descriptions":  {change: func(p *problems.Problem) { p.Groups[0].About, p.Requires[0].About = "Small.", "notes" }},
		"same: hidden":        {change: func(p *problems.Problem) { p.Tests[0].Hidden = !p.Tests[0].Hidden }},
		"same: the reference": {change: rename},
		"same: with a driver": {driven, rewrite},
		"a driver's import":   {driven, rename},
		"cases to be learnt":  {unlearnt, rewrite},
		"a required file":     {change: func(p *problems.Problem) { p.Requires[0].Files = []string{"*.md"} }},
		"points":              {change: func(p *problems.Problem) { p.Tests[0].Points++ }},
		"a limit":             {change: func(p *problems.Problem) { p.Limits.Memory++ }},
		"the checker":         {change: func(p *problems.Problem) { p.Programs.Checker.Program = program("check.py", "") }},
	} {
		p := scored(t, "0")
		p.Programs.Reference, p.Groups, p.Requires = program("right.py", ""), []problems.Group{{Name: "secret"}}, []problems.Requirement{{About: "a report"}}
		if c.first != nil {
			c.first(p)
		}
		before, beforeErr := Marks(p)
		c.change(p)
		if after, err := Marks(p); beforeErr != nil || err != nil || (after == before) != strings.HasPrefix(name, "same") {
			t.Errorf("%s: %s, then %s: %v", name, before, after, err)
		}
	}
}

func TestTextsAreKeptApart(t *testing.T) {
	if Texts("a", "bc") == Texts("ab", "c") {
		t.Error("two lists have one fingerprint")
	}
}
