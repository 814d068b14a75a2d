package runner

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/lang"
	"github.com/judge/judge/runner/internal/trace"
)

const nullPointer = "it uses a null pointer"

// runWithSanitizers runs a test again in a checked build. It is only advice,
// so whatever keeps it from working, such as a missing library, gives an empty run.
func (e *explanation) runWithSanitizers(ctx context.Context, test problems.Test) tracedRun {
	if run := e.trace(ctx, trace.Printing, test, trace.Request{}); run.Ran {
		return run
	}
	part := e.program.partFor(test)
	if language := part.submission.Language; len(language.Debug.Flags) == 0 || !language.TakesSources() {
		return tracedRun{}
	}
	input := part.submission.Input
	input.Language = input.Language.ForDebugging()
	return e.runUnlessKept("sanitized", test, trace.Request{}, func() tracedRun {
		return e.runAgain(ctx, e.rebuild(ctx, part, input), test, trace.Request{})
	})
}

// sanitizerHint tells what a sanitizer found first, in a run that crashed, or before a wrong output.
func (e *explanation) sanitizerHint(test problems.Test, found finding, crashed bool) Hint {
	hint, place := Hint{ID: "sanitizer", Private: test.Hidden}, trace.Place{File: found.File, Line: found.Line}
	verb, where := "goes wrong", ""
	if crashed {
		verb = "stops"
	}
	if found.File != "" {
		where = " at " + place.String()
	}
	if found.Cause == nullPointer && e.mentions("fopen") {
		found.Cause += ", such as the result of an fopen that failed"
	}
	hint.Text = fmt.Sprintf("Run again on %s with sanitizers, which check every step, the program %s%s: %s.", test.Name, verb, where, found.Cause)
	if found.File == "" {
		return hint
	}
	return pointAt(place, e.own, hint)
}

// A finding is the first fault that a sanitizer reports, at the innermost place in the contestant's own code.
type finding struct {
	Cause string
	File  string
	Line  int
	Code  string
}

func readSanitizer(stderr string, files []lang.File) (finding, bool) {
	const longest = 200
	start := regexp.MustCompile(`(?m)^.*: runtime error: (.+)|ERROR: AddressSanitizer: (?:attempting )?([\w-]+)`).FindStringSubmatchIndex(stderr)
	if start == nil {
		return finding{}, false
	}
	before, report := stderr[:start[0]], stderr[start[0]:]
	var f finding
	if start[2] >= 0 {
		f.Cause = stderr[start[2]:start[3]]
	} else {
		f.Cause = describeAddressFault(stderr[start[4]:start[5]], before, report)
	}
	f.Cause = f.Cause[:min(len(f.Cause), 2*longest)]
	// Later stacks, after a blank line, say where the memory came from.
	report, _, _ = strings.Cut(report, "\n\n")
	f.locate(report, files)
	return f, true
}

// locate finds the first line of a report that names one of the files.
func (f *finding) locate(report string, files []lang.File) {
	const longest = 200
	for line := range strings.Lines(report) {
		for _, file := range files {
			if number := lineIn(line, file.Name); number > 0 {
				f.File, f.Line = file.Name, number
				if lines := strings.Split(string(file.Content), "\n"); number <= len(lines) {
					f.Code = strings.TrimSpace(lines[number-1])
					f.Code = f.Code[:min(len(f.Code), longest)]
				}
				return
			}
		}
	}
}

// lineIn returns the line of a file that a line of a report names, or 0. A stack
// frame has the path of the build's folder, whose name ends in "box".
func lineIn(report, file string) int {
	_, rest, found := strings.Cut(strings.ReplaceAll(report, "/./", "/"), "box/"+file+":")
	if !found {
		rest, found = strings.CutPrefix(report, file+":")
	}
	if !found {
		return 0
	}
	number, _ := strconv.Atoi(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))])
	return number
}

func describeAddressFault(kind, before, report string) string {
	verb := "reads"
	if strings.Contains(report, "WRITE of size") || strings.Contains(report, "by a WRITE") {
		verb = "writes"
	}
	switch kind {
	case "heap-buffer-overflow":
		return "it " + verb + " outside a vector, a string or a block from malloc or new (" + kind + ")"
	case "stack-buffer-overflow", "stack-buffer-underflow", "dynamic-stack-buffer-overflow":
		return "it " + verb + " outside a local array (" + kind + ")"
	case "global-buffer-overflow":
		return "it " + verb + " outside a global array (" + kind + ")"
	case "heap-use-after-free":
		return "it " + verb + " memory that has been freed (" + kind + ")"
	case "stack-use-after-scope", "stack-use-after-return":
		return "it " + verb + " a local variable that no longer exists (" + kind + ")"
	case "double-free":
		return "it frees the same memory twice (" + kind + ")"
	case "free":
		return "it frees memory that did not come from malloc"
	case "stack-overflow":
		return "the stack overflows, by recursion without end or a huge local array"
	case "SEGV":
		if strings.Contains(report, "zero page") {
			return nullPointer
		}
		return "it " + verb + " through a pointer or an index that is far out of range"
	case "ABRT":
		if thrown := regexp.MustCompile(`instance of '(.+)'\n(?:\s*what\(\):\s*(.+))?`).FindStringSubmatch(before); thrown != nil {
			return strings.TrimSuffix("nothing catches the exception "+thrown[1]+": "+thrown[2], ": ")
		}
		if failed := regexp.MustCompile("Assertion .* failed").FindString(before); failed != "" {
			return failed
		}
		return "it calls abort"
	case "ILL":
		return badCode
	case "FPE":
		return badMaths
	}
	return "they report " + kind
}
