package store_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/course/store"
	"github.com/judge/judge/internal/tools/testenv/database"
	"github.com/judge/judge/runner"
)

func styleEdit(old, now string) store.MarkEdit {
	return store.MarkEdit{MarkField: store.MarkField{Kind: store.Points, Name: "style"}, Old: old, New: now}
}

func TestMarkEditsAreRecordedOrRefusedWhole(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		ctx, of := t.Context(), store.StudentAssignment{UserID: addUser(t, s, "ada").ID, Assignment: "hw1"}
		penalty := store.MarkEdit{MarkField: store.MarkField{Kind: store.Penalty}, New: "5%/day"}
		check(t, s.EditMarks(ctx, of, "grace", "first", styleEdit("", "7")))
		check(t, s.EditMarks(ctx, of, "grace", "a second click", styleEdit("", "7")))
		wantError(t, "a stale edit", s.EditMarks(ctx, of, "alan", "stale", penalty, styleEdit("", "8")), store.ErrMarkChanged)
		if got := must(s.Markings(ctx, 0))(t)[of]; got.Penalty != nil || got.Points["style"] != 7 {
			t.Errorf("after a refusal: %+v", got)
		}
		check(t, s.EditMarks(ctx, of, "alan", "appeal", penalty, styleEdit("7", "")))
		if got := must(s.Markings(ctx, of.UserID))(t)[of]; got.Penalty.String() != "5%/day" || len(got.Points) > 0 {
			t.Errorf("after the appeal: %+v", got)
		}
		var history []string
		for _, c := range must(s.MarkChanges(ctx, of))(t) {
			history = append(history, fmt.Sprintf("%s %s>%s %s %s %t", c.Kind, c.Old, c.New, c.By, c.Reason, c.When.IsZero()))
		}
		if want := []string{"points 7> alan appeal false", "penalty >5%/day alan appeal false", "points >7 grace first false"}; !slices.Equal(history, want) {
			t.Errorf("history: %q", history)
		}

		var marking sync.WaitGroup
		errs := make([]error, 6)
		for i := range errs {
			marking.Go(func() { errs[i] = s.EditMarks(ctx, of, "grace", "at once", styleEdit("", fmt.Sprint(i))) })
		}
		marking.Wait()
		if saved := slices.DeleteFunc(errs, func(err error) bool { return errors.Is(err, store.ErrMarkChanged) }); len(saved) != 1 || saved[0] != nil {
			t.Errorf("of edits at once, one must win: %v", saved)
		}
		check(t, s.DeleteUser(ctx, of.UserID, must(s.WorkOf(ctx, of.UserID))(t)))
		if left := must(s.Markings(ctx, 0))(t); len(left)+len(must(s.MarkChanges(ctx, of))(t)) > 0 {
			t.Errorf("a deleted user keeps %v", slices.Collect(maps.Keys(left)))
		}
	})
}

func TestCompleteWorkCountsBeforeEqualIncompleteWork(t *testing.T) {
	database.Each(t, func(t *testing.T, location store.Location) {
		s := database.Open(t, location)
		ada := addUser(t, s, "ada")
		complete := submit(t, s, ada, "sum", &runner.Report{Verdict: runner.Accepted, Score: new(100.0), Error: `,"missing":[`})
		pasted := submit(t, s, ada, "sum", &runner.Report{Verdict: runner.Accepted, Score: new(100.0), Missing: []string{"a report"}})
		verify := func(when string) {
			counted := must(s.Standings(t.Context(), "sum", "", gradebook.Policy{BestCounts: true}))(t)[ada.ID].Counted.ID
			if counted != complete || !must(s.Submission(t.Context(), pasted))(t).Incomplete {
				t.Errorf("%s: submission %d counts", when, counted)
			}
		}
		verify("as judged")

		for _, statement := range []string{
			`DROP INDEX submissions_for_marks`, `ALTER TABLE submissions DROP COLUMN incomplete`, `ALTER TABLE submissions DROP COLUMN split_among`,
			`DROP TABLE marks`, `DROP TABLE mark_changes`, `ALTER TABLE reports DROP COLUMN kept`, `DELETE FROM judge_migration WHERE version_id >= 4`,
		} {
			execute(t, s, statement)
		}
		s = database.Open(t, location)
		verify("after an upgrade")
	})
}
