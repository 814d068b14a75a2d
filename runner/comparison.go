package runner

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/judge/judge/internal/text/icpcflags"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/compare"
	"github.com/judge/judge/runner/internal/sandbox"
)

const (
	keptText   = 4 << 10 // of an input or an output, in a detail
	longOutput = 100 << 10
)

// A comparison evaluates an output against the test's answer.
type comparison struct{ runPerTest }

func (comparison) helpers() []*helper { return nil }

func (comparison) evaluate(ctx context.Context, b batch) ([]TestResult, error) {
	return b.runPasses(ctx, func(a *attempt) (result TestResult, _ *pass, err error) {
		a.meanwhile = func() {
			if a.readShortAnswer(); b.readAhead != nil {
				b.readAhead()
			}
		}
		if err = a.run(ctx); err == nil {
			result, err = a.compare()
		}
		return result, nil, err
	})
}

func (comparison) accepts(_ context.Context, problem *problems.Problem, test problems.Test, output []byte) (bool, error) {
	return compares(problem, test, output)
}

func (c comparison) elaborate(ctx context.Context, b batch, failure TestResult) {
	recoverOutput(ctx, c, b, failure)
}

// compares reports whether an output matches a test's answer under the problem's comparison.
func compares(problem *problems.Problem, test problems.Test, output []byte) (bool, error) {
	test.Flags = nil
	missed, err := pass{problem: problem, test: test}.holdAgainstAnswer("", sectionOf(output))
	return err == nil && missed == nil, err
}

func ruleOf(c problems.Comparison) compare.Rule {
	if c.Mode == "icpc" {
		flags, _ := icpcflags.Parse(c.Flags) // They were checked with the problem.
		rule := compare.Rule{Mode: compare.Tokens, Absolute: flags.Absolute, Relative: flags.Relative, ExactSpaces: flags.SpaceSensitive}
		if flags.Numbers {
			rule.Mode = compare.Floats
		}
		if !flags.CaseSensitive {
			rule = rule.IgnoringCase()
		}
		return rule
	}
	return compare.Rule{Mode: cmp.Or(compare.Mode(c.Mode), compare.Lines), Tolerance: c.EffectiveTolerance()}
}

// rule is the problem's comparison, under the test's own flags if it has any.
func (p pass) rule() compare.Rule {
	comparison := p.problem.Comparison
	if p.test.Flags != nil {
		comparison.Flags = strings.Join(p.test.Flags, " ")
	}
	return ruleOf(comparison)
}

// compare gives a finished attempt its verdict, and a failed one its explanation.
func (a *attempt) compare() (TestResult, error) {
	rule := a.rule()
	difference, err := a.firstDifference(rule, a.output)
	if err != nil {
		return TestResult{}, err
	}
	a.wrong = difference != nil
	var result TestResult
	result.Verdict, result.Message = a.classify()
	if result.Verdict == "" && difference == nil && !errors.Is(a.outputErr, sandbox.ErrNotRegular) {
		return TestResult{Verdict: Accepted}, nil
	}
	if result.Detail, err = a.detail(); err != nil {
		return TestResult{}, err
	}
	// The output of a run that was cut short differs as a matter of course.
	if difference != nil && (result.Verdict == "" || result.Verdict == OutputLimitExceeded && a.output.Size() > 0) {
		if result.Detail.Diff, err = a.excerpt(rule, *difference, a.output); err != nil {
			return TestResult{}, err
		}
	}
	switch {
	case result.Verdict == "":
		result.Verdict = WrongAnswer
		if result.Message, result.explained = a.describeMixUp(), true; result.Message == "" {
			result.Message, result.explained = a.describeDifference(rule, *difference, result.Detail.Diff)
		}
		err = result.noteDigest(a.output)
		result.printed = a.keepWrong(*difference)
	case result.Verdict == OutputLimitExceeded:
		result.printed = a.keepFlood()
	case result.Verdict == TimeLimitExceeded:
		result.printing = a.output.Size() > longOutput && (difference == nil || difference.ActualEnded)
	case result.Verdict == RuntimeError && difference == nil && a.output.Size() > 0:
		result.Message += " (its output was right)"
	}
	return result, err
}

// readShortAnswer leaves an error to the reading that follows.
func (p *pass) readShortAnswer() {
	if p.test.Answer.Size > keptText {
		return
	}
	if answer, whole := readShort(func() (io.ReadCloser, error) { return p.problem.OpenAnswer(p.test) }); whole {
		p.answer = answer
	}
}

func (p pass) firstDifference(rule compare.Rule, output *io.SectionReader) (*compare.Difference, error) {
	if p.answer != nil {
		return rule.First(bytes.NewReader(p.answer), fromStart(output))
	}
	answer, err := p.problem.OpenAnswer(p.test)
	if err != nil {
		return nil, err
	}
	defer answer.Close()
	return rule.First(answer, fromStart(output))
}

func (p pass) excerpt(rule compare.Rule, difference compare.Difference, output *io.SectionReader) (*Diff, error) {
	answer, err := p.problem.OpenAnswer(p.test)
	if err != nil {
		return nil, err
	}
	defer answer.Close()
	excerpt, err := rule.Excerpt(answer, fromStart(output), difference)
	return &excerpt, err
}
