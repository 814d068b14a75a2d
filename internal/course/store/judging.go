package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner"
)

// ErrStale says that a submission has another ticket by now, so nothing was changed.
var ErrStale = errors.New("the submission has been queued again since")

// A Task is a submission as the queue sees it.
type Task struct {
	ID, UserID              int64
	Problem                 string
	Submitted               time.Time
	Status                  Status
	Language, AskedLanguage string
	MaxScore                float64
	SplitAmong              []string // as in an Upload
	// Judged tells whether it has a result, which stands until there is a new one, and Scored whether that is no judge error.
	Judged, Scored bool
	// Ticket is a fencing token: it goes up whenever the submission is queued, claimed or finished.
	Ticket   int64
	Job      int64 // River's id, or 0
	Lane     string
	Failures int
	// Version and Limits are those that the server has published. Version is empty if there are none.
	Version string
	Limits  problems.Limits
}

const selectTasks = `
	SELECT s.id, s.user_id, s.problem, s.submitted, s.status, s.language, s.asked_language, s.max_score, s.verdict <> '', s.score IS NOT NULL,
		s.split_among, s.ticket, s.job, s.lane, s.failures, coalesce(v.version, ''), coalesce(v.limits, '{}')
	FROM submissions AS s LEFT JOIN problem_versions AS v ON v.problem = s.problem`

func scanTask(rows *sql.Rows) (t Task, err error) {
	var submitted sql.NullInt64
	var among, limits string
	err = rows.Scan(
		&t.ID, &t.UserID, &t.Problem, &submitted, &t.Status, &t.Language, &t.AskedLanguage, &t.MaxScore, &t.Judged, &t.Scored,
		&among, &t.Ticket, &t.Job, &t.Lane, &t.Failures, &t.Version, &limits,
	)
	if err != nil {
		return t, err
	}
	if t.Submitted = loadedTime(submitted); among != "" {
		t.SplitAmong = strings.Split(among, "/")
	}
	t.Limits, err = loadedLimits(limits)
	return t, err
}

// Unfinished returns the submissions that are not done, the oldest first.
func (s *Store) Unfinished(ctx context.Context) ([]Task, error) {
	return queryAll(ctx, s.reader, scanTask, selectTasks+` WHERE s.status <> 'done' ORDER BY s.submitted, s.id`)
}

// Judging makes the queue's changes within a transaction.
type Judging struct {
	tx       *sql.Tx
	postgres bool
}

// Judging takes a transaction of Write.
func (s *Store) Judging(tx *sql.Tx) Judging { return Judging{tx, s.Postgres()} }

// forUpdate ends a query that locks its rows. On SQLite, the transaction locks everything.
func (j Judging) forUpdate() string {
	if j.postgres {
		return ` FOR NO KEY UPDATE OF s`
	}
	return ""
}

// LimitIdleTime keeps a machine that loses power within the transaction from holding its locks for hours.
func (j Judging) LimitIdleTime(ctx context.Context) (err error) {
	if j.postgres {
		_, err = j.tx.ExecContext(ctx, `SET LOCAL idle_in_transaction_session_timeout = '30s'`)
	}
	return err
}

// An Upload is a new submission.
type Upload struct {
	UserID                  int64
	Problem                 string
	Files                   []problems.File
	Language, AskedLanguage string
	MaxScore                float64
	// SplitAmong names the problems, this one too, that the files were handed in for together. It is nil if all are for this one.
	SplitAmong []string
	// Received is when the deadline was checked, which in a rush may be well before it is stored.
	Received time.Time
}

// Add stores a submission that has no job yet. Those of one user are added one at a time, so that each sees the others.
func (j Judging) Add(ctx context.Context, upload Upload) (int64, error) {
	if _, err := queryOne(ctx, j.tx, scanValue[int64], `SELECT id FROM users AS s WHERE id = $1`+j.forUpdate(), upload.UserID); err != nil {
		return 0, err
	}
	return insertSubmission(ctx, j.tx, upload)
}

// Lock returns a task that nobody else can change until the transaction ends.
func (j Judging) Lock(ctx context.Context, id int64) (Task, error) {
	return queryOne(ctx, j.tx, scanTask, selectTasks+` WHERE s.id = $1`+j.forUpdate(), id)
}

// CountUnfinished counts a user's submissions in a lane.
func (j Judging) CountUnfinished(ctx context.Context, userID int64, lane string) (int, error) {
	return queryOne(ctx, j.tx, scanValue[int], `
		SELECT count(*) FROM submissions WHERE status <> 'done' AND status IN ('queued', 'running') AND user_id = $1 AND lane = $2`, userID, lane)
}

