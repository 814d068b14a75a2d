package grade

import (
	"slices"

	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/lms"
)

// A handIn is one attempt of a student's, with the place for its outcome on each problem.
type handIn struct {
	lms.Student
	entries  []*gradebook.Student
	filesSum string
}

func (g *grading) handInsOf(i int) (handIns []handIn) {
	latest, student := g.class.Students[i], &g.book.Students[i]
	if g.book.Assignment == nil {
		return []handIn{{Student: latest, entries: []*gradebook.Student{student}}}
	}
	latest.Late, latest.Submitted = student.Late, student.Submitted // The sheet may know more than the download.
	if latest.HandedInNothing() {
		student.Status = gradebook.Missing
	}
	for _, work := range append(slices.Clone(latest.Earlier), latest) {
		handIns = append(handIns, handIn{Student: work})
	}
	for _, problem := range g.book.Problems {
		attempts := make([]gradebook.Student, len(handIns))
		for k, work := range handIns {
			attempts[k] = gradebook.Student{ID: student.ID, Name: student.Name, Late: work.Late, Submitted: work.Submitted}
			handIns[k].entries = append(handIns[k].entries, &attempts[k])
		}
		problem.Students, problem.Attempts = append(problem.Students, gradebook.Student{}), append(problem.Attempts, attempts)
	}
	return handIns
}

// open yields the entries that have no outcome yet, each with its problem's index.
func (h handIn) open(yield func(int, *gradebook.Student) bool) {
	for j, entry := range h.entries {
		if entry.Status == "" && !yield(j, entry) {
			return
		}
	}
}

func (h handIn) flag(reason string) {
	for _, entry := range h.open {
		entry.Flag(reason)
	}
}

func (h handIn) isOpen() bool {
	return slices.ContainsFunc(h.entries, func(entry *gradebook.Student) bool { return entry.Status == "" })
}

func (h handIn) hasReport() bool {
	return slices.ContainsFunc(h.entries, func(entry *gradebook.Student) bool { return entry.Report != nil })
}

// recordKeys are those of every record that still holds.
func (g *grading) recordKeys() (keys []string) {
	for _, h := range slices.Concat(g.handIns...) {
		for _, entry := range h.entries {
			keys = append(keys, entry.Record)
		}
	}
	return keys
}
