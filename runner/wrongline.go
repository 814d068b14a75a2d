package runner

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/runner/internal/lang"
	"github.com/judge/judge/runner/internal/trace"
)

// explainWrong looks into the wrong answer of the given index.
func (e *explanation) explainWrong(ctx context.Context, i int) (found findings) {
	test, wrong := e.tests[i], e.results[i].printed
	var cosmetic bool
	found.symptoms, cosmetic = e.describeDifferences(i)
	isC := e.program.submission.Language.Syntax == lang.SyntaxC
	if wrong == nil && !isC || test.Check != nil {
		return found
	}
	var request trace.Request
	if wrong != nil {
		request.Byte = &wrong.Offset
	}
	run := e.trace(ctx, trace.Printing, test, request)
	if wrong != nil && wrong.leadsTo(run.Printed) {
		found.symptoms = append(found.symptoms, e.wrongLine(i, run))
	}
	if isC && !cosmetic {
		found.misread, found.causes = e.findFaults(ctx, i, run)
	}
	return found
}

func (e *explanation) wrongLine(i int, run tracedRun) Hint {
	test, wrong := e.tests[i], e.results[i].printed
	event, _ := run.find(trace.Printed)
	text := fmt.Sprintf("On %s, the first wrong character, in line %d of the output, is printed by %s.", test.Name, wrong.Line, describeStack(event.Stack))
	advice := " If that statement is right, look at the values it is given, and at why it runs."
	switch lines := bytes.Count(bytes.TrimSpace(run.Last), []byte("\n")) + 1; {
	case wrong.Ended:
		text = fmt.Sprintf("On %s, the output ends where the answer goes on. Its last part is printed by %s.", test.Name, describeStack(event.Stack))
		advice = " Look at what that statement prints, and at what should follow it."
	case lines > 2:
		advice = " That prints several lines at once, so look also at where their text is put together."
	}
	return pointAt(event.Stack[0], e.own, Hint{ID: "wrong-line", Private: test.Hidden, Text: text + advice})
}

// describeStack names the caller too, since a small function may do all of a program's printing.
func describeStack(stack []trace.Place) string {
	if i := slices.IndexFunc(stack, func(p trace.Place) bool { return p != stack[0] }); i >= 0 {
		return fmt.Sprintf("%s (called from %s)", stack[0], strings.Replace(stack[i].String(), stack[0].File+":", "line ", 1))
	}
	return stack[0].String()
}

func (e *explanation) explainFlood(ctx context.Context, i int) (found findings) {
	test, flood := e.tests[i], e.results[i].printed
	if flood == nil {
		return found
	}
	run := e.trace(ctx, trace.Printing, test, trace.Request{Byte: &flood.Offset})
	if event, _ := run.find(trace.Printed); flood.leadsTo(run.Printed) {
		found.symptoms = []Hint{pointAt(event.Stack[0], e.own, Hint{ID: "flood-line", Private: test.Hidden, Text: fmt.Sprintf(
			"On %s, the program is still printing at %s when its output is far longer than the answer. Check what should end the loop that leads there.", test.Name, describeStack(event.Stack))})}
	}
	found.misread, found.causes = e.findFaults(ctx, i, run)
	return found
}
