// Judge builds a program, runs it on a problem's tests in a sandbox, and says what went wrong.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/judge/judge/internal/report"
	"github.com/judge/judge/problems"
)

// The exit codes.
const (
	exitOK          = 0
	exitNotAccepted = 1
	exitBadInput    = 2
	exitJudgeFailed = 3
	exitInterrupted = 130
)

// errNotAccepted ends a command that has already shown what it found.
var errNotAccepted = errors.New("not accepted")

func main() {
	// A closed pipe is caught too, so that the clean-up still happens.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	context.AfterFunc(ctx, stop) // A second Ctrl-C ends the process at once.
	console := newConsole()
	err := execute(ctx, console, os.Args)
	console.status.Clear()
	os.Exit(exitCode(ctx, console, err))
}

func exitCode(ctx context.Context, console *console, err error) int {
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errNotAccepted):
		return exitNotAccepted
	case ctx.Err() != nil || errors.Is(err, syscall.EPIPE):
		return exitInterrupted
	}
	fmt.Fprintln(console.stderr, "judge:", report.Plain(err.Error()))
	if errors.Is(err, problems.ErrInput) {
		return exitBadInput
	}
	return exitJudgeFailed
}
