package problems

import (
	"archive/zip"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/judge/judge/internal/units"
)

// A fixture is a package's files by name. An empty content takes a file out.
type fixture map[string]string

func (f fixture) with(changes fixture) fixture {
	changed := maps.Clone(f)
	maps.Copy(changed, changes)
	maps.DeleteFunc(changed, func(_, content string) bool { return content == "" })
	return changed
}

func (f fixture) fileSystem(prefix string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, content := range f {
		files[prefix+name] = &fstest.MapFile{Data: []byte(content)}
	}
	return files
}

func (f fixture) load() (*Problem, error) { return loadPackage("p", tree{f.fileSystem(""), "p"}) }

func legacyFixture() fixture {
	return fixture{
		"problem.yaml":     "name: Double\nsource: made up\ncolour: red\nlimits: {memory: 512}\nvalidator_flags: float_tolerance 1e-4\n",
		".timelimit":       "1.5\n",
		"data/sample/1.in": "1", "data/sample/1.ans": "2",
		"data/secret/10.in": "2", "data/secret/10.ans": "4",
		"data/secret/9.in": "3", "data/secret/9.ans": "6",
		"data/invalid_input/1.in":       "x",
		"submissions/accepted/a.c":      "c",
		"submissions/accepted/two/a.py": "a", "submissions/accepted/two/b.py": "b",
	}
}

func polygonFixture() fixture {
	return fixture{
		"problem.xml": `<problem><names><name value="Double"/></names><judging input-file="" output-file=""><testset name="tests">
			<time-limit>2500</time-limit><memory-limit>67108864</memory-limit><input-path-pattern>tests/%02d</input-path-pattern>
			<answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test/></tests></testset></judging>
			<assets><checker><source path="files/check.cpp"/></checker><solutions><solution tag="main"><source path="solutions/a.cpp"/></solution></solutions></assets></problem>`,
		"tests/01": "1\r\n", "tests/01.a": "2\r\n", "files/check.cpp": "c", "files/testlib.h": "h", "files/gen.cpp": "g", "solutions/a.cpp": "a",
	}
}

func namesOfTests(p *Problem) (names []string) {
	for _, test := range p.Tests {
		names = append(names, test.Name)
	}
	return names
}

func TestLegacyPackageAsFolderAndZip(t *testing.T) {
	dir, archive := filepath.Join(t.TempDir(), "p"), filepath.Join(t.TempDir(), "p.zip")
	file, err := os.Create(archive)
	if err != nil {
		t.Fatal(err)
	}
	writer := zip.NewWriter(file)
	if err := errors.Join(os.CopyFS(dir, legacyFixture().fileSystem("")), writer.AddFS(legacyFixture().fileSystem("wrapper/")), writer.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{dir, archive} {
		p, err := Load(path, "")
		if err != nil {
			t.Fatal(err)
		}
		if p.Title != "Double" || p.Limits != (Limits{Time: Duration(1500 * time.Millisecond), Memory: 512 * units.MiB, Output: 8 * units.MiB}) ||
			p.Comparison != (Comparison{Mode: "icpc", Flags: "float_tolerance 1e-4"}) ||
			!slices.Equal(namesOfTests(p), []string{"sample/1", "secret/10", "secret/9"}) ||
			len(p.Examples) != 2 || len(p.Examples[1].Files()) != 2 || len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], `"colour"`) {
			t.Errorf("%s: %+v", path, p)
		}
	}
}

