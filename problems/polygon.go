package problems

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"path"
	"regexp"
	"time"

	"github.com/judge/judge/internal/fault"
)

type polygonSource struct {
	Tag    string `xml:"tag,attr"`
	Source struct {
		Path innerPath `xml:"path,attr"`
	} `xml:"source"`
}

type polygonTestset struct {
	Name         string `xml:"name,attr"`
	Milliseconds int32  `xml:"time-limit"`
	Bytes        int64  `xml:"memory-limit"`
	Inputs       string `xml:"input-path-pattern"`
	Answers      string `xml:"answer-path-pattern"`
	Tests        []struct {
		Points string `xml:"points,attr"`
	} `xml:"tests>test"`
}

// A polygonManifest is a problem.xml.
type polygonManifest struct {
	Names []struct {
		Value string `xml:"value,attr"`
	} `xml:"names>name"`
	Judging struct {
		Input    string           `xml:"input-file,attr"`
		Output   string           `xml:"output-file,attr"`
		Runs     int              `xml:"run-count,attr"`
		Testsets []polygonTestset `xml:"testset"`
	} `xml:"judging"`
	Checker    polygonSource   `xml:"assets>checker"`
	Interactor polygonSource   `xml:"assets>interactor"`
	Solutions  []polygonSource `xml:"assets>solutions>solution"`
	Graders    []struct{}      `xml:"files>resources>file>assets>asset"`
}

const polygonName = "problem.xml"

func loadPolygon(name string, folder tree) (*Problem, error) {
	text, err := folder.optionalText(polygonName)
	if err != nil {
		return nil, err
	}
	var m polygonManifest
	if err := xml.Unmarshal([]byte(text), &m); err != nil {
		return nil, fault.Inputf("%s cannot be read (%w): download the package again", folder.name(polygonName), err)
	}
	p := &Problem{Name: name, Title: name, IO: IO{Kind: Stdin}}
	if len(m.Names) > 0 {
		p.Title = cmp.Or(m.Names[0].Value, name)
	}
	if m.Judging.Input+m.Judging.Output != "" {
		p.IO = IO{Files, m.Judging.Input, m.Judging.Output}
	}
	switch {
	case m.Interactor.Source.Path != "":
		return nil, folder.unsupported(polygonName, "a checker after an interactor")
	case m.Checker.Source.Path == "":
		return nil, folder.unsupported(polygonName, "a checker without its source")
	case m.Judging.Runs > 1 || len(m.Graders) > 0:
		return nil, folder.unsupported(polygonName, "several runs, or a grader")
	case p.IO.Check() != nil:
		return nil, folder.unsupported(polygonName, "a file for only one of input and output")
	}
	for _, set := range m.Judging.Testsets {
		if set.Name == "tests" {
			if err := set.read(p, folder); err != nil {
				return nil, err
			}
		}
	}
	if len(p.Tests) == 0 || p.Limits.Time <= 0 || p.Limits.Memory <= 0 {
		return nil, fault.Inputf(`%s has no testset "tests" with tests and limits: download the package again`, folder.name(polygonName))
	}
	p.weigh()
	return p, m.readPrograms(p, folder)
}

func (set polygonTestset) read(p *Problem, folder tree) error {
	p.Limits = Limits{Time: Duration(time.Duration(set.Milliseconds) * time.Millisecond), Memory: Size(set.Bytes)}
	numbered := regexp.MustCompile(`^[^%]*%0?\d?d[^%]*$`)
	for i, entry := range set.Tests {
		if entry.Points != "" {
			return folder.unsupported(polygonName, "points for tests")
		}
		var files [2]File
		for which, pattern := range []string{set.Inputs, set.Answers} {
			if !numbered.MatchString(pattern) || innerPath(pattern).Check() != nil {
				return fault.Inputf("%s: %q is no pattern for the tests inside the package: write one like tests/%%02d", folder.name(polygonName), pattern)
			}
			var err error
			if files[which], err = folder.file(path.Clean(fmt.Sprintf(pattern, i+1))); err != nil {
				return fault.Inputf("%w (take Polygon's full package, which has the generated tests)", err)
			}
		}
		p.Tests = append(p.Tests, Test{Name: fmt.Sprintf("%02d", i+1), Input: files[0], Answer: files[1]})
	}
	return nil
}

func (m polygonManifest) readPrograms(p *Problem, folder tree) error {
	folders := map[string]string{
		"main": "accepted", "accepted": "accepted", "wrong-answer": "wrong_answer", "presentation-error": "wrong_answer",
		"time-limit-exceeded": "time_limit_exceeded", "memory-limit-exceeded": "memory_limit_exceeded", "rejected": "rejected",
	}
	for i, entry := range append([]polygonSource{m.Checker}, m.Solutions...) {
		if err := entry.Source.Path.Check(); err != nil {
			return fault.Inputf("%s: %w", folder.name(polygonName), err)
		}
		program, err := entry.Source.Path.program(folder)
		switch {
		case i == 0 && err != nil:
			return err
		case i == 0:
			p.Programs.Checker = Checker{Program: program, Convention: Testlib}
		case err == nil && len(program.Files) > 0 && folders[entry.Tag] != "": // Other tags promise no one verdict.
			p.Examples = append(p.Examples, Example{Name: folders[entry.Tag] + "/" + program.Files[0].Name, File: program.Files[0], Others: program.Files[1:]})
		}
	}
	return nil
}
