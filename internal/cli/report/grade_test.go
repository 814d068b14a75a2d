package report

import (
	"strings"
	"testing"

	"github.com/judge/judge/internal/class/grade"
	"github.com/judge/judge/internal/class/gradebook"
)

func TestAReasonOfSeveralLinesIsShownOnOne(t *testing.T) {
	student := gradebook.Student{ID: "bob"}
	student.Flag("the checker failed\nTraceback:\n  KeyError \x1b[2J")
	var out strings.Builder
	Terminal{Out: &out}.Graded(&grade.Summary{Book: &gradebook.Book{Students: []gradebook.Student{student}}})
	if want := "\n  bob: the checker failed Traceback: KeyError \\x1b[2J\n"; !strings.Contains(out.String(), want) {
		t.Errorf("no %q in:\n%s", want, &out)
	}
}
