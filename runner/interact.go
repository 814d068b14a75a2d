package runner

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/judge/judge/runner/internal/sandbox"
)

// lastWords is how long an interactor that is ready gets to reject what a program said before it failed.
const lastWords = 500 * time.Millisecond

// interactorOutput is the file in which an interactor of the testlib convention writes for a checker.
const interactorOutput = "output"

// A conversation is the two pipes between a program and an interactor. The judge
// holds ends of its own, so the interactor does not learn of the program's end before
// we let it. That tells a rejected query from a crash, whichever process ends first.
type conversation struct{ program, interactor sandbox.Wire }

func newConversation() (c *conversation, err error) {
	c = &conversation{}
	if c.program.In, c.interactor.Out, err = os.Pipe(); err == nil {
		c.interactor.In, c.program.Out, err = os.Pipe()
	}
	return c, err
}

// close does not mind the ends that are closed already.
func (c *conversation) close() {
	for _, end := range []*os.File{c.program.Out, c.interactor.Out, c.program.In, c.interactor.In} {
		_ = end.Close()
	}
}

// interact runs the program against the problem's interactor. An interactor's
// failure comes first, then its rejection of something that the program said,
// then the program's failure, and last the interactor's verdict.
func (a *attempt) interact(ctx context.Context) (result TestResult, err error) {
	c, err := newConversation()
	defer c.close()
	if err != nil {
		return result, err
	}
	var rulingErr error
	ruled, programEnded := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ruled)
		c.interactor.Started = func() { _ = c.interactor.Out.Close() } // So that it can end the program's input.
		a.ruling, rulingErr = a.askInteractor(ctx, &c.interactor)
		_ = c.interactor.Out.Close()
		go discard(c.interactor.In, programEnded)
	}()

	a.wire = &c.program
	runErr := a.run(ctx)
	close(programEnded)
	go discard(c.program.In, ruled)
	if runErr == nil {
		result.Verdict, result.Message = a.classify()
	}
	rejectedFirst := result.Verdict != "" && endsUnprompted(ruled, c.interactor.In) && !a.ruling.right
	_ = c.program.Out.Close()
	<-ruled
	if err := errors.Join(runErr, rulingErr); err != nil {
		return TestResult{}, err
	}
	if checker := a.program.checker.next; checker != nil && result.Verdict == "" && a.ruling.right {
		written := a.ruling.left[interactorOutput]
		output := io.NewSectionReader(bytes.NewReader(written), 0, int64(len(written)))
		if a.ruling, err = checker.rule(ctx, a.problem.Programs.Checker, a.pass, output); err != nil {
			return TestResult{}, err
		}
	}
	switch {
	case rejectedFirst || result.Verdict == "" && !a.ruling.right:
		result.Verdict, result.Message = WrongAnswer, a.ruling.message
	case result.Verdict == "":
		return a.ruling.accepted(), nil
	case a.facts.Stopped == sandbox.WallLimit:
		result.Message += " Flush the output after each line, or the interactor never gets it."
	}
	return a.withDetail(result)
}

func (a *attempt) askInteractor(ctx context.Context, wire *sandbox.Wire) (ruling, error) {
	interactor := a.problem.Programs.Interactor
	request := checkerCall(interactor, a.pass)
	request.wire, request.waits, request.keep = wire, 2*time.Duration(a.limits.Wall), cmp.Or(request.keep, interactorOutput)
	answer, err := a.program.checker.run(ctx, request)
	if err != nil {
		return ruling{}, err
	}
	return a.program.checker.ruling(interactor, answer)
}

// discard keeps one side from blocking on a full pipe after the other has ended.
func discard(pipe *os.File, done <-chan struct{}) {
	select {
	case <-done:
	default:
		_, _ = io.Copy(io.Discard, pipe) // It ends when the writing end is closed.
	}
}

// endsUnprompted reports whether the interactor ends on what it has been sent, with no end of input.
func endsUnprompted(ruled <-chan struct{}, input *os.File) bool {
	const interval = 10 * time.Millisecond
	for idle, waited := time.Duration(0), time.Duration(0); idle < lastWords && waited < helperTime; waited += interval {
		select {
		case <-ruled:
			return true
		case <-time.After(interval):
		}
		if idle += interval; sandbox.HasUnread(input) {
			idle = 0
		}
	}
	return false
}