func TestPackageTimeLimitAndValidators(t *testing.T) {
	for name, c := range map[string]struct {
		changes fixture
		holds   func(*Problem) bool
	}{
		"DOMjudge's limit": {fixture{".timelimit": "", "domjudge-problem.ini": "name=x\ntimelimit='3'\n"}, func(p *Problem) bool { return p.Limits.Time == Duration(3*time.Second) }},
		"no limit, legacy": {fixture{".timelimit": ""}, func(p *Problem) bool { return p.Limits.Time == 0 && p.TimeFactor == 5 }},
		"no limit, 2025":   {fixture{".timelimit": "", "problem.yaml": "problem_format_version: 2025-09"}, func(p *Problem) bool { return p.TimeFactor == 2 && p.Limits.Memory == 2*units.GiB }},
		"unused validator": {fixture{"output_validators/v.c": "v"}, func(p *Problem) bool { return p.Programs.Checker.Name == "" }},
		"custom": {fixture{"problem.yaml": "validation: custom\nvalidator_flags: a", "data/testdata.yaml": "output_validator_flags: b", "output_validators/v/v.c": "v", "output_validators/v/v.h": "h"},
			func(p *Problem) bool {
				return len(p.Programs.Checker.Files) == 2 && slices.Equal(p.Programs.Checker.Flags, []string{"a", "b"})
			}},
		"interactive, 2025": {fixture{"problem.yaml": "problem_format_version: 2025-09\ntype: [interactive]\nname: {de: Doppelt, en: Double}", "output_validator/v.py": "v"},
			func(p *Problem) bool { return p.Programs.Interactor.Convention == ICPC && p.Title == "Double" }},
	} {
		if p, err := legacyFixture().with(c.changes).load(); err != nil || !c.holds(p) {
			t.Errorf("%s: %+v, error %v", name, p, err)
		}
	}
}

func TestLegacyScoring(t *testing.T) {
	p, err := legacyFixture().with(fixture{
		"problem.yaml": "type: scoring", "data/secret/10.in": "", "data/secret/9.in": "", "data/secret/10.ans": "", "data/secret/9.ans": "",
		"data/testdata.yaml":          "on_reject: continue\ngrader_flags: ignore_sample",
		"data/secret/testdata.yaml":   "grader_flags: first_error accept_if_any_accepted",
		"data/secret/a/testdata.yaml": "on_reject: break\naccept_score: 30\ngrader_flags: min",
		"data/secret/b/testdata.yaml": "accept_score: 35",
		"data/secret/a/1.in":          "1", "data/secret/a/1.ans": "1", "data/secret/a/2.in": "1", "data/secret/a/2.ans": "1",
		"data/secret/b/1.in": "1", "data/secret/b/1.ans": "1", "data/secret/b/2.in": "1", "data/secret/b/2.ans": "1",
	}).load()
	if err != nil {
		t.Fatal(err)
	}
	for failed, want := range map[string]float64{"": 100, "sample/1": 100, "secret/a/2": 70, "secret/b/1": 65} {
		if got := p.Score(func(test string) bool { return test != failed }); got != want {
			t.Errorf("failing %q scores %v, want %v", failed, got, want)
		}
	}
}

func TestPolygonPackage(t *testing.T) {
	p, err := polygonFixture().load()
	if err != nil {
		t.Fatal(err)
	}
	if p.Title != "Double" || p.Limits != (Limits{Time: Duration(2500 * time.Millisecond), Memory: 64 * units.MiB}) || !slices.Equal(namesOfTests(p), []string{"01"}) ||
		p.Programs.Checker.Convention != Testlib || len(p.Programs.Checker.Files) != 2 || p.Examples[0].Name != "accepted/a.cpp" {
		t.Errorf("%+v", p)
	}
}

