package queue

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/judge/judge/internal/authoring"
	"github.com/judge/judge/internal/course/catalogue"
	"github.com/judge/judge/internal/course/store"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner"
)

const (
	// maxFailures is how often a judging may fail, or its worker die, before the submission gets JE.
	maxFailures = 4
	// shutdownGrace bounds a write that is made while the process stops.
	shutdownGrace = 3 * time.Second
	stopTimeout   = 4 * shutdownGrace
	// maxWrites is how often a write is tried while the database is away.
	maxWrites = 60
)

// An attempt is one job in the hands of this process.
type attempt struct {
	*Queue
	job  *river.Job[jobArgs]
	task store.Task
}

// work leaves a job that ends with an error to the supervisor.
func (q *Queue) work(ctx context.Context, job *river.Job[jobArgs]) error {
	q.working.Store(job.ID, true)
	defer q.working.Delete(job.ID)
	a := &attempt{Queue: q, job: job}
	return unlessStale(a.run(ctx))
}

func (a *attempt) run(ctx context.Context) error {
	err := a.writeWithRetry(ctx, func(ctx context.Context, c *change) (err error) {
		c.emit(event{Submission: a.job.Args.Submission})
		a.task, err = c.Claim(ctx, a.job.Args.Submission, a.job.Args.Ticket)
		return err
	})
	if err != nil {
		return err
	}
	entry, done, found := a.catalogue.Use(a.task.Problem)
	defer done()
	if !found || entry.Fingerprint != a.task.Version || a.task.Limits.Time == 0 {
		sleep(ctx, a.intervals.retry) // The server has just changed the problem, or is still deriving its time limit.
		return a.requeue(ctx, route{})
	}
	problem := *entry.Problem
	problem.Limits = a.task.Limits
	started, onDisk := time.Now(), entry.DiskStamp()
	result := store.Result{Report: blankReport(a.task)}
	files, err := a.store.Files(ctx, a.task.ID)
	if err == nil {
		result, err = a.judge(ctx, &problem, a.testKeys.of(entry, problem.Limits, onDisk), files)
	}
	switch {
	case ctx.Err() != nil: // The process is stopping, or the job was replaced.
		return a.requeue(ctx, route{})
	case entry.DiskStamp() != onDisk || errors.Is(err, catalogue.ErrChanged) && a.isReplaced(ctx, entry):
		return a.requeue(ctx, route{})
	case err != nil:
		if again, err := a.tryAgain(ctx, err); again {
			return err
		}
		fail(result.Report, err)
	}
	result.Version = entry.VersionWith(problem.Limits)
	return a.finish(ctx, result, started)
}

// isReplaced sits out an edit of a problem, and tells whether that has left a version to judge with.
func (a *attempt) isReplaced(ctx context.Context, entry catalogue.Entry) bool {
	snapshot, err := a.catalogue.Await(ctx, entry.Name)
	return err != nil || !snapshot.Holds(entry)
}

// tryAgain queues the submission once more, unless that cannot help. It prefers a worker that has not tried yet.
func (a *attempt) tryAgain(ctx context.Context, cause error) (again bool, err error) {
	a.log.Warn("could not judge a submission", "submission", a.task.ID, "problem", a.task.Problem, "error", cause)
	lacking := runner.IsMissingToolchain(cause) || errors.Is(cause, catalogue.ErrChanged)
	// A rejudge loses nothing by failing, and with a broken checker a whole class would be tried four times.
	if !lacking && (errors.Is(cause, problems.ErrInput) || a.task.Judged && authoring.IsBroken(cause)) {
		return false, nil
	}
	to := route{tried: append(slices.Clone(a.job.Args.Tried), a.id)}
	workers, err := a.store.Workers(ctx, a.intervals.deadAfter)
	if err != nil {
		return true, err
	}
	workers = slices.DeleteFunc(workers, func(w store.Worker) bool {
		return slices.Contains(to.tried, w.ID) || w.Versions[a.task.Problem] != a.task.Version
	})
	if len(workers) > 0 {
		to.worker = workers[rand.IntN(len(workers))].ID
	}
	if lacking && to.worker == "" || !lacking && !countFailure(&a.task) {
		return false, nil
	}
	if to.worker == "" {
		sleep(ctx, a.intervals.retry<<(a.task.Failures-1))
	}
	return true, a.requeue(ctx, to)
}

// countFailure reports whether the task may be tried again.
func countFailure(task *store.Task) bool {
	if task.Failures++; task.Failures >= 2 {
		task.Lane = laneAlone
	}
	return task.Failures < maxFailures
}

func blankReport(task store.Task) *runner.Report {
	return &runner.Report{
		Schema: 1, Problem: task.Problem, Language: task.Language, MaxScore: task.MaxScore,
		Build: runner.BuildReport{Repairs: []string{}}, Tests: []runner.TestResult{}, Hints: []runner.Hint{},
	}
}

// fail makes a report a judge error, which has no score.
func fail(report *runner.Report, cause error) {
	report.Verdict, report.Score, report.Error = runner.JudgeError, nil, cause.Error()
	if errors.Is(cause, problems.ErrInput) && !runner.IsMissingToolchain(cause) && report.Language == "" {
		// A student is not shown the cause of a judge error, but can fix this one.
		report.Hints = append(report.Hints, runner.Hint{ID: "not-judged", Text: fmt.Sprintf("This cannot be judged: %v.", cause)})
	}
}

func (a *attempt) requeue(ctx context.Context, to route) error {
	return a.writeWithRetry(ctx, func(ctx context.Context, c *change) error { return a.enqueue(ctx, c, a.task, to) })
}

func (a *attempt) finish(ctx context.Context, result store.Result, started time.Time) error {
	queued := a.task.Submitted
	if a.task.Judged {
		queued = a.job.CreatedAt
	}
	done := event{Submission: a.task.ID, Verdict: result.Report.Verdict, Wait: max(started.Sub(queued), 0), Took: time.Since(started)}
	err := a.writeWithRetry(ctx, func(ctx context.Context, c *change) error {
		if err := c.Finish(ctx, a.task, result); err != nil {
			return err
		}
		c.emit(done)
		return a.promote(ctx, c, a.task.UserID)
	})
	if err == nil {
		a.log.Info("judged", "submission", a.task.ID, "problem", a.task.Problem, "verdict", done.Verdict,
			"wait", done.Wait.Round(time.Millisecond), "took", done.Took.Round(time.Millisecond))
	}
	return err
}

// writeWithRetry sits out a restart of the database. Once ctx has ended, it goes on only for shutdownGrace.
func (a *attempt) writeWithRetry(ctx context.Context, do func(context.Context, *change) error) error {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(shutdownGrace, cancel) })()
	for tries := 1; ; tries++ {
		err := a.write(lasting, func(c *change) error { return do(lasting, c) })
		if err == nil || errors.Is(err, store.ErrStale) || tries == maxWrites || !sleep(lasting, a.intervals.retry) {
			return err
		}
		if tries == 1 {
			a.log.Warn("could not write to the database; trying again", "submission", a.job.Args.Submission, "error", err)
		}
	}
}
