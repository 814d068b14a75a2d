package unittests

import (
	"embed"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/internal/text/lexer"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/lang"
	"github.com/judge/judge/runner/internal/source"
)

//go:embed drivers
var drivers embed.FS

func driver(name string) []byte {
	content, _ := drivers.ReadFile("drivers/" + name) // The tests use every one.
	return content
}

// A Framework says how one kind of unit tests is built and started.
type Framework struct {
	Name string
	// Languages are those in which it tests programs; none stands for any.
	Languages []string
	// Start is the time that it gets for itself, on top of the problem's limit.
	Start   time.Duration
	Install string

	adapt func(*suiteBuild) error
}

// Frameworks returns them by their names in problem.yaml. The empty one is a command that writes JUnit XML.
func Frameworks() map[string]Framework {
	python := []string{"python", "pypy"}
	return map[string]Framework{
		"unittest": {Name: "unittest", Languages: python, Start: time.Second, adapt: adaptUnittest},
		"pytest": {Name: "pytest", Languages: python, Start: 2 * time.Second, adapt: adaptPytest,
			Install: "Debian, Ubuntu: sudo apt install python3-pytest. Elsewhere: python3 -m pip install pytest"},
		"junit": {Name: "JUnit", Languages: []string{"java"}, Start: 3 * time.Second, adapt: adaptJUnit,
			Install: "Debian, Ubuntu: sudo apt install junit4 junit5. Elsewhere: list its jars among the files of unit_tests"},
		"unity": {Name: "Unity", Languages: []string{"c", "cpp"}, adapt: adaptUnity,
			Install: "list unity.c, unity.h and unity_internals.h, from https://www.throwtheswitch.org/unity, among the files of unit_tests"},
		"googletest": {Name: "GoogleTest", Languages: []string{"cpp", "c"}, adapt: adaptGoogleTest,
			Install: "Debian, Ubuntu: sudo apt install libgtest-dev libgmock-dev. macOS: brew install googletest"},
		"go":  {Name: "go test", Languages: []string{"go"}, adapt: adaptGo},
		"tap": {Name: "TAP", Start: time.Second, adapt: adaptCommand},
		"":    {Name: "JUnit XML", adapt: adaptCommand},
	}
}

// A suiteBuild is a submission with a suite's files laid over it.
type suiteBuild struct {
	*source.Submission
	suite problems.Suite
	files []lang.File // the suite's
	// own are the languages under the problem's settings, and usual without.
	own, usual lang.Languages
	framework  Framework
}

// Add makes a submission into the program that runs a suite on it. The suite's files replace the submission's.
func Add(s *source.Submission, suite problems.Suite, files []lang.File, own, usual lang.Languages) error {
	b := &suiteBuild{s, suite, files, own, usual, Frameworks()[suite.Framework]}
	s.Language = b.forTests(s.ID, s.Language)
	s.Protect(files)
	return b.framework.adapt(b)
}

// forTests replaces a problem's own build, such as make, which would not know of the tests.
func (b *suiteBuild) forTests(id string, l lang.Language) lang.Language {
	if b.suite.Command == nil && !l.TakesSources() {
		l.Build, l.Run = b.usual[id].Build, b.usual[id].Run
	}
	return l
}

func (b *suiteBuild) missing(what string) error {
	return &lang.MissingError{Language: "a problem with " + b.framework.Name + " tests", Tool: what, Install: b.framework.Install}
}

// tests returns the suite's sources in which a pattern occurs, outside comments and strings.
func (b *suiteBuild) tests(pattern lang.Pattern) (tests []lang.File, err error) {
	for _, file := range b.files {
		if b.Language.Builds(file.Name) && pattern.Matches([]byte(lexer.Code(file.Name, string(file.Content)))) {
			tests = append(tests, file)
		}
	}
	if tests == nil {
		return nil, fault.Inputf("none of the files of unit_tests holds %s tests: check the files, and the framework", b.framework.Name)
	}
	return tests, nil
}

// compileAll has the compiler take the suite's sources too.
func (b *suiteBuild) compileAll() {
	for _, file := range b.files {
		if b.Language.Builds(file.Name) {
			b.Sources = append(b.Sources, file.Name)
		}
	}
}

func adaptUnittest(b *suiteBuild) error {
	return b.adaptPython("judge_unittest.py", `\bclass\s+\w+\s*\(|\bdef\s+(?:test|load_tests)`)
}

