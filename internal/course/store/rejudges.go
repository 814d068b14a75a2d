package store

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/judge/judge/runner"
)

// A Rejudge is the record of submissions to one problem being judged again.
type Rejudge struct {
	ID      int64
	Problem string
	Started time.Time
	// By is the instructor's name at the time, so that the record outlasts the account.
	By, Reason string
	// EveryTest also runs the tests whose results still hold. It is not stored.
	EveryTest bool

	// These count its submissions, and are set only when it is read.
	Submissions, Pending, Changed, Failed int
}

// A RejudgeState says what a rejudge has done with one submission.
type RejudgeState string

// The states.
const (
	NotRejudged    RejudgeState = "untouched" // kept only to tell the student's mark at the time
	RejudgePending RejudgeState = "pending"
	Rejudged       RejudgeState = "done"
	RejudgeFailed  RejudgeState = "failed" // the old result stands
)

// An Outcome is the short of a result.
type Outcome struct {
	Verdict runner.Verdict
	Score   *float64
}

// A RejudgeResult is one submission before and after. Until it is Rejudged, the two are the same.
type RejudgeResult struct {
	Submission int64
	User       User // only the ID, the names and Instructor
	State      RejudgeState
	Old, New   Outcome
	Failure    string
}

// StartRejudge stores the record, with the results of the problem as they stand: one user's, or everybody's for 0.
func (j Judging) StartRejudge(ctx context.Context, r Rejudge, userID int64) (int64, error) {
	id, err := queryOne(ctx, j.tx, scanValue[int64], `
		INSERT INTO rejudges (problem, started, started_by, reason) VALUES ($1, $2, $3, $4) RETURNING id`,
		r.Problem, r.Started.UnixMicro(), r.By, asText(r.Reason))
	if err != nil {
		return 0, err
	}
	_, err = j.tx.ExecContext(ctx, `
		INSERT INTO rejudge_results (rejudge_id, submission_id, state, old_verdict, old_score, new_verdict, new_score)
		SELECT CAST($1 AS BIGINT), id, 'untouched', verdict, score, verdict, score FROM submissions
		WHERE problem = $2 AND verdict <> '' AND CAST($3 AS BIGINT) IN (0, user_id)`, id, r.Problem, userID)
	return id, err
}

// JoinRejudge enters a submission that is queued again in the same transaction.
func (j Judging) JoinRejudge(ctx context.Context, rejudge, submission int64) error {
	_, err := j.tx.ExecContext(ctx, `
		INSERT INTO rejudge_results (rejudge_id, submission_id, state, old_verdict, old_score, new_verdict, new_score)
		SELECT CAST($1 AS BIGINT), id, 'pending', verdict, score, verdict, score FROM submissions WHERE id = $2
		ON CONFLICT (rejudge_id, submission_id) DO UPDATE SET state = excluded.state,
			old_verdict = excluded.old_verdict, old_score = excluded.old_score, new_verdict = excluded.new_verdict, new_score = excluded.new_score`,
		rejudge, submission)
	return err
}

// noteRejudged tells the rejudge that waits for a submission.
func (j Judging) noteRejudged(ctx context.Context, submission int64, report *runner.Report) (err error) {
	const waiting = ` WHERE submission_id = $1 AND state = 'pending'`
	if report.Score == nil {
		_, err = j.tx.ExecContext(ctx, `UPDATE rejudge_results SET state = 'failed', failure = $2`+waiting, submission, asText(report.Error))
	} else {
		_, err = j.tx.ExecContext(ctx, `UPDATE rejudge_results SET state = 'done', new_verdict = $2, new_score = $3`+waiting,
			submission, string(report.Verdict), report.Score)
	}
	return err
}

// asText replaces what PostgreSQL does not take as TEXT.
func asText(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

const selectRejudges = `
	SELECT r.id, r.problem, r.started, r.started_by, r.reason,
		count(*) FILTER (WHERE state <> 'untouched'), count(*) FILTER (WHERE state = 'pending'),
		count(*) FILTER (WHERE old_verdict <> new_verdict OR old_score <> new_score), count(*) FILTER (WHERE state = 'failed')
	FROM rejudges AS r LEFT JOIN rejudge_results ON rejudge_id = r.id`

func scanRejudge(rows *sql.Rows) (r Rejudge, err error) {
	var started sql.NullInt64
	err = rows.Scan(&r.ID, &r.Problem, &started, &r.By, &r.Reason, &r.Submissions, &r.Pending, &r.Changed, &r.Failed)
	r.Started = loadedTime(started)
	return r, err
}

// Rejudge finds a record by id.
func (s *Store) Rejudge(ctx context.Context, id int64) (Rejudge, error) {
	return queryOne(ctx, s.reader, scanRejudge, selectRejudges+` WHERE r.id = $1 GROUP BY r.id`, id)
}

// Rejudges returns a problem's records, the newest first.
func (s *Store) Rejudges(ctx context.Context, problem string) ([]Rejudge, error) {
	return queryAll(ctx, s.reader, scanRejudge, selectRejudges+` WHERE r.problem = $1 GROUP BY r.id ORDER BY r.id DESC`, asText(problem))
}

// RejudgeResults are in the order of the users' names, and then the oldest first.
func (s *Store) RejudgeResults(ctx context.Context, id int64) ([]RejudgeResult, error) {
	return queryAll(ctx, s.reader, func(rows *sql.Rows) (r RejudgeResult, err error) {
		err = rows.Scan(&r.Submission, &r.User.ID, &r.User.Name, &r.User.FullName, &r.User.Instructor,
			&r.State, &r.Old.Verdict, &r.Old.Score, &r.New.Verdict, &r.New.Score, &r.Failure)
		return r, err
	}, `
		SELECT s.id, users.id, users.name, users.full_name, users.instructor, state, old_verdict, old_score, new_verdict, new_score, failure
		FROM rejudge_results JOIN submissions AS s ON s.id = submission_id JOIN users ON users.id = s.user_id
		WHERE rejudge_id = $1 ORDER BY users.folded, s.id`, id)
}

// RejudgeFailure says why the latest rejudge of a submission that RejudgeFailed gave no result.
func (s *Store) RejudgeFailure(ctx context.Context, submission int64) (string, error) {
	return queryOne(ctx, s.reader, scanValue[string], `
		SELECT coalesce((SELECT failure FROM rejudge_results WHERE submission_id = $1 AND state = 'failed' ORDER BY rejudge_id DESC LIMIT 1), '')`, submission)
}

// A RejudgedScore is a submission's score that a rejudge changed.
type RejudgedScore struct {
	Rejudge
	Submission int64
	Old, New   *float64
}

// RejudgedScores returns a user's.
func (s *Store) RejudgedScores(ctx context.Context, userID int64) ([]RejudgedScore, error) {
	return queryAll(ctx, s.reader, func(rows *sql.Rows) (r RejudgedScore, err error) {
		var started sql.NullInt64
		err = rows.Scan(&r.ID, &r.Problem, &started, &r.By, &r.Reason, &r.Submission, &r.Old, &r.New)
		r.Started = loadedTime(started)
		return r, err
	}, `
		SELECT r.id, r.problem, r.started, r.started_by, r.reason, s.id, old_score, new_score
		FROM submissions AS s JOIN rejudge_results ON submission_id = s.id JOIN rejudges AS r ON r.id = rejudge_id
		WHERE s.user_id = $1 AND old_score IS DISTINCT FROM new_score ORDER BY r.id DESC, s.id`, userID)
}
