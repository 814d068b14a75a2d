package runner

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/lang"
	"github.com/judge/judge/runner/internal/trace"
)

const (
	// hintTime is what all the hints for one program may take. One that does not fit is left out.
	hintTime = 15 * time.Second
	// maxHints is how many are given, beside wrong-line and smallest-input.
	maxHints = 3
)

// An explanation is the search for the cause of one program's failures.
type explanation struct {
	runner  *Runner
	program *Program
	tests   []problems.Test
	results []TestResult
	own     []lang.File // the files that a hint may point at

	// giveUp ends the search for the cause of one kind of failure.
	giveUp context.CancelFunc

	traced  map[trace.Purpose]*Program // nil where the build failed
	rebuilt []*Program
}

// Explain looks for the cause of a program's failures, given its result on each
// of some tests. It may build and run the program again, for up to 15 s. It returns an error
// if the cause is a toolchain that does not work, and else never changes a verdict.
func (r *Runner) Explain(ctx context.Context, program *Program, tests []problems.Test, results []TestResult) ([]Hint, error) {
	if !slices.ContainsFunc(results, func(t TestResult) bool { return t.Verdict != Accepted }) {
		return []Hint{}, ctx.Err()
	}
	e := &explanation{runner: r, program: program, tests: tests, results: results, own: program.submission.Judged(), traced: map[trace.Purpose]*Program{}}
	defer func() {
		for _, rebuilt := range e.rebuilt {
			_ = rebuilt.Close() // The runner removes what is left.
		}
	}()
	if e.all(RuntimeError) && !program.kept.sameTests() {
		if err := r.checkToolchain(ctx, program.Language); err != nil {
			return []Hint{}, err
		}
	}
	limited, stop := withBudget(ctx, r.hintTime)
	defer stop()
	for i, result := range results {
		if result.Detail != nil && (!result.reused || e.renewDetail(limited, i)) {
			program.evaluator.elaborate(limited, batch{runner: r, program: program, tests: tests[i : i+1]}, results[i])
		}
	}
	if r.noHints {
		return []Hint{}, ctx.Err()
	}
	hints := selectHints(e.hints(limited))
	return append(hints, e.smallestUnlessKept(limited)...), ctx.Err()
}

// findings are the hints on the failures of one kind.
type findings struct {
	// misread is a fault in reading the input, and causes are other faults in the code.
	misread, causes []Hint
	// symptoms say what went wrong, and where that showed.
	symptoms []Hint
}

// hints puts causes before symptoms, and guesses last.
func (e *explanation) hints(ctx context.Context) []Hint {
	var known, guesses []Hint
	for _, hint := range e.diagnoseUnlessKept(ctx) {
		if isGuess(hint) {
			guesses = append(guesses, hint)
		} else {
			known = append(known, hint)
		}
	}
	var all findings
	explainers := map[Verdict]func(context.Context, int) findings{
		WrongAnswer: e.explainWrong, RuntimeError: e.explainCrash, MemoryLimitExceeded: e.explainException,
		TimeLimitExceeded: e.explainTimeOut, OutputLimitExceeded: e.explainFlood,
	}
	for {
		i := firstPreferringVisible(e.results, func(t TestResult) bool { return explainers[t.Verdict] != nil })
		if i < 0 {
			break
		}
		search, giveUp := context.WithCancel(ctx)
		e.giveUp = giveUp
		found := explainers[e.results[i].Verdict](search, e.withKeptRuns(i))
		giveUp()
		delete(explainers, e.results[i].Verdict)
		all = findings{append(all.misread, found.misread...), append(all.causes, found.causes...), append(all.symptoms, found.symptoms...)}
	}
	// What the failing tests have in common is no news once a fault is found.
	if slices.ContainsFunc(slices.Concat(all.misread, all.causes), func(hint Hint) bool { return !hint.Private }) {
		guesses = nil
	}
	// A program that misreads every input can behave like any mistake.
	passed := slices.DeleteFunc(slices.Clone(e.results), func(t TestResult) bool { return t.Verdict != Accepted })
	if len(all.misread) > 0 && !all.misread[0].Private && len(passed) < minPassed {
		known = slices.DeleteFunc(known, func(hint Hint) bool { return !hint.Private })
	}
	return slices.Concat(findHabits(e.program, e.tests, e.results), all.misread, known, all.causes, guesses, all.symptoms)
}

// isGuess holds for a hint that goes by which tests fail, and does not explain them all.
func isGuess(hint Hint) bool {
	return hint.ID == "shared-rules" || hint.ID == "long-inputs" || strings.HasPrefix(hint.ID, "partly-")
}

// selectHints keeps the first few that say something new, and wrong-line wherever it stands.
// A student does not see a private hint, so that displaces none of theirs.
func selectHints(hints []Hint) []Hint {
	saysAlso := map[string][]string{"prompt": {"extra-text", "extra-line"}, "read-past-end": {"crash-line"}, "i64-format": {"format-mismatch"}}
	kept := []Hint{}
	for _, hint := range hints {
		seen := slices.DeleteFunc(slices.Clone(kept), func(earlier Hint) bool { return earlier.Private && !hint.Private })
		repeats := func(earlier Hint) bool {
			return earlier.ID == hint.ID || slices.Contains(saysAlso[earlier.ID], hint.ID)
		}
		if slices.ContainsFunc(seen, repeats) || len(seen) >= maxHints && hint.ID != "wrong-line" {
			continue
		}
		if slices.ContainsFunc(seen, func(earlier Hint) bool {
			return hint.File != "" && earlier.File == hint.File && earlier.Line == hint.Line
		}) {
			hint.Text, _, _ = strings.Cut(hint.Text, "\n") // The source is quoted there.
		}
		kept = append(kept, hint)
	}
	return kept
}

func (e *explanation) all(verdict Verdict) bool {
	return !slices.ContainsFunc(e.results, func(t TestResult) bool { return t.Verdict != verdict })
}
