package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/judge/judge/internal/cli/report"
	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner"
)

// A Source names a contestant's program: files, or else one of the problem's examples.
type Source struct {
	Paths                           []string
	Example, Language, NameEncoding string
	Strict                          bool
}

func (o Source) read(problem *problems.Problem) (source runner.Source, err error) {
	if o.Example != "" {
		var example problems.Example
		if example, err = problem.Example(o.Example); err == nil {
			source, err = runner.NewSource(example.Files()...)
		}
	} else {
		source, err = runner.ReadEncodedSource(cmp.Or(o.NameEncoding, problem.Encoding), o.Paths...)
	}
	source.Language, source.Strict = o.Language, o.Strict
	return source, err
}

// RunOptions are those of judge run.
type RunOptions struct {
	Problem, TestsDir, Input string
	TestGlobs                []string
	Source                   Source
	Format                   report.Format
	// Rerun returns the command that judges one test again.
	Rerun func(test string) string
}

// Run judges a program once.
func (s *Session) Run(ctx context.Context, o RunOptions) error {
	result, err := s.judge(ctx, o, nil)
	if err != nil {
		return err
	}
	return verdictError(result.Verdict)
}

// judge returns no report if it does not get as far as judging.
func (s *Session) judge(ctx context.Context, o RunOptions, failed map[string]bool) (*runner.Report, error) {
	unjudged := func(err error, inSource bool) error {
		return errors.Join(err, o.Format.WriteUnjudged(s.Stdout, o.Problem, err, inSource))
	}
	s.expectRunner()
	problem, err := s.problem(ctx, o.Problem)
	if err == nil {
		err = s.chooseTests(ctx, problem, o)
	}
	if err == nil {
		err = problem.CheckEncoding()
	}
	if err != nil {
		return nil, unjudged(err, false)
	}
	source, err := o.Source.read(problem)
	if err != nil {
		return nil, unjudged(err, errors.Is(err, problems.ErrInput))
	}
	if err := s.startRunner(); err != nil {
		return nil, unjudged(err, false)
	}
	view := &report.Run{Terminal: s.terminal, Problem: problem, Rerun: o.Rerun}
	if o.Format != report.FormatText {
		view.Out = io.Discard
	}
	result, err := s.runner.Judge(ctx, problem, source, s.showProgress(view, failed))
	s.Status.Clear()
	switch {
	case ctx.Err() != nil:
		return result, cmp.Or(err, ctx.Err())
	case errors.Is(err, problems.ErrInput), o.Format == report.FormatGradescope && runner.IsMissingToolchain(err):
		return result, unjudged(err, result.Language == "")
	case o.Format != report.FormatText:
		return result, errors.Join(err, o.Format.Write(s.Stdout, problem, result))
	case err == nil:
		view.End(result)
	}
	return result, err
}

func (s *Session) chooseTests(ctx context.Context, problem *problems.Problem, o RunOptions) error {
	if o.Input != "" {
		if o.TestsDir != "" || len(o.TestGlobs) > 0 {
			return fault.Inputf("--input is the only test, so it does not go with --test or --tests")
		}
		test, err := s.readTest(ctx, problem, o.Input)
		problem.Tests, problem.Groups = []problems.Test{test}, nil
		return err
	}
	if o.TestsDir != "" {
		if err := s.useTests(problem, o.TestsDir); err != nil {
			return err
		}
	}
	if len(o.TestGlobs) > 0 {
		return problem.Select(o.TestGlobs...)
	}
	return nil
}

// showProgress starts with the tests that failed last time. If it knows of a last
// time, it shows no line for a test that passed then and passes now.
func (s *Session) showProgress(view *report.Run, failed map[string]bool) runner.Observer {
	status, tested := s.Status, 0
	count := func() { status.Set(fmt.Sprintf("testing, %d of %d done", tested, len(view.Problem.Tests))) }
	return runner.Observer{
		Built: func(program *runner.Program) {
			status.Clear()
			view.Start(cmp.Or(s.Settings.Languages[program.Language].Name, program.Language), s.runner.Isolation(), program.Build)
			count()
		},
		First: func(test problems.Test) bool { return failed[test.Name] },
		Tested: func(test runner.TestResult) {
			if status.Clear(); len(failed) == 0 || failed[test.Name] || test.Verdict != runner.Accepted {
				view.Test(test)
			}
			tested++
			count()
		},
	}
}
