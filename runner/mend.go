package runner

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/lang"
)

// One fault can hide the next: a missing header, then a missing name, then a second main.
const maxMendings = 4

// buildMending builds a submission as it is, and again for as long as that shows more to repair.
func (r *Runner) buildMending(ctx context.Context, problem *problems.Problem, submission *lang.Submission, source Source) (*Program, error) {
	hidden := slices.Concat(problem.Dirs, source.dirs)
	program, err := r.build(ctx, problem, submission, hidden)
	if err != nil {
		return nil, err
	}
	failures := ""
	for range maxMendings {
		if !program.Built() {
			failures += program.Build.Log + "\n"
		}
		mended := submission.Mended(failures, !source.Strict)
		if slices.Equal(mended.Repairs, program.Build.Repairs) && slices.Equal(mended.Sources, program.submission.Sources) {
			break
		}
		next, err := r.build(ctx, problem, mended, hidden)
		if err != nil {
			return nil, errors.Join(err, program.Close())
		}
		if program.Built() && !next.Built() {
			break
		}
		if err := program.Close(); err != nil {
			return nil, errors.Join(err, next.Close())
		}
		program = next
	}
	return program, nil
}

// answersNeedUTF8 reports whether the start of any answer has text beyond ASCII, and in UTF-8.
func answersNeedUTF8(problem *problems.Problem) bool {
	return slices.ContainsFunc(problem.Tests, func(test problems.Test) bool {
		head := answerHead(problem, test)
		first := bytes.IndexFunc(head, func(r rune) bool { return r >= utf8.RuneSelf })
		// The last character may be cut short.
		return first >= 0 && len(bytes.ToValidUTF8(head, nil)) >= max(first+1, len(head)-len(head)/keptText*(utf8.UTFMax-1))
	})
}

// answerHead is empty for an answer that cannot be read, which the test itself reports.
func answerHead(problem *problems.Problem, test problems.Test) []byte {
	if test.Answer.Open == nil {
		return nil
	}
	answer, err := problem.OpenAnswer(test)
	if err != nil {
		return nil
	}
	defer answer.Close()
	head, _ := io.ReadAll(io.LimitReader(answer, keptText))
	return head
}

// doubt says why a program that failed to build, or on some of these tests, may still be right.
func (p *Program) doubt(results []TestResult) string {
	s := p.submission
	if !p.Built() {
		return cmp.Or(p.doubtUpload(), s.Lacks(p.Build.Log, !p.strict), s.OtherPrograms(false, false), p.doubtDialect())
	}
	passed := func(t TestResult) bool { return t.Verdict == Accepted }
	if !slices.ContainsFunc(results, func(t TestResult) bool { return !passed(t) }) {
		return ""
	}
	lack := func(t TestResult) string {
		if t.Verdict != RuntimeError || t.Detail == nil {
			return ""
		}
		return s.LacksModule(t.Detail.Stderr, !p.strict)
	}
	if i := firstPreferringVisible(results, func(t TestResult) bool { return lack(t) != "" }); i >= 0 {
		if results[i].Hidden { // Students read this, and the program could print any name.
			return "on a hidden test, the program needs a module that was not handed in and is not installed here"
		}
		return lack(results[i])
	}
	return cmp.Or(p.doubtUpload(), s.Doubt, s.OtherPrograms(true, slices.ContainsFunc(results, passed)))
}

// doubtUpload knows files that are not what their names say.
func (p *Program) doubtUpload() string {
	blank := len(p.own) > 0
	for _, file := range p.own {
		content, _ := file.Bytes() // It is in memory.
		blank = blank && len(bytes.Trim(content, "\x00 \t\r\n")) == 0
		switch {
		case bytes.HasPrefix(content, []byte(`{\rtf`)):
			return file.Name + " was saved as rich text, and must be saved as plain text"
		case p.Language == "c" && !p.Built() && lang.Pattern(`(?m)^\s*#\s*include\s*<(iostream|fstream|cstdio|bits/stdc\+\+\.h)>`).Matches(content):
			return file.Name + " seems to be C++, but its name says C"
		}
	}
	if blank {
		return p.own[0].Name + " is empty, so saving or uploading it may have failed"
	}
	return ""
}

// doubtDialect knows the template of today's Visual Studio, which has no Main or no "using System".
func (p *Program) doubtDialect() string {
	uses := func(pattern lang.Pattern) bool {
		return slices.ContainsFunc(p.own, func(f problems.File) bool {
			content, _ := f.Bytes() // It is in memory.
			return pattern.Matches(content)
		})
	}
	if p.Language == "csharp" && uses(`(?m)(?:^|[^.])\bConsole\.`) && (!uses(`\bMain\s*\(`) || !uses(`\busing\s+System\s*;`)) {
		return "the program is written for .NET 6 or later, with no Main or no \"using System;\", which Mono's compiler needs"
	}
	return ""
}
