package runner

import (
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/judge/judge/problems"
)

// An Observer follows a judging as it goes. Any function may be nil.
type Observer struct {
	Built  func(*Program)
	Tested func(TestResult) // in the order of the tests, and one call at a time
	// First picks tests to run, and to hear of, before the others. The report is the same.
	First func(problems.Test) bool
	// EveryFailure keeps a shorter detail for the later failures on tests that are not hidden. The rest of the report is the same.
	EveryFailure bool
}

// Judge builds a source and runs all the problem's tests, several at a time.
// With an error it also returns a report, whose verdict is JE.
func (r *Runner) Judge(ctx context.Context, problem *problems.Problem, source Source, observer Observer) (*Report, error) {
	ctx, leave := r.slots.join(ctx)
	defer leave()
	var unlearnt error
	if problem.HasUnlearntCases() {
		problem = new(*problem)
		unlearnt = r.LearnUnitTests(ctx, problem)
	}
	report := &Report{
		Schema: 1, Problem: problem.Name, Isolation: r.Isolation(),
		Build: BuildReport{Repairs: []string{}}, Tests: skipped(problem.Tests), Hints: []Hint{},
	}
	err := unlearnt
	if err == nil {
		err = source.noteUnused(report, r.fill(ctx, report, problem, source, observer))
	}
	if err == nil && report.Verdict != Accepted && report.Doubt == "" {
		report.Doubt = source.handIn.Doubt
	}
	report.Missing = source.handIn.Missing(problem)
	report.MaxScore = MaxScore(problem)
	if err != nil {
		report.Verdict, report.Score, report.Error = JudgeError, nil, err.Error()
	}
	return report, err
}

func (r *Runner) fill(ctx context.Context, report *Report, problem *problems.Problem, source Source, observer Observer) (err error) {
	if len(problem.Tests) == 0 {
		return errors.New("the problem has no tests")
	}
	if problem.Limits.Time <= 0 {
		return errors.New("the problem has no time limit: set one, or call SettleTimeLimit")
	}
	if source.kept != nil {
		if err := source.kept.keys.load(problem); err != nil {
			return err
		}
	}
	program, err := r.Build(ctx, problem, source)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, program.Close()) }()
	report.Language, report.Build, report.Replaced = program.Language, program.Build, program.submission.Replaced
	if observer.Built != nil {
		observer.Built(program)
	}
	if !program.Built() {
		report.Verdict, report.Score = CompileError, new(0.0)
		report.Hints, report.Doubt = append(report.Hints, findOmitted(source, program, report)...), program.doubt(nil)
		return nil
	}
	if err := source.kept.attach(ctx, r, program); err != nil {
		return err
	}
	if err := r.testAll(ctx, program, problem.Tests, report.Tests, observer); err != nil {
		return err
	}
	report.Verdict = Accepted
	if failure := report.FirstFailure(); failure != nil {
		report.Verdict = failure.Verdict
	}
	if err := r.score(ctx, program, report); err != nil {
		return err
	}
	report.Doubt = program.doubt(report.Tests)
	hints, err := r.Explain(ctx, program, problem.Tests, report.Tests)
	omitted := findOmitted(source, program, report)
	hints = slices.DeleteFunc(hints, func(h Hint) bool { return omitted != nil && h.ID == "crash-line" }) // It says less of the same.
	report.Hints = append(append(report.Hints, omitted...), hints...)
	source.kept.trim(report.Tests)
	for i := range report.Tests {
		report.Tests[i].printed, report.Tests[i].key = nil, "" // A class's reports are all held in memory.
		if test := &report.Tests[i]; test.Detail == nil {
			test.Detail = test.shortDetail
		}
	}
	return err
}

// TestAll runs a built program on some tests, several at a time. Only the first
// failure keeps its detail, and the first on a test that is not hidden.
func (r *Runner) TestAll(ctx context.Context, program *Program, tests []problems.Test) ([]TestResult, error) {
	results := skipped(tests)
	return results, r.testAll(ctx, program, tests, results, Observer{})
}

func skipped(tests []problems.Test) []TestResult {
	results := make([]TestResult, len(tests))
	for i, test := range tests {
		results[i] = TestResult{Name: test.Name, Verdict: Skipped, Hidden: test.Hidden}
	}
	return results
}

// order returns the indices of the tests, as they are to be run, and how many of the last wait for the others.
func (o Observer) order(tests []problems.Test, waits func(problems.Test) bool) (order []int, waiting int) {
	var first, rest, last []int
	for i, test := range tests {
		switch {
		case waits(test):
			last = append(last, i)
		case o.First != nil && o.First(test):
			first = append(first, i)
		default:
			rest = append(rest, i)
		}
	}
	return slices.Concat(first, rest, last), len(last)
}

func (r *Runner) testAll(ctx context.Context, program *Program, tests []problems.Test, results []TestResult, observer Observer) error {
	order, waiting := observer.order(tests, program.evaluator.waits)
	ordered := make([]problems.Test, len(tests))
	for at, i := range order {
		ordered[at] = tests[i]
	}
	var mutex sync.Mutex
	var detailed []int
	started, passedOn := 0, 0
	next := func(end int) (from, to int) {
		mutex.Lock()
		defer mutex.Unlock()
		if from = started; from < end {
			started += program.evaluator.covers(program.problem, ordered[from:end])
		}
		return from, started
	}
	ahead := readAhead{tests: ordered}
	readNext := func() {
		mutex.Lock()
		index := started
		mutex.Unlock()
		ahead.read(index)
	}
	record := func(i int, result TestResult) {
		mutex.Lock()
		defer mutex.Unlock()
		if results[i] = result; result.Detail != nil {
			if observer.EveryFailure && !result.Hidden {
				results[i].shortDetail = result.Detail.shortened()
			}
			detailed = dropLaterDetails(results, append(detailed, i))
		}
		for ; passedOn < len(results) && results[order[passedOn]].Verdict != Skipped; passedOn++ {
			if observer.Tested != nil {
				observer.Tested(results[order[passedOn]])
			}
		}
	}
	runUpTo := func(end int) error {
		workers, workCtx := errgroup.WithContext(ctx)
		firstDone := make(chan struct{})
		for worker := range min(r.jobs, end-started) {
			workers.Go(func() error {
				if worker == 0 {
					defer close(firstDone)
				} else {
					r.slots.awaitRoom(firstDone)
				}
				for from, to := next(end); from < to; from, to = next(end) {
					tested, err := r.testUnlessKept(workCtx, batch{runner: r, program: program, tests: ahead.take(from, to), readAhead: readNext}, order[from:to])
					for at, result := range tested {
						if !errors.Is(err, context.Canceled) {
							record(order[from+at], result)
						}
					}
					if err != nil {
						return err
					}
				}
				return nil
			})
		}
		return workers.Wait()
	}
	if err := runUpTo(len(tests) - waiting); err != nil {
		return err
	}
	return runUpTo(len(tests))
}