// adaptPytest takes Debian's Python where the first on the PATH lacks pytest, since that is where apt puts it.
func adaptPytest(b *suiteBuild) error {
	python := b.Language.Run[0]
	b.Language.Name, b.Language.Install = "Python with pytest", b.framework.Install
	b.Language.Alternatives = map[string][]string{python: append(slices.Clone(b.Language.Alternatives[python]), "/usr/bin/"+python)}
	if last := len(b.Language.Locate) - 1; last > 0 {
		b.Language.Locate = lang.Command{python, "-E", "-c",
			"import sys; sys.path[:] = filter(None, sys.path); import importlib.util; importlib.util.find_spec('pytest') or sys.exit(127); " + b.Language.Locate[last]}
	}
	b.Drop(func(f lang.File) bool {
		return path.Base(f.Name) == "conftest.py" && !slices.ContainsFunc(b.files, func(ours lang.File) bool { return ours.Name == f.Name })
	})
	return b.adaptPython("judge_pytest.py", `\bdef\s+test|\bclass\s+(?:Test|\w+\s*\()`)
}

func (b *suiteBuild) adaptPython(script string, test lang.Pattern) error {
	tests, err := b.tests(test)
	args := []string{"{dir}/.judge/" + script, "{main}"}
	for _, file := range tests {
		if path.Base(file.Name) != "conftest.py" {
			args = append(args, "{dir}/"+file.Name)
		}
	}
	if len(b.Sources) == 0 { // All that was handed in is a copy of the tests.
		b.Language.Build = nil
	}
	b.Language.Run = b.Language.Run.Replace("{main}", args...)
	b.Put(lang.File{Name: ".judge/" + script, Content: driver(script)})
	b.Put(lang.File{Name: ".judge/judge_events.py", Content: driver("judge_events.py")})
	return err
}

func adaptGo(b *suiteBuild) error {
	const test = `(?m)^func (Test(?:[^a-z\W]\w*)?)\(\w+ \*testing\.T\)`
	tests, err := b.tests(test)
	if err != nil {
		return err
	}
	cases, dir := map[string]string{}, path.Dir(b.Main)
	b.Drop(func(f lang.File) bool { return strings.HasSuffix(f.Name, "_test.go") })
	for _, file := range b.files {
		if strings.HasSuffix(file.Name, ".go") { // A package is one folder.
			b.Drop(func(f lang.File) bool { return f.Name == file.Name })
			b.Put(lang.File{Name: path.Join(dir, path.Base(file.Name)), Content: file.Content})
		}
	}
	for _, file := range tests {
		code := lexer.Code(file.Name, string(file.Content))
		name := regexp.MustCompile(`package (\w+)|$`).FindStringSubmatch(code)[1]
		for _, found := range regexp.MustCompile(test).FindAllStringSubmatch(code, -1) {
			cases[name] += fmt.Sprintf("\trun(%q, %[1]s)\n", found[1])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		text := strings.NewReplacer("@PACKAGE@", name, "@CASES@", cases[name]).Replace(string(driver("go.txt")))
		b.Put(lang.File{Name: path.Join(dir, "judge_"+name+"_test.go"), Content: []byte(text)})
	}
	if !slices.ContainsFunc(b.Files, func(f lang.File) bool { return path.Base(f.Name) == "go.mod" }) {
		b.Put(lang.File{Name: "go.mod", Content: []byte("module solution\n\ngo 1.22\n")})
	}
	build := lang.Command{"go", "test", "-c", "-vet=off", "-buildvcs=false", "-ldflags=-w", "-o", "{exe}"}
	b.Language.Build, b.Language.Run = []lang.Command{append(slices.Clone(build), "./"+dir)}, lang.Command{"{exe}", "-test.v", "-test.run=^TestJudge$"}
	recipe := &b.Language.Prepare
	recipe.Files = map[string]string{"common_test.go": strings.Replace(recipe.Files["common.go"], "import (", "import (\n_ \"testing\"", 1)}
	recipe.About, recipe.Command = "the package testing", slices.Concat(build, lang.Command{"common_test.go"})
	return nil
}

// adaptCommand runs a command among the sources, or without one the suite's first source as the program.
func adaptCommand(b *suiteBuild) error {
	command := lang.Command(b.suite.Command)
	if command == nil {
		first := slices.IndexFunc(b.files, func(f lang.File) bool { return b.Language.Builds(f.Name) })
		if first < 0 {
			return &lang.Failure{Log: fmt.Sprintf("the tests are not in %s, so they cannot be built with this program", b.Language.Name)}
		}
		b.HideMains()
		b.compileAll()
		b.quoteHeaders()
		b.Main = b.files[first].Name
		return nil
	}
	if !command.Uses("exe") && !command.Uses("run") {
		b.Language.Build = nil // The command does its own building.
	}
	b.RunAmongSources(command)
	return nil
}
