package queue

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/course/store"
	"github.com/judge/judge/internal/tools/testenv/database"
	"github.com/judge/judge/runner"
)

// edit returns once the process has read the files.
func (p *process) edit(files map[string]string) {
	p.t.Helper()
	writeFiles(p.t, p.workspace, files)
	p.catalogue.Poll()
	p.catalogue.Poll()
}

// rejudge takes submissions to one problem, and returns the record's id.
func (p *process) rejudge(ids ...int64) int64 {
	p.t.Helper()
	var submissions []store.Submission
	for _, id := range ids {
		submission, err := p.store.Submission(p.t.Context(), id)
		must(p.t, err)
		submissions = append(submissions, submission)
	}
	id, err := p.Rejudge(p.t.Context(), store.Rejudge{Problem: submissions[0].Problem, By: "teacher"}, submissions...)
	must(p.t, err)
	return id
}

func TestAChangedProblemIsJudgedWithoutARestart(t *testing.T) {
	onEach(t, func(t *testing.T, c *course) {
		server := c.server(1)
		alices, bobs := server.submit(c.alice, "tiny", wrong), server.submit(c.bob, "tiny", right)
		c.expect(alices, runner.WrongAnswer)
		c.expect(bobs, runner.Accepted)
		unrelated := server.submit(c.bob, "long", slow)
		c.reaches(unrelated, store.Running)

		server.edit(map[string]string{"problems/tiny/tests/1.ans": "no\n"})
		record := server.rejudge(alices)
		c.expect(alices, runner.Accepted)
		results, err := c.RejudgeResults(t.Context(), record)
		if err != nil || len(results) != 1 || results[0].State != store.Rejudged || *results[0].Old.Score != 0 || *results[0].New.Score != 100 {
			t.Errorf("%+v, %v", results, err)
		}
		stale, err := c.Staleness(t.Context(), server.catalogue.Version)
		if err != nil || len(stale) != 1 || stale["tiny"] != (store.Staleness{Outdated: 1}) {
			t.Errorf("%+v, %v", stale, err)
		}

		server.edit(map[string]string{"problems/tiny/problem.yaml": "checker: {program: check.sh, convention: icpc}\n", "problems/tiny/check.sh": "exit 7\n"})
		record = server.rejudge(alices, bobs)
		for _, id := range []int64{alices, bobs} {
			c.expect(id, runner.Accepted)
			if cause, err := c.RejudgeFailure(t.Context(), id); err != nil || !c.submission(id).RejudgeFailed || !strings.Contains(cause, "check.sh") {
				t.Errorf("the score must stay, flagged: %+v, %q, %v", c.submission(id), cause, err)
			}
		}
		if got, err := c.Rejudge(t.Context(), record); err != nil || got.Failed != 2 || got.Changed+got.Pending != 0 || server.said("could not judge") != 2 {
			t.Errorf("%+v, %v", got, err)
		}

		server.edit(map[string]string{"problems/tiny/check.sh": "exit 43\n"})
		server.rejudge(bobs)
		if c.expect(bobs, runner.WrongAnswer); c.submission(bobs).RejudgeFailed {
			t.Error("the flag outlasts a new result")
		}
		if tasks, err := c.Unfinished(t.Context()); err != nil || len(tasks) == 1 && tasks[0].Ticket != 2 {
			t.Errorf("another problem's judging was interrupted: %+v, %v", tasks, err)
		}
	})
}

func TestAWorkerTakesUpAChangeOnceItHasItToo(t *testing.T) {
	c := newCourse(t, database.Postgres(t))
	server, worker := c.server(0), c.worker(machine{})
	change := map[string]string{
		"problems/tiny/tests/1.ans": "no\n", "problems/new/problem.yaml": "title: New\n", "problems/new/tests/1.in": "\n", "problems/new/tests/1.ans": "ok\n",
	}
	server.edit(change)
	changed, added := server.submit(c.alice, "tiny", wrong), server.submit(c.bob, "new", right)
	c.until("the worker has warned", func() bool { return worker.said("problems=tiny ") == 1 })
	if worker.judged() != "[]" {
		t.Errorf("with its old copy, the worker judged %s", worker.judged())
	}
	worker.edit(change)
	c.expect(changed, runner.Accepted)
	c.expect(added, runner.Accepted)
}

func TestALargeTestIsNeverJudgedWithInMidEdit(t *testing.T) {
	c := newCourse(t, database.SQLite(t))
	large := strings.Repeat("unread\n", 2_500_000)
	server := c.process(machine{Options: Options{Server: true, Workers: 1}, files: map[string]string{"problems/tiny/tests/1.in": large}}).start()
	input := filepath.Join(server.workspace, "problems/tiny/tests/1.in")

	must(t, os.WriteFile(input, []byte("x"+large), 0o644))
	waiting := server.submit(c.alice, "tiny", wrong)
	c.reaches(waiting, store.Running)
	server.edit(map[string]string{"problems/tiny/tests/1.ans": "no\n"})
	c.expect(waiting, runner.Accepted)

	server.edit(map[string]string{"problems/tiny/tests/1.in": "other\n", "problems/tiny/problem.yaml": "title: [\n"})
	if report := c.expect(server.submit(c.alice, "tiny", right), runner.JudgeError); !strings.Contains(report.Error, "has changed on disk") {
		t.Error(report.Error)
	}
	if tries := server.said("could not judge"); tries != 1 {
		t.Errorf("%d tries", tries)
	}
}

func TestARejudgeRunsOnlyWhatChanged(t *testing.T) {
	onEach(t, func(t *testing.T, c *course) {
		server := c.server(1)
		id := server.submit(c.alice, "tiny", "date +%s%N\n") // No two runs print the same.
		outputs := func() (printed []string) {
			for _, test := range c.expect(id, runner.WrongAnswer).Tests {
				printed = append(printed, test.Detail.Output)
			}
			return printed
		}
		first := outputs()
		server.edit(map[string]string{"problems/tiny/tests/2.in": "2\n", "problems/tiny/tests/2.ans": "ok\n"})
		server.rejudge(id)
		second := outputs()
		server.edit(map[string]string{"problems/tiny/problem.yaml": "title: Small\n"})
		server.rejudge(id)
		third := outputs()
		_, err := server.Rejudge(t.Context(), store.Rejudge{Problem: "tiny", EveryTest: true}, c.submission(id))
		must(t, err)
		if again := outputs(); len(second) != 2 || second[0] != first[0] || !slices.Equal(third, second) || again[0] == first[0] || again[1] == second[1] {
			t.Error(first, second, third, again)
		}
	})
}
