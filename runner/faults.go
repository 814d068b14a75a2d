package runner

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/runner/internal/lang"
	"github.com/judge/judge/runner/internal/trace"
)

// findFaults reads the traced run of a failed test of a C or C++ program. It returns at most one hint.
func (e *explanation) findFaults(ctx context.Context, i int, run tracedRun) (misread, causes []Hint) {
	if e.program.submission.Language.Syntax != lang.SyntaxC {
		return nil, nil
	}
	// What also happens where the program passes is not why it fails.
	passing := sync.OnceValue(func() tracedRun { return e.tracePassed(ctx) })
	crashed := e.results[i].Verdict == RuntimeError
	if hints := e.findMisread(ctx, i, run, passing); hints != nil && ctx.Err() == nil {
		return hints, nil
	}
	varies := e.printsOtherwise(i, run)
	if hints := e.findWarning(i, varies); hints != nil && !crashed {
		return nil, hints
	}
	found, ok := readSanitizer(run.Stderr, e.own)
	// One more build of C is cheap. One of C++ needs a reason.
	if !ok && e.results[i].Verdict == WrongAnswer && (e.program.Language == "c" || varies || e.findWarning(i, true) != nil) {
		return nil, e.findUnset(ctx, i)
	}
	if ok && !crashed {
		also, _ := readSanitizer(passing().Stderr, e.own)
		// A crash that the judged run did not have may be the sanitizers' own, as their stack is larger.
		ok = found.File != "" && (also.File != found.File || also.Line != found.Line) && !strings.HasPrefix(found.Cause, "the stack overflows") && ctx.Err() == nil
	}
	if ok {
		causes = []Hint{e.sanitizerHint(e.tests[i], found, crashed)}
	}
	if crashed {
		causes = append(e.findWarning(i, false), causes...)
	}
	return nil, causes
}

// tracePassed runs the largest of the passed tests that are small enough to be quick.
func (e *explanation) tracePassed(ctx context.Context) tracedRun {
	const quick = 200 // ms
	best := -1
	for i, test := range e.tests {
		if e.results[i].Verdict == Accepted && test.Unit == nil && test.Check == nil && e.results[i].CPUms < quick && (best < 0 || test.Input.Size > e.tests[best].Input.Size) {
			best = i
		}
	}
	if best < 0 {
		return tracedRun{}
	}
	return e.trace(ctx, trace.Printing, e.tests[best], trace.Request{})
}

// printsOtherwise reports whether the traced build gave another output than the judged one did, up to the first wrong byte.
func (e *explanation) printsOtherwise(i int, run tracedRun) bool {
	result := e.results[i]
	if !run.Ran || result.Verdict != WrongAnswer {
		return false
	}
	if wrong := result.printed; wrong != nil {
		return run.Output == nil || run.Output.Before != wrong.Before || run.Output.At != wrong.At
	}
	return run.Verdict != WrongAnswer || run.Digest != result.digest
}

// findUnset builds the program as it was judged, but with its local variables filled with a pattern. An
// unset one is often 0 by luck, in every other build. A compiler that cannot do this gives no hint.
func (e *explanation) findUnset(ctx context.Context, i int) []Hint {
	input, test := e.program.submission.Input, e.tests[i]
	language, ok := input.Language.WithCompilerFlags("-ftrivial-auto-var-init=pattern", "-Wall", "-Wno-error")
	if !ok || input.Command != nil {
		return nil
	}
	input.Language = language
	filled := sync.OnceValue(func() *Program { return e.rebuild(ctx, e.program, input) })
	runFilled := func() tracedRun {
		run := e.runAgain(ctx, filled(), test, trace.Request{})
		if run.Ran {
			run.BuildLog = filled().Build.Log
		}
		return run
	}
	first := e.runUnlessKept("filled", test, trace.Request{}, runFilled)
	if !first.Ran || first.Verdict == WrongAnswer && first.Digest == e.results[i].digest {
		return nil
	}
	if first.Verdict == Accepted || first.Verdict == WrongAnswer { // The program may go by chance, or by the clock.
		if second := e.runUnlessKept("filled again", test, trace.Request{}, runFilled); second.Verdict != first.Verdict || second.Digest != first.Digest {
			return nil
		}
	}
	if hints := e.warningIn(e.program.Build.Log+"\n"+first.BuildLog, i, true); hints != nil {
		return hints
	}
	return []Hint{{ID: "uninitialized", Private: test.Hidden, Text: "On " + test.Name + ", what the program does depends on a local variable, or a part of a local array, that was never set. " + unsetAdvice}}
}

const unsetAdvice = "A local variable does not start at 0: it holds any value until it is given one."

// findWarning picks, from the compiler's warnings, one that is a fault for certain.
// A variable that only may be unset counts if the program varies from build to build.
func (e *explanation) findWarning(i int, varies bool) []Hint {
	return e.warningIn(e.program.Build.Log, i, varies)
}

func (e *explanation) warningIn(log string, i int, varies bool) []Hint {
	for _, warning := range regexp.MustCompile(`(?m)^(.+?):(\d+):\d+: warning: (.+) \[-W([\w-]+)=?\]\r?$`).FindAllStringSubmatch(log, -1) {
		place, own := placeOf(warning, e.own)
		hint := Hint{Text: fmt.Sprintf("The compiler warns of %s: %s.", place, warning[3])}
		switch kind := warning[4]; {
		case !own:
			continue
		case kind == "format" && isHarmfulFormat(warning[3]):
			hint.ID, hint.Text = "format-mismatch", hint.Text+" With a format that does not fit its argument, a wrong value is read or printed."
		case kind == "uninitialized", varies && slices.Contains([]string{"maybe-uninitialized", "sometimes-uninitialized"}, kind):
			hint.ID, hint.Text = "uninitialized", hint.Text+" "+unsetAdvice
			hint.Private = kind != "uninitialized" && e.tests[i].Hidden
		default:
			continue
		}
		return []Hint{pointAt(place, e.own, hint)}
	}
	return nil
}

// isHarmfulFormat passes over what works all the same, such as %d for a size, or %s for the address of an array.
func isHarmfulFormat(warning string) bool {
	types := regexp.MustCompile(`(?:expects argument of|specifies) type ['‘](.+?)['’].* has type ['‘](.+?)['’](?: [{(]aka ['‘](.+?)['’])?`).FindStringSubmatch(warning)
	if types == nil {
		return strings.Contains(warning, "expects a matching") || strings.Contains(warning, "more '%' conversions")
	}
	wanted, given := types[1], types[2]+" "+types[3]
	pointer, real := strings.Contains(wanted, "*"), regexp.MustCompile(`double|float`)
	switch {
	case strings.Contains(given, "(*)["):
		return false
	case pointer != strings.Contains(given, "*"), real.MatchString(wanted) || real.MatchString(given):
		return true
	}
	return pointer && (strings.Contains(wanted, "long") != strings.Contains(given, "long") || strings.Contains(wanted, "char") != strings.Contains(given, "char"))
}
