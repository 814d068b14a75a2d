package runner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/sandbox"
)

// maxSlowdown is beyond what shared cores and caches do to a program's CPU time.
const maxSlowdown = 10

// Test runs a built program on one test, which need not be among the problem's.
// It waits while all the runner's jobs are taken. With an error, the verdict is JE.
func (r *Runner) Test(ctx context.Context, program *Program, test problems.Test) (TestResult, error) {
	results, err := r.testBatch(ctx, batch{runner: r, program: program, tests: []problems.Test{test}})
	return results[0], err
}

// testBatch is Test for as many tests as the program's evaluator covers in one run.
func (r *Runner) testBatch(ctx context.Context, b batch) ([]TestResult, error) {
	program, tests := b.program, b.tests
	results, err := b.evaluate(ctx)
	for i, test := range tests {
		if err == nil && results[i].Verdict == TimeLimitExceeded && doubtful(results[i].run, r.jobs > 1 && !program.slow.Load()) {
			results[i], err = r.rerunAlone(ctx, program, test, results[i])
		}
	}
	if err == nil {
		program.notePassed(tests, results)
		return results, nil
	}
	results = skipped(tests)
	results[0].Verdict, results[0].Message = JudgeError, err.Error()
	return results, fmt.Errorf("test %s: %w", tests[0].Name, err)
}

func (b batch) evaluate(ctx context.Context) ([]TestResult, error) {
	if !b.program.Built() {
		return nil, errors.New("the program was not built")
	}
	results, err := b.program.evaluator.evaluate(ctx, b)
	for i := range results {
		results[i].Name, results[i].Hidden = b.tests[i].Name, b.tests[i].Hidden
		results[i].notePoints(b.program.problem, b.tests[i])
	}
	return results, err
}

// rerunAlone is for a time-out that may be the machine's doing. Tests side by side
// slow each other down, so any is in doubt until the program has proved slow alone.
func (r *Runner) rerunAlone(ctx context.Context, program *Program, test problems.Test, first TestResult) (TestResult, error) {
	results, err := batch{runner: r, program: program, tests: []problems.Test{test}, alone: true}.evaluate(ctx)
	if err != nil {
		return TestResult{}, err
	}
	result := results[0]
	if result.run.Stopped == sandbox.Starvation {
		return result, errors.New("the machine is too busy to give the program its time: try again when it is not")
	}
	// No crowd slows a program this much: it behaves differently from run to run, and gets no second chance.
	if first.run.Stopped == sandbox.CPULimit && result.run.CPU < first.run.CPU/maxSlowdown && result.Verdict != TimeLimitExceeded {
		return first, nil
	}
	if result.Rerun = true; result.Verdict == TimeLimitExceeded {
		program.slow.Store(true)
	}
	return result, nil
}

// doubtful tells whether a time-out may be the machine's doing.
func doubtful(facts sandbox.Result, crowded bool) bool {
	endedInGrace := facts.Stopped == sandbox.NoLimit
	starved := facts.Stopped == sandbox.Starvation || facts.Stopped == sandbox.WallLimit && facts.Waited > facts.Wall/10
	// A program that slept through its time was slowed by nobody.
	return endedInGrace || starved || crowded && facts.Stopped != sandbox.WallLimit
}

func milliseconds(d time.Duration) float64 {
	return float64(d.Round(100*time.Microsecond).Microseconds()) / 1000
}
