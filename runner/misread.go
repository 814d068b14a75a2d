package runner

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/runner/internal/trace"
)

// maxTrials is at how many reads a line break is skipped, one run for each.
const maxTrials = 4

// findMisread blames a read of the input. Many reads meet a line break on purpose,
// so such a read is blamed only if the test passes once that is skipped.
func (e *explanation) findMisread(ctx context.Context, i int, run tracedRun, passing func() tracedRun) []Hint {
	if hints := e.findEndlessRead(i, run, passing); hints != nil {
		return hints
	}
	test := e.tests[i]
	hint := func(event trace.Event, format string, args ...any) []Hint {
		return e.misreadAt(i, event, fmt.Sprintf(format, args...))
	}
	const passes = " With that line break skipped, the test passes."
	// The traced build may pass by luck, and would then pass with anything skipped.
	failsAsItIs := func() bool {
		return e.trace(ctx, trace.Printing, test, trace.Request{}).Verdict != Accepted
	}
	trials := 0
	for index, event := range run.Events {
		if len(event.Stack) == 0 || !slices.Contains([]trace.Kind{trace.LineBreak, trace.EmptyLine, trace.FullBuffer}, event.Kind) {
			continue
		}
		if trials++; trials > maxTrials || e.trace(ctx, trace.Printing, test, trace.Request{Skip: &index}).Verdict != Accepted || !failsAsItIs() {
			continue
		}
		switch event.Kind {
		case trace.LineBreak:
			return hint(event, "the next character there is the line break that ends a line, and the program takes it for data."+passes)
		case trace.EmptyLine:
			return hint(event, "it gets an empty line, which is what remains of a line when scanf or >> has read its last value."+passes)
		}
		return hint(event, "a buffer of %d bytes holds the line and its \\0, but not its line break, which is left for the next read."+passes, event.First)
	}
	for _, event := range run.Events {
		if len(event.Stack) == 0 {
			continue
		}
		// A program that looks at what scanf returns may expect it to fail.
		unchecked := regexp.MustCompile(`^(?:(?:for|while|if) ?\(.*\)\s*\{?\s*)?(?:std::)?f?scanf\s*\(`).MatchString(event.Stack[0].Code(e.own))
		switch {
		case event.Kind == trace.TooLarge && !passing().has(event):
			return hint(event, "the number there is too large for an int, which ends at 2147483647.")
		case event.Kind == trace.LongLine && !passing().has(event):
			return hint(event, "the line does not fit into a buffer of %d bytes, so its rest is left for the next read.", event.First)
		case event.Kind == trace.Mismatch && (unchecked && !strings.Contains(event.Stack[0].Code(e.own), "%[") || passing().Ran && !passing().has(event)):
			return hint(event, "what comes next in the input does not fit the format, so scanf %s. Check the format, and the reads before it, against the input.", describeFilled(event))
		case event.Kind == trace.InputEnded && unchecked && !passing().has(event):
			return hint(event, "the input has already ended, so scanf %s. A variable that it does not fill keeps whatever it held.", describeFilled(event))
		}
	}
	return nil
}

// findEndlessRead passes over a wrong answer, since that program's loop did end.
func (e *explanation) findEndlessRead(i int, run tracedRun, passing func() tracedRun) []Hint {
	event, found := run.find(trace.EndlessRead)
	if !found || e.results[i].Verdict == WrongAnswer || passing().has(event) {
		return nil
	}
	if event.First == 0 {
		return e.misreadAt(i, event, "what comes next in the input does not fit the format, so scanf leaves it there, and fails on it again and again.")
	}
	return []Hint{pointAt(event.Stack[0], e.own, Hint{ID: "input-misread", Private: e.tests[i].Hidden, Text: fmt.Sprintf(
		"On %s, the input has ended, but the program reads again and again at %s, and gets only EOF. Check what should end that loop.", e.tests[i].Name, event.Stack[0])})}
}

func (e *explanation) misreadAt(i int, event trace.Event, how string) []Hint {
	text := fmt.Sprintf("On %s, the input is misread at %s: %s", e.tests[i].Name, event.Stack[0], how)
	return []Hint{pointAt(event.Stack[0], e.own, Hint{ID: "input-misread", Private: e.tests[i].Hidden, Text: text})}
}

func describeFilled(event trace.Event) string {
	if event.First == 0 {
		return "stores nothing"
	}
	return fmt.Sprintf("fills only %d of its %d variables", event.First, event.Second)
}
