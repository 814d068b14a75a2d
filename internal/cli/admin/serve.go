// Package admin does what the commands of a course's server do: serve, worker, user and database.
// They stand apart from package command so that a build can leave their libraries out.
package admin

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"runtime"

	"github.com/judge/judge/internal/cli/command"
	"github.com/judge/judge/internal/course/queue"
	"github.com/judge/judge/internal/course/server"
	"github.com/judge/judge/internal/course/store"
	"github.com/judge/judge/internal/text/fault"
)

// ServeOptions are those of judge serve.
type ServeOptions struct {
	Location store.Location
	Listen   string
	Workers  int // if negative, one per job
	Server   server.Options
}

// Serve runs the online judge until ctx ends.
func Serve(ctx context.Context, s *command.Session, o ServeOptions) (err error) {
	course := server.Course{Location: o.Location, Settings: s.Settings, Workers: o.Workers}
	if course.Runner, err = s.IsolatedRunner("serve"); err != nil {
		return err
	}
	if o.Workers < 0 {
		course.Workers = course.Runner.Jobs()
	} else if o.Workers == 0 && o.Location.URL == "" {
		return fault.Inputf("with --workers 0 nothing would be judged: judge worker needs PostgreSQL, which --database names")
	}
	if course.Workers > 0 {
		// A job holds one of Go's threads through a run of short tests, and pages must not queue behind them.
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + course.Runner.Jobs())
	}
	listener, err := server.Listen(o.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	address, options := listener.Addr().(*net.TCPAddr), o.Server
	options.Languages, options.Log, options.AnyHost = s.Settings.Languages, newLog(s), !address.IP.IsLoopback()
	site, err := server.Open(ctx, course, options)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, site.Close()) }()
	if err := announce(ctx, s.Stdout, site, address, options); err != nil {
		return err
	}
	options.Log.Info("serving", "address", address, "course", course.Location, "sandbox", course.Runner.Isolation(), "workers", course.Workers)
	defer options.Log.Info("stopping")
	return site.Serve(ctx, listener)
}

func announce(ctx context.Context, out io.Writer, site *server.Server, address *net.TCPAddr, options server.Options) error {
	setup, err := site.SetupPath(ctx)
	if err != nil {
		return err
	}
	base := server.LocalURL(address)
	text := "Listening on " + base + "\n"
	if options.URL != nil {
		base = options.URL.String()
		text += "People reach it at " + base + "\n"
	}
	if setup != "" {
		text += "To become the first instructor, open this link, which works once:\n  " + base + setup + "\n"
	}
	if options.AnyHost && (options.URL == nil || options.URL.Scheme != "https") {
		options.Log.Warn("passwords will cross the network unencrypted: put a TLS proxy in front, and name it with --url")
	}
	_, err = fmt.Fprint(out, text)
	return err
}

// Work judges a server's submissions until ctx ends.
func Work(ctx context.Context, s *command.Session, location store.Location) error {
	if location.URL == "" {
		return fault.Inputf("a worker needs the server's PostgreSQL database: add --database postgres://USER@HOST/NAME. A server on SQLite does all its judging itself")
	}
	r, err := s.IsolatedRunner("worker")
	if err != nil {
		return err
	}
	return queue.RunWorker(ctx, location, s.Settings, r, newLog(s))
}

func newLog(s *command.Session) *slog.Logger { return slog.New(slog.NewTextHandler(s.Stderr, nil)) }
