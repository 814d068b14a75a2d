package runner

import (
	"cmp"
	"context"
	"errors"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/sandbox"
)

// An evaluator runs a program on tests and gives the verdicts. Each kind has a
// file of its own, and only this file and the router, assignment, ask which kind a test needs.
type evaluator interface {
	// covers says how many of the tests, from the first, one run judges: at least one.
	covers(problem *problems.Problem, tests []problems.Test) int
	// waits reports whether a test needs the results of all that come before it.
	waits(test problems.Test) bool
	// evaluate returns a result for each of the batch's tests.
	evaluate(ctx context.Context, b batch) ([]TestResult, error)
	// elaborate adds to the detail of the batch's failed test what costs a run. It changes no verdict.
	elaborate(ctx context.Context, b batch, failure TestResult)
	// accepts judges an output that is given, such as that of a known mistake.
	accepts(ctx context.Context, problem *problems.Problem, test problems.Test, output []byte) (bool, error)
	// helpers are the problem's own programs that it runs.
	helpers() []*helper
}

func (r *Runner) newEvaluator(ctx context.Context, problem *problems.Problem) evaluator {
	return assignment{r.newPlainEvaluator(ctx, problem)}
}

func (r *Runner) newPlainEvaluator(ctx context.Context, problem *problems.Problem) evaluator {
	start := func(program problems.Checker) *checker {
		if program.Name == "" {
			return nil
		}
		return &checker{Checker: program, helper: r.newHelper(ctx, program.Program, asTool(problem))}
	}
	switch talks, judges := start(problem.Programs.Interactor), start(problem.Programs.Checker); {
	case talks != nil:
		return &interactor{program: talks, checker: judges}
	case judges != nil:
		return judges
	case problem.Comparison.IsLenient():
		return cases{}
	}
	return comparison{}
}

// runPerTest is part of the evaluators that start the program anew for each test.
type runPerTest struct{}

func (runPerTest) covers(*problems.Problem, []problems.Test) int { return 1 }

func (runPerTest) waits(problems.Test) bool { return false }

func (runPerTest) elaborate(context.Context, batch, TestResult) {}

// A batch is the tests that an evaluator judges in one run.
type batch struct {
	runner  *Runner
	program *Program
	tests   []problems.Test
	alone   bool              // with no other test beside it
	under   *problems.Problem // in place of the program's, if set
	// prefix is a command that the program is run under, and env is added to its environment.
	prefix, env []string
	readAhead   func()         // may be called while the program runs
	inspect     func(*attempt) // sees each run before it is cleaned up
}

func (b batch) problem() *problems.Problem { return cmp.Or(b.under, b.program.problem) }

// withAttempt lends use an attempt that is ready to run, in a box and with a job's slot.
func (b batch) withAttempt(ctx context.Context, p pass, use func(*attempt) error) (sandbox.Result, error) {
	r, count := b.runner, 1
	if b.alone {
		count = r.jobs
	}
	box, err := b.program.takeBox(r.sandbox) // To make one is mostly waiting, which needs no slot.
	if err != nil {
		return sandbox.Result{}, err
	}
	release, err := r.slots.acquire(ctx, count)
	if err != nil {
		b.program.returnBox(box)
		return sandbox.Result{}, err
	}
	defer release()
	a := newAttempt(r.sandbox, b.program, p, box)
	a.prefix, a.env = b.prefix, b.env
	if err = use(a); err == nil && b.inspect != nil {
		b.inspect(a)
	}
	if err = errors.Join(err, a.close()); err != nil {
		return sandbox.Result{}, errors.Join(err, box.Close())
	}
	b.program.returnBox(box)
	return a.facts, nil
}
