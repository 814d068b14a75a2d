package runner

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/fingerprint"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/compare"
	"github.com/judge/judge/runner/internal/sandbox"
	"github.com/judge/judge/runner/internal/source"
)

// A keptResult is a test's result before it is given a name and points, with the fields that a report leaves out.
type keptResult struct {
	Result                         TestResult
	Run                            sandbox.Result
	Doubt                          string
	WeakDoubt, Explained, Printing bool
	Digest                         compare.Digest
	Printed                        *printed
	// Gob reads a pointer to 0 as nil, which here means all the points.
	HasScore, HasMultiplier bool
	Brief                   bool
}

func keep(t TestResult) keptResult {
	if t.Points != nil {
		t.Message = t.checkerMessage
	}
	t.Name, t.Hidden, t.Partial, t.Points = "", false, false, nil
	return keptResult{t, t.run, t.doubt, t.weakDoubt, t.explained, t.printing, t.digest, t.printed, t.Score != nil, t.Multiplier != nil, t.brief}
}

func (k keptResult) restore(problem *problems.Problem, test problems.Test) TestResult {
	t := k.Result
	t.run, t.doubt, t.weakDoubt, t.explained, t.printing, t.digest, t.printed = k.Run, k.Doubt, k.WeakDoubt, k.Explained, k.Printing, k.Digest, k.Printed
	t.Name, t.Hidden, t.brief, t.reused = test.Name, test.Hidden, k.Brief, true
	if k.HasScore {
		t.Score = cmp.Or(t.Score, new(0.0))
	}
	if k.HasMultiplier {
		t.Multiplier = cmp.Or(t.Multiplier, new(0.0))
	}
	t.notePoints(problem, test)
	return t
}

// testUnlessKept is testBatch for the problem's tests of the given indices. Tests that share
// a process can affect each other, so their results are kept, and made anew, only together.
func (r *Runner) testUnlessKept(ctx context.Context, b batch, indices []int) ([]TestResult, error) {
	program, tests, k := b.program, b.tests, b.program.kept
	if k == nil || program.evaluator.waits(tests[0]) { // Those depend on other results, and keep their own runs.
		return r.testBatch(ctx, b)
	}
	together := []string{k.parts[program.partFor(tests[0])]}
	for _, i := range indices {
		together = append(together, k.keys.tests[i])
	}
	batchKey := fingerprint.Texts(together...)
	keyOf := func(at int) string { return batchKey + strconv.Itoa(at) }
	var results []TestResult
	for at, test := range tests {
		if kept, found := k.results.get(keyOf(at)); found {
			kept.Result.key = keyOf(at)
			results = append(results, kept.restore(program.problem, test))
		}
	}
	if len(results) == len(tests) {
		program.notePassed(tests, results)
		return results, nil
	}
	k.ran.Store(true)
	results, err := r.testBatch(ctx, b)
	if err != nil || slices.ContainsFunc(results, func(t TestResult) bool { return program.lacksModule(t) != "" }) {
		return results, err // The module may be installed by the next time.
	}
	for at, result := range results {
		if results[at].key = keyOf(at); result.Detail != nil && !program.castsDoubt(result) {
			result.Detail = result.Detail.shortened()
		}
		result.brief = result.Detail != nil
		k.results.put(keyOf(at), keep(result))
	}
	return results, nil
}

func (b batch) checkUnlessKept(tool memoryTool, tests []problems.Test, check func() (checkedRun, error)) (run checkedRun, err error) {
	k := b.program.kept
	if k == nil {
		return check()
	}
	key := b.program.runKey(strings.Join(tool.flags, " "), tests...)
	run, found := k.memoryChecks.get(key)
	if !found {
		k.ran.Store(true)
		run, err = check()
		k.memoryChecks.put(key, run)
	}
	return run, err
}

func (b batch) lintUnlessKept(ctx context.Context) (TestResult, error) {
	k := b.program.kept
	if k == nil {
		return b.lint(ctx)
	}
	key, err := b.runner.builder.BuildKey(ctx, &b.program.submission.ForCommand(b.tests[0].Check.Command).Input)
	if err != nil {
		return TestResult{}, err
	}
	key = b.program.runKey(key, b.tests[0])
	if kept, found := k.results.get(key); found {
		return kept.restore(b.problem(), b.tests[0]), nil
	}
	k.ran.Store(true)
	result, err := b.lint(ctx)
	k.results.put(key, keep(result))
	return result, err
}

// trim keeps in full what the report does, and of the other wrong outputs as many as a hint reads.
func (k *keptResults) trim(results []TestResult) {
	if k == nil {
		return
	}
	outputs := 0
	for _, result := range results {
		kept, found := k.results.now[result.key]
		if !found {
			continue
		}
		if result.Verdict == WrongAnswer {
			outputs++
		}
		if result.Detail != nil {
			kept.Result.Detail, kept.Printed, kept.Brief = result.Detail, result.printed, result.brief
		} else if !result.reused && kept.Printed != nil && (outputs > maxDescribed || len(kept.Printed.Whole) > keptText) {
			kept.Printed = new(*kept.Printed)
			kept.Printed.Whole = ""
		}
		k.results.now[result.key] = kept
	}
}

// buildUnlessFailed is build. The cache keeps only the builds that succeed, since it cannot tell when a failure has had its day.
func (r *Runner) buildUnlessFailed(ctx context.Context, problem *problems.Problem, submission *source.Submission, hidden []string, k *keptResults) (*Program, error) {
	if k == nil {
		return r.build(ctx, problem, submission, hidden)
	}
	key, err := r.builder.BuildKey(ctx, &submission.Input)
	if err != nil {
		return nil, err
	}
	key = fingerprint.Texts(key, k.keys.judge)
	if log, found := k.failedBuilds.get(key); found {
		program := unbuilt(problem, submission, log)
		toolchain, err := r.builder.Toolchain(ctx, submission.ID, submission.Language)
		if err == nil {
			program.Build.Toolchain, program.reused = toolchain.Version, true
		}
		return program, err
	}
	program, err := r.build(ctx, problem, submission, hidden)
	if err != nil || program.Built() {
		return program, err
	}
	if k.ran.Store(true); submission.LacksModule(program.Build.Log, false) == "" { // Else it may be installed by the next time.
		k.failedBuilds.put(key, program.Build.Log)
	}
	return program, nil
}
