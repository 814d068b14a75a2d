package runner

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/runner/internal/lang"
	"github.com/judge/judge/runner/internal/trace"
)

// explainTimeOut samples the program for a part of the time limit. Only if that finds it
// still reading its input, or in no loop, is it sampled up to the limit.
func (e *explanation) explainTimeOut(ctx context.Context, i int) (found findings) {
	test, limit := e.tests[i], time.Duration(e.program.problem.Limits.Time)
	isC := e.program.submission.Language.Syntax == lang.SyntaxC
	if isC {
		found.causes = e.findWarning(i, false)
	}
	for round, span := range []time.Duration{min(limit/2, time.Second), min(limit, hintTime/3)} {
		request := trace.Request{Time: max(span, 50*time.Millisecond)}
		profile, ok := trace.ProfileOf(e.trace(ctx, trace.Running, test, request).Events, e.own)
		if !ok {
			break
		}
		settled := e.isInWorkingLoop(profile)
		if isC && round == 0 && (profile.Still || !settled) {
			// Without optimisation, every loop is still there, and the reads are seen.
			checked := e.trace(ctx, trace.Printing, test, request)
			plain, running := trace.ProfileOf(checked.Events, e.own)
			if running {
				found.misread = e.findEndlessRead(i, checked, func() tracedRun { return e.tracePassed(ctx) })
			} else {
				found.misread, found.causes = e.findFaults(ctx, i, checked)
				if checked.Verdict == RuntimeError && len(profile.Loops) > 0 { // Any endless loop overflows something in the end.
					found.causes = slices.DeleteFunc(found.causes, func(hint Hint) bool { return hint.ID == "sanitizer" })
				}
			}
			if found.misread != nil && running || profile.Still && e.isInWorkingLoop(plain) {
				profile, settled = plain, true
			} else if profile.Still && !running && len(profile.Loops) == 0 {
				break // The line may be the optimiser's doing.
			}
		}
		if found.symptoms = []Hint{e.slowLine(i, profile, span)}; settled {
			break
		}
	}
	if printing := firstPreferringVisible(e.results, func(t TestResult) bool { return t.printing }); printing >= 0 {
		found.causes = append(found.causes, Hint{ID: "slow-output", Private: e.tests[printing].Hidden, Text: "When time ran out on " + e.tests[printing].Name + ", the program had printed a lot, all of it right. " +
			"Printing piece by piece is slow: if it does that, collect the text in a buffer, and print it in large parts."})
	}
	return found
}

// isInWorkingLoop is false for a program that may only be reading a long input so far.
func (e *explanation) isInWorkingLoop(profile trace.Profile) bool {
	reads := regexp.MustCompile(`scanf|cin\b|get(?:char|c|s|line)\b|input\(|stdin|read|\.next`)
	return len(profile.Loops) > 0 && !reads.MatchString(profile.Line.Code(e.own))
}

func (e *explanation) slowLine(i int, profile trace.Profile, span time.Duration) Hint {
	place, where := profile.Line, "mostly at "+profile.Line.String()
	advice := "Check how often that is reached, and how long it takes."
	if loops := profile.Loops; len(loops) > 0 {
		place, where = loops[0], "in the loop at "+loops[0].String()
		advice = "That loop either takes too long for this input, or does not end."
		if len(loops) > 1 && loops[len(loops)-1] != place {
			where += fmt.Sprintf(", inside the one at line %d", loops[len(loops)-1].Line)
			advice = "Those loops either take too long for this input, or one of them does not end."
		}
	}
	return pointAt(place, e.own, Hint{ID: "slow-line", Private: e.tests[i].Hidden, Text: fmt.Sprintf(
		"Run again on %s and stopped after %s, the program is spending its time %s. %s", e.tests[i].Name, units.Duration(span), where, advice)})
}
