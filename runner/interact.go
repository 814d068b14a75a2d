package runner

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/judge/judge/runner/internal/sandbox"
)

// lastWords is how long an interactor that is ready gets to reject what a program said before it failed.
const lastWords = 500 * time.Millisecond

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
	var right bool
	var message string
	var rulingErr error
	ruled, programEnded := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ruled)
		request := checkerCall(a.problem, a.test)
		request.wire, request.waits = &c.interactor, 2*time.Duration(a.limits.Wall)
		c.interactor.Started = func() { _ = c.interactor.Out.Close() } // So that it can end the program's input.
		var answer reply
		if answer, rulingErr = a.program.checker.run(ctx, request); rulingErr == nil {
			right, message, rulingErr = a.program.checker.ruling(arbiter(a.problem).Convention, answer)
		}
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
	rejectedFirst := result.Verdict != "" && endsUnprompted(ruled, c.interactor.In) && !right
	_ = c.program.Out.Close()
	<-ruled
	if err := errors.Join(runErr, rulingErr); err != nil {
		return TestResult{}, err
	}
	switch {
	case rejectedFirst || result.Verdict == "" && !right:
		result.Verdict, result.Message = WrongAnswer, message
	case result.Verdict == "":
		return TestResult{Verdict: Accepted}, nil
	case a.facts.Stopped == sandbox.WallLimit:
		result.Message += " Flush the output after each line, or the interactor never gets it."
	}
	result.Detail, err = a.detail()
	return result, err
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
