package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/judge/judge/internal/kit"
	"github.com/judge/judge/internal/units"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/sandbox"
)

const (
	helperTime   = 10 * time.Second
	helperMemory = units.GiB
	helperOutput = 16 * units.MiB
)

// A helper is one of a problem's own programs. It is built when it is first needed.
type helper struct {
	runner  *Runner
	name    string
	program func() (*Program, error)
	built   *Program
}

// newHelper takes the problem as which the program is built and run.
func (r *Runner) newHelper(ctx context.Context, source problems.Program, problem *problems.Problem) *helper {
	h := &helper{runner: r, name: source.Name}
	h.program = sync.OnceValues(func() (*Program, error) {
		files, err := NewSource(source.Files...)
		if err == nil {
			files.origin = source.Name
			h.built, err = r.Build(ctx, problem, files)
		}
		switch {
		case err != nil:
			return nil, h.broken("cannot be built: %s", err.Error())
		case !h.built.Built():
			return nil, h.broken("does not build:\n%s", h.built.Build.Log)
		}
		return h.built, nil
	})
	return h
}

// broken is the judge's failure, whatever caused it: never a verdict, and never bad input.
func (h *helper) broken(format string, args ...any) error {
	return &kit.BrokenError{Text: strings.TrimSpace(fmt.Sprintf("the problem's program %s %s", h.name, fmt.Sprintf(format, args...)))}
}

func (h *helper) close() error {
	if h == nil || h.built == nil {
		return nil
	}
	return h.built.Close()
}

// A call is one run of a helper that is not a solution.
type call struct {
	args     []string
	stdin    io.Reader
	files    []sandbox.File
	size     int64  // of the files
	feedback string // a file to read afterwards, if it is there
	mayThrow bool   // an uncaught error is then a reply, and no failure

	wire  *sandbox.Wire
	waits time.Duration // on top of its own time, for the other end of the wire
}

// A reply is how a helper that ended by itself did.
type reply struct {
	exitCode         int
	stdout           []byte
	stderr, feedback string
}

// run takes no job's slot, since a checker runs within that of its test.
func (h *helper) run(ctx context.Context, c call) (reply, error) {
	program, err := h.program()
	if err != nil {
		return reply{}, err
	}
	box, err := program.takeBox(h.runner.sandbox)
	if err != nil {
		return reply{}, err
	}
	stdout, stderr := &spool{tempDir: h.runner.sandbox.TempDir, limit: int64(helperOutput), lineLimit: int64(helperOutput)}, &tail{}
	defer stdout.close()
	job := sandbox.Job{Stdin: c.stdin, Files: c.files, Stdout: stdout, Stderr: stderr, Wire: c.wire, Limits: sandbox.Limits{
		CPU: helperTime, Wall: 2*helperTime + c.waits, Memory: int64(helperMemory), Stack: int64(helperMemory),
		FileSize: int64(helperOutput), Disk: (2*c.size/int64(spareDisk) + 2) * int64(spareDisk), Processes: maxProcesses,
	}}
	job.Args, job.Env = program.built.Command(box, helperMemory)
	job.Args = append(job.Args, c.args...)
	facts, err := box.Run(ctx, job)
	if err != nil {
		return reply{}, errors.Join(err, box.Close())
	}
	defer program.returnBox(box)
	answer := reply{exitCode: facts.ExitCode, stderr: strings.TrimSpace(string(stderr.kept())), feedback: readStart(box, c.feedback)}
	switch {
	case facts.Stopped != sandbox.NoLimit:
		return reply{}, h.broken("passed one of its limits: %s, %s of memory and %s of output", units.Duration(helperTime), helperMemory, helperOutput)
	case facts.ExitCode != 0 && !c.mayThrow && isStackTrace(answer.stderr):
		return reply{}, h.broken("ended with an uncaught error\n%s", answer.stderr)
	case facts.Signal != 0:
		return reply{}, h.broken("%s\n%s", describeCrash(facts), answer.stderr)
	}
	answer.stdout, err = io.ReadAll(stdout.content())
	return answer, err
}

// isStackTrace tells an uncaught error, whose exit code of 1 or 2 would else read as a rejection.
func isStackTrace(stderr string) bool {
	for _, start := range []string{"Traceback (most recent call last):", "Exception in thread \"", "panic: ", "fatal error: ", "Runtime error ", "An unhandled exception", "Unhandled Exception:", "thread 'main'", "Node.js v"} {
		if strings.Contains("\n"+stderr, "\n"+start) {
			return true
		}
	}
	return false
}

func readStart(box *sandbox.Box, name string) string {
	if name == "" {
		return ""
	}
	file, err := box.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, keptText)) // A message is optional.
	return strings.TrimSpace(string(text))
}

// solve runs a helper that is a solution, with the problem's own kind of I/O.
func (h *helper) solve(ctx context.Context, input []byte) ([]byte, error) {
	program, err := h.program()
	if err != nil {
		return nil, err
	}
	var output []byte
	test := problems.Test{Input: problems.NewFile("input", input), Answer: problems.NewFile("answer", nil)}
	_, err = h.runner.withAttempt(ctx, program, test, 1, func(a *attempt) (err error) {
		if err := a.run(ctx); err != nil {
			return err
		}
		if verdict, message := a.classify(); verdict != "" {
			return h.broken("%s\n%s\non this input:\n%.500s", message, strings.TrimSpace(string(a.stderr.kept())), input)
		}
		output, err = io.ReadAll(a.output)
		return err
	})
	return output, err
}
