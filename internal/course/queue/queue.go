// Package queue gets submissions judged, by this process or by others that share its database.
//
// River decides what runs where and when, and is used only through its client. Every unfinished
// submission has one job and one ticket: a fencing token that goes up whenever it is queued,
// claimed or finished. Each write names the ticket that it expects, so a judging that was
// overtaken by a rejudge or a rescue changes nothing.
//
// A job's kind is the version of its problem, and a worker fetches only the kinds that it
// has. Jobs are never retried in place: another attempt is a new job with a new ticket.
package queue

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/judge/judge/internal/course/catalogue"
	"github.com/judge/judge/internal/course/store"
	"github.com/judge/judge/runner"
)

// Options set a queue up. Only Runner is needed.
type Options struct {
	Runner *runner.Runner
	// Workers is how many submissions keep the runner busy, usually its Jobs. With 0, this process only submits.
	Workers int
	// Server is for the process whose catalogue has a [Publisher].
	Server bool
	Log    *slog.Logger
	// Judged is told of each result that this process commits and, on a server, of those of its workers.
	Judged func(verdict runner.Verdict, wait, took time.Duration)
}

// intervals are fields so that tests can shorten them.
type intervals struct {
	heartbeat time.Duration // also between searches for orphaned submissions
	deadAfter time.Duration // without a heartbeat
	retry     time.Duration // after a first failure; it doubles with each
	progress  time.Duration // between two partial reports
}

// A Queue is safe for concurrent use.
type Queue struct {
	store     *store.Store
	catalogue *catalogue.Catalogue
	options   Options
	log       *slog.Logger
	intervals intervals
	id, name  string
	client    atomic.Pointer[client]
	watchers  watchers
	working   sync.Map // the ids of the jobs in hand
	rejudging sync.Mutex
	testKeys  testKeys

	stopFollowing  context.CancelFunc
	following      sync.WaitGroup
	stopBackground context.CancelFunc
	background     sync.WaitGroup
}

// New returns a queue that takes submissions. It judges none until it is started.
func New(s *store.Store, c *catalogue.Catalogue, options Options) (*Queue, error) {
	host, _ := os.Hostname() // The name is only for people to read.
	q := &Queue{
		store: s, catalogue: c, options: options, log: cmp.Or(options.Log, slog.New(slog.DiscardHandler)),
		id: rand.Text(), name: fmt.Sprintf("%s:%d", host, os.Getpid()), stopFollowing: func() {}, stopBackground: func() {},
		intervals: intervals{heartbeat: 4 * time.Second, deadAfter: 16 * time.Second, retry: time.Second, progress: 200 * time.Millisecond},
	}
	first, err := q.newClient(q.kinds(c.Current()), 0)
	q.client.Store(first)
	return q, err
}

// Start takes up what was left unfinished, and begins to judge. The queue outlives ctx: call Stop.
func (q *Queue) Start(ctx context.Context) error {
	if !q.store.Postgres() { // One process serves an SQLite file, so any other that it names is dead.
		if err := q.store.ForgetWorkers(ctx); err != nil {
			return err
		}
	}
	s := &supervisor{Queue: q}
	if err := s.round(ctx); err != nil {
		return err
	}
	lasting := context.WithoutCancel(ctx)
	if q.options.Workers > 0 {
		if err := q.river().Start(lasting); err != nil {
			return errors.Join(err, q.store.ForgetWorker(lasting, q.id))
		}
		following, stop := context.WithCancel(lasting)
		q.stopFollowing = stop
		q.following.Go(func() { q.followVersions(following) })
	}
	background, stop := context.WithCancel(lasting)
	q.stopBackground = stop
	q.background.Go(func() { s.run(background) })
	if q.store.Postgres() && q.options.Server {
		q.background.Go(func() { q.listen(background) })
	}
	return nil
}

// Stop hands back at once what is being judged. It takes some seconds at most, even if ctx has ended.
func (q *Queue) Stop(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	var err error
	if q.options.Workers > 0 {
		q.stopFollowing()
		q.following.Wait()
		// Whatever stops this process may have signalled the programs too, so their results are not waited for.
		err = q.river().StopAndCancel(ctx)
	}
	q.stopBackground()
	q.background.Wait()
	ctx, cancel = context.WithTimeout(ctx, shutdownGrace)
	defer cancel()
	if err := q.store.ForgetWorker(ctx, q.id); err != nil {
		q.log.Warn("could not sign off; the others will notice the silence", "error", err)
	}
	return err
}

// warningsOnly keeps River's running commentary out of the log.
type warningsOnly struct{ slog.Handler }

func (w warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}

// Handle drops River's word of a cancelled job, which is what any rejudge does to a running one.
func (w warningsOnly) Handle(ctx context.Context, record slog.Record) error {
	if strings.HasSuffix(record.Message, "job cancelled remotely") {
		return nil
	}
	return w.Handler.Handle(ctx, record)
}
