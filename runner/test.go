package runner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/sandbox"
)

// Test runs a built program on one test, which need not be among the problem's.
// It waits while all the runner's jobs are taken. With an error, the verdict is JE.
func (r *Runner) Test(ctx context.Context, program *Program, test problems.Test) (TestResult, error) {
	result, err := r.testFairly(ctx, program, test)
	if err != nil {
		return TestResult{Name: test.Name, Verdict: JudgeError, Message: err.Error(), Hidden: test.Hidden}, fmt.Errorf("test %s: %w", test.Name, err)
	}
	return result, nil
}

// testFairly gives a doubtful time-out a second run, with no other test beside it.
func (r *Runner) testFairly(ctx context.Context, program *Program, test problems.Test) (TestResult, error) {
	if !program.Built() {
		return TestResult{}, errors.New("the program was not built")
	}
	result, facts, err := r.testQuickly(ctx, program, test, 1)
	if err != nil || result.Verdict != TimeLimitExceeded || !doubtful(facts, r.jobs > 1 && !program.slow.Load()) {
		return result, err
	}
	if result, facts, err = r.testQuickly(ctx, program, test, r.jobs); err != nil {
		return result, err
	}
	if facts.Stopped == sandbox.Starvation {
		return result, errors.New("the machine is too busy to give the program its time: try again when it is not")
	}
	if result.Rerun = true; result.Verdict == TimeLimitExceeded {
		program.slow.Store(true)
	}
	return result, nil
}

// testQuickly tries a quick start first. What that leaves out can only slow a
// program down, so a time-out stands; any other failure may be for want of it.
func (r *Runner) testQuickly(ctx context.Context, program *Program, test problems.Test, slots int) (TestResult, sandbox.Result, error) {
	if program.startsQuickly() {
		result, facts, err := r.testOnce(ctx, program, pass{problem: program.problem, test: test, quick: true}, slots)
		if err != nil || result.Verdict == Accepted || result.Verdict == TimeLimitExceeded {
			return result, facts, err
		}
		program.failed.Store(true)
	}
	return r.testOnce(ctx, program, pass{problem: program.problem, test: test}, slots)
}

// startsQuickly is false with an interactor, which may play differently in a second run.
func (p *Program) startsQuickly() bool {
	return p.built.HasQuickStart() && !p.failed.Load() && p.problem.Programs.Interactor.Name == ""
}

// doubtful tells whether a time-out may be the machine's doing. Tests side by
// side slow each other down, so that counts until the program has proved slow alone.
func doubtful(facts sandbox.Result, crowded bool) bool {
	endedInGrace := facts.Stopped == sandbox.NoLimit
	starved := facts.Stopped == sandbox.Starvation || facts.Stopped == sandbox.WallLimit && facts.Waited > facts.Wall/10
	return endedInGrace || starved || crowded
}

// testOnce runs all the passes of a test. Its figures are the highest of any, and its facts those of the last.
func (r *Runner) testOnce(ctx context.Context, program *Program, first pass, slots int) (result TestResult, facts sandbox.Result, err error) {
	var peak sandbox.Result
	for next := &first; next != nil && err == nil; {
		current := *next
		facts, err = r.withAttempt(ctx, program, current, slots, func(a *attempt) (err error) {
			if result, err = a.runAndJudge(ctx); err == nil && result.Verdict == Accepted {
				next, err = a.nextPass()
			} else {
				next = nil
			}
			return err
		})
		if result.Verdict != Accepted && program.problem.Passes > 1 {
			result.Message = fmt.Sprintf("in pass %d: %s", current.earlier+1, result.Message)
		}
		peak.CPU, peak.Wall, peak.Memory = max(peak.CPU, facts.CPU), max(peak.Wall, facts.Wall), max(peak.Memory, facts.Memory)
	}
	result.notePoints(program.problem, first.test)
	result.Name, result.Hidden, result.MemoryKiB = first.test.Name, first.test.Hidden, peak.Memory>>10
	result.CPUms, result.Wallms = milliseconds(peak.CPU), milliseconds(peak.Wall)
	return result, facts, err
}

func (a *attempt) runAndJudge(ctx context.Context) (TestResult, error) {
	if a.problem.Programs.Interactor.Name != "" {
		return a.interact(ctx)
	}
	if err := a.run(ctx); err != nil {
		return TestResult{}, err
	}
	if a.program.checker != nil {
		return a.judgeByChecker(ctx)
	}
	return a.judge()
}

// withAttempt lends use an attempt that is ready to run, in a box and with slots.
func (r *Runner) withAttempt(ctx context.Context, program *Program, p pass, slots int, use func(*attempt) error) (sandbox.Result, error) {
	if err := r.slots.Acquire(ctx, int64(slots)); err != nil {
		return sandbox.Result{}, err
	}
	defer r.slots.Release(int64(slots))
	box, err := program.takeBox(r.sandbox)
	if err != nil {
		return sandbox.Result{}, err
	}
	a := newAttempt(r.sandbox, program, p, box)
	err = use(a)
	if err = errors.Join(err, a.close()); err != nil {
		return sandbox.Result{}, errors.Join(err, box.Close())
	}
	program.returnBox(box)
	return a.facts, nil
}

func milliseconds(d time.Duration) float64 {
	return float64(d.Round(100*time.Microsecond).Microseconds()) / 1000
}
