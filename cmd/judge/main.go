// Judge builds a program, runs it on a problem's tests in a sandbox, and says what went wrong.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/judge/judge/internal/cli/command"
	"github.com/judge/judge/internal/text/escape"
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

func main() {
	// Go would collect a small heap a dozen times while a command starts. This memory is never touched.
	ballast := make([]byte, 4<<20)
	time.AfterFunc(200*time.Millisecond, func() { runtime.KeepAlive(ballast) })

	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	context.AfterFunc(ctx, stop) // A second Ctrl-C ends the process at once.
	// A closed pipe becomes an error, so that the clean-up still happens. The signal
	// itself must not stop us: it comes from any pipe, such as a program's stdin.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, abort := context.WithCancelCause(ctx)
	console := command.NewConsole(abort)
	err := execute(ctx, console, os.Args)
	console.Status.Clear()
	os.Exit(exitCode(ctx, console, err))
}

func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) { // under nohup
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

func exitCode(ctx context.Context, console *command.Console, err error) int {
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, command.ErrOutputLost) && !errors.Is(cause, syscall.EPIPE):
		err = cause
	case err == nil:
		return exitOK
	case errors.Is(err, command.ErrNotAccepted):
		return exitNotAccepted
	case cause != nil:
		return exitInterrupted
	}
	fmt.Fprintln(console.Stderr, "judge:", escape.Text(err.Error()))
	if errors.Is(err, problems.ErrInput) {
		return exitBadInput
	}
	return exitJudgeFailed
}