func TestPackageIsRefusedByName(t *testing.T) {
	icpc, polygon := legacyFixture().with, func(old, changed string) fixture {
		return polygonFixture().with(fixture{"problem.xml": strings.Replace(polygonFixture()["problem.xml"], old, changed, 1)})
	}
	for want, broken := range map[string]fixture{
		"problem.yaml: line 2 is not as":             icpc(fixture{"problem.yaml": "name: x\nlimits: {memory: lots}"}),
		"a limit is out of range":                    icpc(fixture{"problem.yaml": "limits: {memory: -1}"}),
		"9.in has no answer":                         icpc(fixture{"data/secret/9.ans": ""}),
		"holds no tests: generate them":              {"problem.yaml": "problem_format_version: 2025-09"},
		`did you mean "case_sensitive"`:              icpc(fixture{"problem.yaml": "validator_flags: case_sensitiv"}),
		"asks for an output validator":               icpc(fixture{"problem.yaml": "validation: custom"}),
		"needs the type multi-pass":                  icpc(fixture{"problem.yaml": "problem_format_version: 2025-09\ntype: multi-pass"}),
		"needs scores from its validator":            icpc(fixture{"problem.yaml": "validation: custom score"}),
		"needs the scoring of the format 2025-09":    icpc(fixture{"problem.yaml": "problem_format_version: 2025-09\ntype: scoring"}),
		"needs included code":                        icpc(fixture{"include/cpp/main.cpp": "m"}),
		"testdata.yaml: this package needs a cust":   icpc(fixture{"data/secret/testdata.yaml": "grading: custom"}),
		"needs validator flags that differ":          icpc(fixture{"data/secret/testdata.yaml": "output_validator_flags: case_sensitive"}),
		"needs a build or run script":                icpc(fixture{"problem.yaml": "validation: custom", "output_validators/v/run": "r"}),
		"9.ans has no input":                         icpc(fixture{"data/secret/9.in": ""}),
		`"Custom"; did you mean "custom"`:            icpc(fixture{"problem.yaml": "validation: Custom"}),
		"better when lower":                          icpc(fixture{"problem.yaml": "type: scoring\ngrading: {objective: min}"}),
		"stored in a DOMjudge server":                icpc(fixture{"domjudge-problem.ini": "special_compare='float'"}),
		"a score must be a number":                   icpc(fixture{"data/testdata.yaml": "accept_score: .inf"}),
		"a checker without its source":               polygon(`<source path="files/check.cpp"/>`, ""),
		"needs points for tests":                     polygon("<test/>", `<test points="5"/>`),
		"take Polygon's full package":                polygon("<test/>", "<test/><test/>"),
		"is no pattern for the tests inside":         polygon("tests/%02d.a", "../%02d.a"),
		`"../check.cpp" leaves the problem's folder`: polygon("files/check.cpp", "../check.cpp"),
	} {
		if _, err := broken.load(); !errors.Is(err, ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestLinksInAPackage(t *testing.T) {
	for _, c := range []struct {
		link, target string
		tests        int
		refusal      string
	}{
		{"data/secret/9.ans", "../sample/1.ans", 3, ""},
		{"data/secret/g.1", "../sample", 4, ""},
		{"data/secret/9.ans", "../../../private/secret/1.in", 0, "9.ans: a link that leaves the package: put a copy"},
		{"data", "../private", 0, "a link that leaves the package"},
		{"output_validators", "../private", 0, "output_validators: a link that leaves the package"},
		{"data/testdata.yaml", "nowhere", 0, "testdata.yaml: no such file"},
	} {
		parent := t.TempDir()
		dir := filepath.Join(parent, "p")
		must(t, errors.Join(os.CopyFS(dir, legacyFixture().fileSystem("")), os.RemoveAll(filepath.Join(dir, c.link)),
			os.CopyFS(parent, fixture{"secret/1.in": "1", "secret/1.ans": "1"}.fileSystem("private/"))))
		if err := os.Symlink(c.target, filepath.Join(dir, c.link)); err != nil {
			t.Skip("this system makes no links:", err)
		}
		if p, err := Load(dir, ""); c.refusal != "" {
			checkInputError(t, err, c.refusal)
		} else if err != nil || len(p.Tests) != c.tests {
			t.Errorf("%+v: problem %+v, error %v", c, p, err)
		}
	}
}

func TestPackageWithOnlySamplesSaysSo(t *testing.T) {
	p, err := fixture{"data/sample/1.in": "1", "data/sample/1.ans": "1"}.load()
	if err != nil || len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], "only the samples are judged") {
		t.Errorf("problem %+v, error %v", p, err)
	}
}

// Whatever a package's settings hold, it loads with tests and a comparison that works, or is refused as bad input.
func FuzzPackageSettings(f *testing.F) {
	f.Add(legacyFixture()["problem.yaml"], "accept_score: 3\ngrader_flags: [min]", polygonFixture()["problem.xml"])
	f.Add("type: scoring\nvalidator_flags: float_tolerance", "on_reject: continue", "<problem/>")
	f.Fuzz(func(t *testing.T, manifest, group, xml string) {
		for _, files := range []fixture{
			legacyFixture().with(fixture{"problem.yaml": manifest, "data/testdata.yaml": group}), polygonFixture().with(fixture{"problem.xml": xml + " "}),
		} {
			if p, err := files.load(); err != nil && !errors.Is(err, ErrInput) || err == nil && (len(p.Tests) == 0 || p.Comparison.Check() != nil) {
				t.Errorf("problem %+v, error %v", p, err)
			}
		}
	})
}
