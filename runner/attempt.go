package runner

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/lang"
	"github.com/judge/judge/runner/internal/sandbox"
)

// The names that a program gets as arguments. A program that opens input.txt
// regardless must fail, as it would for its instructor.
const (
	inputArgument  = "judge-input.txt"
	outputArgument = "judge-output.txt"
)

// An attempt is one run of a program on a test.
type attempt struct {
	pass
	program *Program
	given   []problems.File // in its folder
	limits  testLimits
	box     *sandbox.Box
	wire    *sandbox.Wire // to an interactor, which alone sees the input

	prefix, env []string
	meanwhile   func()

	facts       sandbox.Result
	refused     error // why the system would not execute a ready executable
	stdout      spool
	stderr      tail
	wholeStderr spool // for a case
	// output is what is judged. outputErr says why an output file could not be read.
	output     *io.SectionReader
	outputFile *os.File
	outputErr  error
	wrong      bool // the output differs from the answer
}

func newAttempt(s *sandbox.Sandbox, program *Program, p pass, box *sandbox.Box) *attempt {
	a := &attempt{pass: p, program: program, given: givenFiles(program, p.test), box: box}
	a.limits = limitsFor(p.problem.Limits, p.test, a.given...)
	a.limits.resident = program.built.ResidentLimit(a.limits.Memory)
	a.stdout = spool{tempDir: s.TempDir, limit: int64(a.limits.Output), lineLimit: a.limits.lines}
	a.wholeStderr = spool{tempDir: s.TempDir, limit: int64(maxUnjudged), lineLimit: int64(maxUnjudged)}
	if a.problem.IO.Kind != problems.Stdin {
		a.stdout = spool{limit: int64(maxUnjudged), lineLimit: int64(maxUnjudged)}
	}
	return a
}

// files returns the names of the input and the output, which are empty for stdin.
func (a *attempt) files() (input, output string) { return filesOf(a.problem.IO) }

func filesOf(io problems.IO) (input, output string) {
	if io.Kind == problems.Arguments {
		return inputArgument, outputArgument
	}
	return io.Input, io.Output
}

func (a *attempt) run(ctx context.Context) error {
	job := sandbox.Job{Stdout: &a.stdout, Stderr: &a.stderr, Limits: a.limits.sandbox(), Wire: a.wire, Meanwhile: a.meanwhile}
	job.Args, job.Env = a.program.built.Command(a.box, a.limits.Memory)
	job.Env = append(job.Env, a.env...)
	if job.Args = slices.Concat(a.prefix, job.Args); a.test.Case != nil {
		job.Stderr = io.MultiWriter(&a.stderr, &a.wholeStderr)
	}
	inputName, outputName := a.files()
	if a.problem.IO.Kind == problems.Arguments {
		job.Args = append(job.Args, inputName, outputName)
	}
	job.Args = append(job.Args, a.test.Args...)
	input, err := a.openInput()
	if err != nil {
		return err
	}
	defer input.Close()
	if inputName == "" {
		job.Stdin = input
	} else {
		job.Files = []sandbox.File{{Name: inputName, Open: func() (io.ReadCloser, error) { return io.NopCloser(input), nil }}}
	}
	for _, file := range a.given {
		job.Files = append(job.Files, sandbox.File{Name: file.Name, Open: file.Open})
	}

	a.facts, err = a.box.Run(ctx, job)
	if _, refused := errors.AsType[*sandbox.StartError](err); refused && a.program.Language == lang.Executable {
		a.refused, err = err, nil
	}
	if err != nil {
		return err
	}
	if outputName == "" {
		a.output = a.stdout.content()
		return nil
	}
	return a.openOutput(outputName)
}

// openOutput reads a missing file as an empty one.
func (a *attempt) openOutput(name string) error {
	a.output = sectionOf(nil)
	file, err := a.box.Open(name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, sandbox.ErrNotRegular) || errors.Is(err, fs.ErrPermission) {
		a.outputErr = err
		return nil
	} else if err != nil {
		return err
	}
	a.outputFile = file
	info, err := file.Stat()
	if err != nil {
		return err
	}
	a.output = io.NewSectionReader(file, 0, info.Size())
	return nil
}

func (a *attempt) close() error {
	if a.outputFile != nil {
		_ = a.outputFile.Close()
	}
	return errors.Join(a.stdout.close(), a.wholeStderr.close())
}

func (a *attempt) detail() (*Detail, error) {
	input, err := a.openInput()
	if err != nil {
		return nil, err
	}
	defer input.Close()
	var lines lineCounter
	inputHead, inputErr := io.ReadAll(io.TeeReader(io.LimitReader(input, keptText+1), &lines))
	_, restErr := io.Copy(&lines, input)
	outputHead, outputErr := io.ReadAll(io.LimitReader(fromStart(a.output), keptText))
	// Stack traces then name the files as their author does.
	stderr := strings.ReplaceAll(string(a.stderr.kept()), a.program.built.Dir(a.box)+string(filepath.Separator), "")
	return &Detail{
		Input: string(inputHead[:min(len(inputHead), keptText)]), InputCut: len(inputHead) > keptText, InputLines: lines.count(),
		Output: string(outputHead), Stderr: stderr,
	}, errors.Join(inputErr, restErr, outputErr)
}

// A lineCounter counts a last line whether or not it has its line break.
type lineCounter struct {
	breaks  int
	unended bool
}

func (c *lineCounter) Write(text []byte) (int, error) {
	if len(text) > 0 {
		c.breaks, c.unended = c.breaks+bytes.Count(text, []byte{'\n'}), text[len(text)-1] != '\n'
	}
	return len(text), nil
}

func (c *lineCounter) count() int {
	if c.unended {
		return c.breaks + 1
	}
	return c.breaks
}
