package runner

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/judge/judge/internal/text/textfile"
	"github.com/judge/judge/problems"
)

// doubt says why a program that failed to build, or on some of these tests, may still be right.
func (p *Program) doubt(results []TestResult) string {
	s := p.submission
	if !p.Built() {
		return cmp.Or(s.DoubtUpload(p.Built()), s.DoubtEncoding(), s.Lacks(p.Build.Log, !p.strict), s.OtherPrograms(false, false), s.DoubtDialect(p.Build.Log))
	}
	passed := func(t TestResult) bool { return t.Verdict == Accepted }
	if !slices.ContainsFunc(results, func(t TestResult) bool { return !passed(t) }) {
		return ""
	}
	if doubt := cmp.Or(s.DoubtEncoding(), p.doubtTestEncoding(results)); doubt != "" {
		return cmp.Or(s.DoubtUpload(p.Built()), doubt)
	}
	if i := firstPreferringVisible(results, func(t TestResult) bool { return p.lacksModule(t) != "" }); i >= 0 {
		if results[i].Hidden { // Students read this, and the program could print any name.
			return "on a hidden test, the program needs a module that was not handed in and is not installed here"
		}
		return p.lacksModule(results[i])
	}
	for _, t := range results {
		if t.Verdict == RuntimeError && t.Detail != nil {
			if doubt := s.DoubtCrash(t.Detail.Stderr); doubt != "" {
				return doubt
			}
		}
	}
	passedAny := slices.ContainsFunc(results, passed)
	if i := slices.IndexFunc(results, func(t TestResult) bool { return t.doubt != "" && (!t.weakDoubt || !passedAny) }); i >= 0 {
		return results[i].doubt
	}
	return cmp.Or(s.DoubtUpload(p.Built()), s.Doubt, s.OtherPrograms(true, passedAny))
}

func (p *Program) lacksModule(t TestResult) string {
	if t.Verdict != RuntimeError || t.Detail == nil {
		return ""
	}
	return p.submission.LacksModule(t.Detail.Stderr, !p.strict)
}

func (t TestResult) printsBytes() bool {
	return t.Detail != nil && len(t.Detail.Output) < keptText-utf8.UTFMax && !utf8.ValidString(t.Detail.Output)
}

// castsDoubt reports whether a failure's detail holds what doubt looks for, which a shortened one may lack.
func (p *Program) castsDoubt(t TestResult) bool {
	return t.printsBytes() || t.Verdict == RuntimeError && p.submission.DoubtCrash(t.Detail.Stderr) != ""
}

// doubtTestEncoding looks among the failed tests, and only those, for text that is not UTF-8.
func (p *Program) doubtTestEncoding(results []TestResult) string {
	encoding, exact := textfile.Encoding(p.problem.Encoding), p.problem.Comparison.Mode == "exact"
	worksOnBytes := exact || !p.submission.Language.UTF8
	for i, result := range results {
		if result.Verdict == Accepted {
			continue
		}
		test := p.problem.Tests[i]
		for at, file := range []problems.File{test.Input, test.Answer} {
			if test.Hidden { // Students read this.
				file.Name = "a file of a hidden test"
			}
			switch text, err := encoding.ConvertFile(file.Open); {
			case errors.Is(err, textfile.ErrEncoding):
				return fmt.Sprintf("%s %v", file.Name, err)
			case text != nil && worksOnBytes && (at == 0 || exact || result.printsBytes()):
				return fmt.Sprintf("%s was converted from %s (--encoding), and the program may count on the bytes that it had", file.Name, encoding)
			}
		}
	}
	return ""
}