// OldestQueued returns a user's submission that has waited longest in a lane.
func (j Judging) OldestQueued(ctx context.Context, userID int64, lane string) (Task, error) {
	return queryOne(ctx, j.tx, scanTask, selectTasks+`
		WHERE s.status <> 'done' AND s.status = 'queued' AND s.user_id = $1 AND s.lane = $2 ORDER BY s.id LIMIT 1`, userID, lane)
}

// advance gives a submission its next ticket, with more changes whose parameters start at $3.
func (j Judging) advance(ctx context.Context, id, ticket int64, changes string, args ...any) error {
	_, err := queryOne(ctx, j.tx, scanValue[int64], `UPDATE submissions SET ticket = ticket + 1, `+changes+` WHERE id = $1 AND ticket = $2 RETURNING id`,
		append([]any{id, ticket}, args...)...)
	if errors.Is(err, ErrNotFound) {
		return ErrStale
	}
	return err
}

// Requeue stores the task's lane and failures, gives it a new ticket, and drops any partial report.
func (j Judging) Requeue(ctx context.Context, task *Task) error {
	if err := j.advance(ctx, task.ID, task.Ticket, `status = 'queued', lane = $3, failures = $4`, task.Lane, task.Failures); err != nil {
		return err
	}
	task.Ticket++
	if task.Judged || task.Ticket == 1 {
		return nil
	}
	_, err := j.tx.ExecContext(ctx, `DELETE FROM reports WHERE submission_id = $1`, task.ID)
	return err
}

// SetJob follows Requeue.
func (j Judging) SetJob(ctx context.Context, id, job int64) error {
	_, err := j.tx.ExecContext(ctx, `UPDATE submissions SET job = $2 WHERE id = $1`, id, job)
	return err
}

// Claim exchanges a job's ticket for the one with which its result is written.
func (j Judging) Claim(ctx context.Context, id, ticket int64) (Task, error) {
	if err := j.advance(ctx, id, ticket, `status = 'running'`); err != nil {
		return Task{}, err
	}
	return j.Lock(ctx, id)
}

// Progress stores a partial report, unless an earlier result stands.
func (j Judging) Progress(ctx context.Context, task Task, report *runner.Report) error {
	switch now, err := j.Lock(ctx, task.ID); {
	case err != nil:
		return err
	case now.Ticket != task.Ticket:
		return ErrStale
	case now.Judged:
		return nil
	}
	return saveReport(ctx, j.tx, task.ID, report)
}

// A Result is the end of a judging.
type Result struct {
	Report  *runner.Report
	Sources []gradebook.Source // the files that were built, if it came to that
	Version string             // as in a Submission
	Kept    []byte             // for the next rejudge
}

// Finish stores a result. A judge error does not take the place of a score, which stays and is flagged.
func (j Judging) Finish(ctx context.Context, task Task, result Result) error {
	var err error
	if task.Scored && result.Report.Score == nil {
		err = j.advance(ctx, task.ID, task.Ticket, `status = 'done', job = 0, rejudge_failed = TRUE`)
	} else {
		err = j.replaceResult(ctx, task, result)
	}
	if err != nil || !task.Judged {
		return err
	}
	return j.noteRejudged(ctx, task.ID, result.Report)
}

func (j Judging) replaceResult(ctx context.Context, task Task, result Result) error {
	report := result.Report
	err := j.advance(ctx, task.ID, task.Ticket, `status = 'done', job = 0, rejudge_failed = FALSE, language = coalesce(nullif($3, ''), language),
		verdict = $4, score = $5, max_score = $6, doubtful = $7, version = $8, incomplete = $9`,
		report.Language, string(report.Verdict), report.Score, report.MaxScore, report.Doubt != "", result.Version, len(report.Missing) > 0)
	if err == nil {
		err = saveReport(ctx, j.tx, task.ID, report)
	}
	if err == nil && len(result.Kept) > 0 {
		_, err = j.tx.ExecContext(ctx, `UPDATE reports SET kept = $2 WHERE submission_id = $1`, task.ID, result.Kept)
	}
	if err != nil || len(result.Sources) == 0 {
		return err
	}
	sources, err := json.Marshal(result.Sources)
	if err == nil {
		_, err = j.tx.ExecContext(ctx, `UPDATE reports SET sources = $2 WHERE submission_id = $1`, task.ID, sources)
	}
	return err
}
