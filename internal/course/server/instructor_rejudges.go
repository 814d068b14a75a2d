package server

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/course/queue"
	"github.com/judge/judge/internal/course/store"
	"github.com/judge/judge/internal/text/units"
)

const (
	// editWait is how long a rejudge waits for an edit of its problem to be read.
	editWait         = 20 * time.Second
	maxRejudgeReason = 500 // characters
)

// rejudgePages let an instructor judge submissions again, and see what that did.
type rejudgePages struct {
	store       *store.Store
	queue       *queue.Queue
	problems    courseProblems
	submissions courseSubmissions
	log         *slog.Logger
}

func (p rejudgePages) routes() []route {
	return []route{
		{"POST /admin/problems/{name}/rejudge", instructorOnly, p.rejudgeProblem},
		{"POST /admin/submissions/{id}/rejudge", instructorOnly, with(p.submissions.own, p.rejudgeSubmission)},
		{"GET /admin/rejudges/{id}", instructorOnly, p.showRejudge},
	}
}

// versionToJudge keeps a rejudge that follows an edit at once from using the version before it.
func (p rejudgePages) versionToJudge(ctx context.Context, problem string, ifUnserved error) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, editWait)
	defer cancel()
	switch snapshot, err := p.problems.catalogue.Await(ctx, problem); {
	case err != nil:
		return "", refuse(http.StatusConflict, "nothing is rejudged, since the files of %s are still changing or being read: try again in a moment", problem)
	case snapshot.Faults[problem] != nil:
		return "", refuse(http.StatusConflict, "nothing is rejudged, since %s cannot be read: %v", problem, snapshot.Faults[problem])
	case snapshot.Version(problem) == "":
		return "", ifUnserved
	default:
		return snapshot.Version(problem), nil
	}
}

func (p rejudgePages) start(r *request, problem string, everyTest bool, submissions ...store.Submission) (id int64, err error) {
	reason := strings.TrimSpace(r.PostFormValue("reason"))
	if utf8.RuneCountInString(reason) > maxRejudgeReason {
		return 0, refuse(http.StatusBadRequest, "the reason is longer than %d characters: shorten it", maxRejudgeReason)
	}
	if id, err = p.queue.Rejudge(r.Context(), store.Rejudge{Problem: problem, By: r.user.Name, Reason: reason, EveryTest: everyTest}, submissions...); id != 0 {
		p.log.Info("rejudging", "problem", problem, "rejudge", id, "by", r.user.Name)
	}
	return id, err
}

func (p rejudgePages) rejudgeSubmission(r *request, submission store.Submission) error {
	gone := refuse(http.StatusConflict, "the problem %s is no longer served, so the result stays; put the problem back first", submission.Problem)
	if _, err := p.versionToJudge(r.Context(), submission.Problem, gone); err != nil {
		return err
	}
	if _, err := p.start(r, submission.Problem, true, submission); err != nil {
		return err
	}
	return r.redirectWithNotice(submissionPath(submission.ID), "The submission is queued to be judged again.")
}

func (p rejudgePages) rejudgeProblem(r *request) error {
	problem := r.PathValue("name")
	version, err := p.versionToJudge(r.Context(), problem, refuse(http.StatusNotFound, "there is no such problem"))
	if err != nil {
		return err
	}
	submissions, err := p.store.Submissions(r.Context(), store.Filter{Problem: problem})
	if err != nil {
		return err
	}
	if r.PostFormValue("only") == "stale" {
		submissions = slices.DeleteFunc(submissions, func(s store.Submission) bool { return !s.WantsRejudge(version) })
	}
	id, err := p.start(r, problem, r.PostFormValue("again") != "", submissions...)
	if err != nil {
		return err
	}
	if id == 0 {
		return r.redirectWithNotice("/admin/problems/"+url.PathEscape(problem)+"#rejudges", "There is nothing to rejudge that is not queued already.")
	}
	record, err := p.store.Rejudge(r.Context(), id)
	if err != nil {
		return err
	}
	return r.redirectWithNotice("/admin/rejudges/"+strconv.FormatInt(id, 10), units.Count(record.Submissions, "submission")+" queued to be judged again.")
}

type rejudgeView struct {
	store.Rejudge
	// Moved have another best score. Others have the same, or one that is not final yet, and another result for some submission.
	Moved, Others []rejudgedStudent
	Failures      []rejudgeFailure
}

type rejudgedStudent struct {
	store.User
	Before, After *float64
	Pending       bool
	Changed       []store.RejudgeResult
}

// A rejudgeFailure is one cause, with the submissions that met it.
type rejudgeFailure struct {
	Cause       string
	Submissions []int64
}

func (p rejudgePages) showRejudge(r *request) error {
	id, _ := strconv.ParseInt(r.PathValue("id"), 10, 64) // There is no record 0.
	record, err := p.store.Rejudge(r.Context(), id)
	if err != nil {
		return err
	}
	results, err := p.store.RejudgeResults(r.Context(), id)
	if err != nil {
		return err
	}
	view := rejudgeView{Rejudge: record, Failures: rejudgeFailures(results)}
	for _, student := range rejudgedStudents(results) {
		if !student.Pending && !student.Instructor && !isSameScore(student.Before, student.After) {
			view.Moved = append(view.Moved, student)
		} else if len(student.Changed) > 0 {
			view.Others = append(view.Others, student)
		}
	}
	return r.render(http.StatusOK, "instructor-rejudge.html", "Rejudge of "+record.Problem, view)
}

// rejudgedStudents takes results in which each user's are together.
func rejudgedStudents(results []store.RejudgeResult) (students []rejudgedStudent) {
	policy := gradebook.Policy{BestCounts: true}
	for len(results) > 0 {
		student := rejudgedStudent{User: results[0].User}
		var before, after []gradebook.Attempt
		for ; len(results) > 0 && results[0].User.ID == student.ID; results = results[1:] {
			result := results[0]
			before, after = append(before, gradebook.Attempt{Score: result.Old.Score}), append(after, gradebook.Attempt{Score: result.New.Score})
			student.Pending = student.Pending || result.State == store.RejudgePending
			if result.Old.Verdict != result.New.Verdict || !isSameScore(result.Old.Score, result.New.Score) {
				student.Changed = append(student.Changed, result)
			}
		}
		student.Before, student.After = policy.Standing(before).Mark(), policy.Standing(after).Mark()
		students = append(students, student)
	}
	return students
}

func isSameScore(a, b *float64) bool { return a == b || a != nil && b != nil && *a == *b }

func rejudgeFailures(results []store.RejudgeResult) (failures []rejudgeFailure) {
	places := map[string]int{}
	for _, result := range results {
		if result.State != store.RejudgeFailed {
			continue
		}
		if _, found := places[result.Failure]; !found {
			places[result.Failure], failures = len(failures), append(failures, rejudgeFailure{Cause: result.Failure})
		}
		failure := &failures[places[result.Failure]]
		failure.Submissions = append(failure.Submissions, result.Submission)
	}
	return failures
}
