package runner

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/compare"
	"github.com/judge/judge/runner/internal/lang"
	"github.com/judge/judge/runner/internal/trace"
)

const largestTraceLog = 1 << 20

// A tracedRun is what a second run showed, of a copy of the program that was built for hints.
type tracedRun struct {
	Ran     bool
	Verdict Verdict
	Events  []trace.Event
	Stderr  string
	Digest  compare.Digest
	// Output is for the byte that was asked for. Printed is the same if the tracer
	// saw which statement printed it, and Last is that statement's output.
	Output, Printed *printed
	Last            []byte
	// BuildLog is set only where a hint reads it.
	BuildLog string
}

// trace gives an empty run for a language, a build or a test that cannot be traced.
func (e *explanation) trace(ctx context.Context, purpose trace.Purpose, test problems.Test, request trace.Request) tracedRun {
	if test.Unit != nil || test.Check != nil {
		return tracedRun{}
	}
	if e.program.submission.Language.Syntax != lang.SyntaxC {
		purpose = trace.Printing
	}
	return e.runUnlessKept(fmt.Sprint("traced", purpose), test, request, func() tracedRun {
		traced, tried := e.traced[purpose]
		if !tried {
			if input, ok := trace.Instrument(e.program.submission.Input, purpose); ok {
				traced = e.rebuild(ctx, e.program, input)
			}
			e.traced[purpose] = traced
		}
		return e.runAgain(ctx, traced, test, request)
	})
}

// rebuild returns nil if the input does not build. The explanation closes the program.
func (e *explanation) rebuild(ctx context.Context, original *Program, input lang.Input) *Program {
	submission, problem := *original.submission, *original.problem
	submission.Input = input
	// Checked code without optimisation is many times slower, and larger.
	problem.Limits.Time, problem.Limits.Wall = 5*problem.Limits.Time, 0
	problem.Limits.Memory += 512 * units.MiB
	program, err := e.runner.build(ctx, &problem, &submission, original.hidden)
	if err != nil || !program.Built() {
		return nil
	}
	e.rebuilt = append(e.rebuilt, program)
	return program
}

func (e *explanation) runAgain(ctx context.Context, program *Program, test problems.Test, request trace.Request) (run tracedRun) {
	if program == nil {
		return run
	}
	if test.Case == nil {
		_, request.File = filesOf(program.problem.IO)
	}
	b := batch{runner: e.runner, program: program, tests: []problems.Test{test}, env: request.Env(), inspect: func(a *attempt) {
		run = tracedRun{Stderr: string(a.stderr.kept())}
		if file, err := a.box.Open(trace.LogName); err == nil {
			defer file.Close()
			log, _ := io.ReadAll(io.LimitReader(file, largestTraceLog)) // A part of it is as good.
			run.Events = trace.ReadLog(string(log), e.own)
		}
		if request.Byte == nil {
			return
		}
		run.Output = keepByte(a.output, *request.Byte)
		// Where the tracer's count is not the output's size, some way of printing has passed it by.
		if event, found := run.find(trace.Printed); found && event.Second == a.output.Size() {
			run.Printed, run.Last = run.Output, readPart(a.output, max(event.First, 0), largestDescribed)
		}
	}}
	results, err := e.program.evaluator.evaluate(ctx, b)
	if err != nil {
		return tracedRun{}
	}
	run.Ran, run.Verdict, run.Digest = true, results[0].Verdict, results[0].digest
	return run
}

// find returns the first event of a kind in the student's own code.
func (r tracedRun) find(kind trace.Kind) (trace.Event, bool) {
	for _, event := range r.Events {
		if event.Kind == kind && len(event.Stack) > 0 {
			return event, true
		}
	}
	return trace.Event{}, false
}

// has reports whether this run has an event of the same kind at the same place.
func (r tracedRun) has(event trace.Event) bool {
	return slices.ContainsFunc(r.Events, func(other trace.Event) bool {
		return other.Kind == event.Kind && slices.Equal(other.Stack, event.Stack)
	})
}

// pointAt gives a hint its place, and quotes the source there.
func pointAt(place trace.Place, files []lang.File, hint Hint) Hint {
	hint.File, hint.Line = place.File, place.Line
	hint.Text += "\n" + place.Quote(files)
	return hint
}

// placeOf takes a match whose first two groups are a file and a line.
func placeOf(match []string, files []lang.File) (_ trace.Place, own bool) {
	if match == nil {
		return trace.Place{}, false
	}
	line, _ := strconv.Atoi(match[2]) // 0 is no line.
	return trace.Locate(match[1], line, files)
}
