package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/judge/judge/internal/authoring"
	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/lang"
	"github.com/judge/judge/runner/internal/sandbox"
	"github.com/judge/judge/runner/internal/source"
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
		var err error
		h.built, err = r.buildHelper(ctx, source, problem)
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

func (r *Runner) buildHelper(ctx context.Context, program problems.Program, problem *problems.Problem) (*Program, error) {
	if isScripted(program) {
		submission, err := r.helperSubmission(ctx, program, problem)
		if err != nil {
			return nil, err
		}
		return r.build(ctx, problem, submission, problem.Dirs)
	}
	files, err := helperSource(program)
	if err != nil {
		return nil, err
	}
	return r.Build(ctx, problem, files)
}

func isScripted(program problems.Program) bool {
	return slices.ContainsFunc(program.Files, func(f problems.File) bool { return lang.IsScript(f.Name) })
}

func helperSource(program problems.Program) (Source, error) {
	files, err := NewSource(program.Files...)
	files.handIn.Origin = program.Name
	return files, err
}

// helperSubmission is a helper with its language chosen, and not yet repaired.
func (r *Runner) helperSubmission(ctx context.Context, program problems.Program, problem *problems.Problem) (*source.Submission, error) {
	files, err := helperSource(program)
	if err != nil {
		return nil, err
	}
	if !isScripted(program) {
		return files.choose(ctx, r.languages, problem.Encoding)
	}
	read, err := readAll(program.Files)
	if err != nil {
		return nil, err
	}
	input, err := r.builder.Scripted(ctx, r.languages, read)
	if err != nil {
		return nil, err
	}
	return &source.Submission{Input: *input}, nil
}

// broken is the judge's failure, whatever caused it: never a verdict, and never bad input.
func (h *helper) broken(format string, args ...any) error {
	return &authoring.BrokenError{Text: strings.TrimSpace(fmt.Sprintf("the problem's program %s %s", h.name, fmt.Sprintf(format, args...)))}
}

func (h *helper) close() error {
	if h.built == nil {
		return nil
	}
	return h.built.Close()
}

func closeAll(helpers []*helper) (err error) {
	for _, h := range helpers {
		err = errors.Join(err, h.close())
	}
	return err
}

// asTool is the problem as which a helper is built that is no solution.
func asTool(problem *problems.Problem) *problems.Problem {
	return &problems.Problem{Dirs: problem.Dirs, Encoding: problem.Encoding}
}

// A call is one run of a helper that is not a solution.
type call struct {
	args     []string
	stdin    io.Reader
	files    []sandbox.File
	size     int64         // of the files
	keep     string        // the start of the names of the files that are read afterwards
	time     time.Duration // in place of helperTime
	mayThrow bool          // an uncaught error is then a reply, and no failure

	wire  *sandbox.Wire
	waits time.Duration // on top of its own time, for the other end of the wire
}

func (c *call) add(name string, content []byte) {
	c.files, c.size = append(c.files, sandbox.File{Name: name, Open: problems.NewFile(name, content).Open}), c.size+int64(len(content))
}

// A reply is how a helper ended.
type reply struct {
	stopped  bool // at a limit
	exitCode int
	stdout   []byte
	stderr   string
	left     leftFiles
}

// leftFiles holds the content of files that a helper wrote, by their names.
type leftFiles map[string][]byte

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
	c.time = cmp.Or(c.time, helperTime)
	job := sandbox.Job{Stdin: c.stdin, Files: c.files, Stdout: stdout, Stderr: stderr, Wire: c.wire, Limits: sandbox.Limits{
		CPU: c.time, Wall: 2*c.time + c.waits, Memory: int64(program.built.ResidentLimit(helperMemory)), Stack: int64(helperMemory),
		FileSize: int64(helperOutput), Disk: (2*c.size/int64(spareDisk) + 2) * int64(spareDisk), Processes: maxProcesses,
	}}
	job.Args, job.Env = program.built.Command(box, helperMemory)
	job.Args = append(job.Args, c.args...)
	facts, err := box.Run(ctx, job)
	if err != nil {
		return reply{}, errors.Join(err, box.Close())
	}
	defer program.returnBox(box)
	answer := reply{stopped: facts.Stopped != sandbox.NoLimit, exitCode: facts.ExitCode, stderr: strings.TrimSpace(string(stderr.kept()))}
	switch {
	case answer.stopped:
		return answer, h.broken("passed one of its limits: %s, %s of memory and %s of output", units.Duration(c.time), helperMemory, helperOutput)
	case facts.ExitCode != 0 && !c.mayThrow && isStackTrace(answer.stderr):
		return answer, h.broken("ended with an uncaught error\n%s", answer.stderr)
	case facts.Signal != 0:
		return answer, h.broken("%s\n%s", describeCrash(facts), answer.stderr)
	}
	if answer.left, err = readLeft(box, c.keep); err != nil {
		return reply{}, err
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

// readLeft needs no limit of its own: the job's folder had one.
func readLeft(box *sandbox.Box, prefix string) (leftFiles, error) {
	if prefix == "" {
		return nil, nil
	}
	entries, err := box.List(".")
	if err != nil {
		return nil, err
	}
	left := leftFiles{}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name, prefix) {
			continue
		}
		file, err := box.Open(entry.Name)
		if err != nil {
			return nil, err
		}
		left[entry.Name], err = io.ReadAll(file)
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
	}
	return left, nil
}

// solve runs a helper that is a solution, with the problem's own kind of I/O.
func (h *helper) solve(ctx context.Context, input []byte) ([]byte, error) {
	return h.solveWithin(ctx, input, 0)
}

// errTimedOut marks a run past the limit that solveWithin was given.
var errTimedOut = errors.New("it ran out of time")

// solveWithin takes a time limit in place of the helper's own, unless that is 0.
func (h *helper) solveWithin(ctx context.Context, input []byte, limit units.Duration) ([]byte, error) {
	program, err := h.program()
	if err != nil {
		return nil, err
	}
	problem := *program.problem
	problem.Limits.Time = cmp.Or(limit, problem.Limits.Time)
	var output []byte
	test := problems.Test{Input: problems.NewFile("input", input), Answer: problems.NewFile("answer", nil)}
	_, err = batch{runner: h.runner, program: program}.withAttempt(ctx, pass{problem: &problem, test: test}, func(a *attempt) (err error) {
		if err := a.run(ctx); err != nil {
			return err
		}
		if verdict, message := a.classify(); verdict == TimeLimitExceeded && limit != 0 {
			return fmt.Errorf("%s: %w, with a limit of %s, on this input:\n%.500s", h.name, errTimedOut, limit, input)
		} else if verdict != "" {
			return h.broken("%s\n%s\non this input:\n%.500s", message, strings.TrimSpace(string(a.stderr.kept())), input)
		}
		output, err = io.ReadAll(a.output)
		return err
	})
	return output, err
}
