package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/fingerprint"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/trace"
)

// keptHints are those of a search with too many runs to keep each.
type keptHints struct {
	Hints []Hint
	Input string // the smallest, by its words
	// Shrunk says that it is not just the input of its test.
	Shrunk bool
	// Opening is what its hint says before the name of its test, which may change, and Rest what it says after.
	Opening, Rest string
	// Shapers are the tests whose shapes and ranges it may have taken, by the starts of their keys.
	Shapers []string
}

// runUnlessKept makes a run for a hint. If the tests are the same as before and that run
// is not among the kept ones, the search for this failure's cause ends, as if out of time.
func (e *explanation) runUnlessKept(way string, test problems.Test, request trace.Request, run func() tracedRun) tracedRun {
	k := e.program.kept
	if k == nil {
		return run()
	}
	key := e.program.runKey(way+strings.Join(request.Env(), " "), test)
	traced, found := k.tracedRuns.get(key)
	if !found && k.sameTests() {
		e.giveUp()
		return traced
	}
	if !found {
		traced = run()
		k.tracedRuns.put(key, traced)
	}
	k.traced.put(e.program.runKey("", test), true)
	return traced
}

// renewDetail runs a test again whose failure has become the first, for the whole of its detail. The result stands.
func (e *explanation) renewDetail(ctx context.Context, i int) (renewed bool) {
	result, test := &e.results[i], e.tests[i]
	if !result.brief || e.program.kept.sameTests() || test.Unit != nil {
		return false
	}
	again, err := batch{runner: e.runner, program: e.program, tests: []problems.Test{test}}.evaluate(ctx)
	if err != nil || again[0].Verdict != result.Verdict || again[0].digest != result.digest || again[0].Detail == nil {
		return false
	}
	result.Detail, result.printed, result.brief = again[0].Detail, again[0].printed, false
	return true
}

// withKeptRuns returns, if no run may be made, a failure like that of the given index whose runs are kept.
func (e *explanation) withKeptRuns(i int) int {
	if !e.program.kept.sameTests() {
		return i
	}
	for j, result := range e.results {
		if result.Verdict == e.results[i].Verdict && result.Hidden == e.results[i].Hidden && e.program.kept.traced.earlier[e.program.runKey("", e.tests[j])] {
			return j
		}
	}
	return i
}

// diagnoseUnlessKept runs none of the student's code, so new mistakes are tried on results that were kept.
func (e *explanation) diagnoseUnlessKept(ctx context.Context) []Hint {
	k := e.program.kept
	if k == nil {
		return diagnose(ctx, e.program.problem, e.tests, e.results)
	}
	evidence := []string{k.keys.reference, k.keys.mistakes}
	for i, result := range e.results {
		// Only a built-in problem's rules tell hidden tests apart.
		hidden := result.Hidden && len(e.program.problem.Kit.Rules) > 0
		evidence = append(evidence, fmt.Sprint(result.key, result.Name, e.tests[i].Answer.Name, hidden, result.Verdict, result.digest))
	}
	key := fingerprint.Texts(evidence...)
	kept, found := k.hints.get(key)
	if !found {
		kept.Hints = diagnose(ctx, e.program.problem, e.tests, e.results)
		k.hints.put(key, kept)
	}
	return kept.Hints
}

// smallestUnlessKept stays with the test that it last started from, unless a better one has just been run.
func (e *explanation) smallestUnlessKept(ctx context.Context) []Hint {
	start, k := smallestStart(e.tests, e.results), e.program.kept
	if start < 0 || e.program.problem.Kit.Shrinker == nil {
		return nil
	}
	if k == nil {
		return e.smallestInput(ctx, e.tests[start], e.results[start].Verdict).on(e.tests[start], e.tests[start].Hidden)
	}
	keyOf := func(test problems.Test) string { return e.program.runKey(k.keys.reference, test) }
	isKept := func(test problems.Test) bool { _, found := k.hints.earlier[keyOf(test)]; return found }
	if last := slices.IndexFunc(e.tests, isKept); last >= 0 && e.results[start].reused && e.results[last].reused {
		kept := k.hints.earlier[keyOf(e.tests[last])]
		private := e.tests[last].Hidden || e.tellsOfHidden(kept)
		if k.sameTests() || !private || e.tests[start].Hidden {
			k.hints.put(keyOf(e.tests[last]), kept)
			return kept.on(e.tests[last], private)
		}
	}
	kept := e.smallestInput(ctx, e.tests[start], e.results[start].Verdict)
	if _, shaped := e.program.problem.Kit.Shrinker.(*formatShrinker); shaped && kept.Opening != "" {
		kept.Shapers = e.shortKeys(e.tests[start].Hidden)
	}
	k.hints.put(keyOf(e.tests[start]), kept)
	return kept.on(e.tests[start], e.tests[start].Hidden)
}

// on words the hint of a smallest input, if one was found.
func (h keptHints) on(start problems.Test, private bool) []Hint {
	if h.Opening == "" {
		return h.Hints
	}
	return []Hint{{ID: "smallest-input", Private: private, Text: h.Opening + start.Name + h.Rest}}
}

// tellsOfHidden reports whether shrinking led to the input of a hidden test, or owed something to a test that is no longer visible.
func (e *explanation) tellsOfHidden(kept keptHints) bool {
	visible := map[string]bool{}
	for _, key := range e.shortKeys(false) {
		visible[key] = true
	}
	return kept.Shrunk && hiddenInputs(e.program.problem)[kept.Input] || slices.ContainsFunc(kept.Shapers, func(key string) bool { return !visible[key] })
}

func (e *explanation) shortKeys(withHidden bool) (keys []string) {
	for i, test := range e.tests {
		if withHidden || !test.Hidden {
			keys = append(keys, e.program.kept.keys.tests[i][:12])
		}
	}
	return keys
}
