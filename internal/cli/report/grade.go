package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class/grade"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/table"
	"github.com/judge/judge/internal/text/escape"
	"github.com/judge/judge/internal/text/units"
)

// A longer list of students is left to the pages.
const mostListed = 20

// Graded sums a class up: the marks, who needs attention, what moved, and where the files are.
func (t Terminal) Graded(s *grade.Summary) {
	book := s.Book
	work := fmt.Sprintf("%d judged now, %d unchanged", s.Judged, s.Kept)
	if s.Unfit > 0 {
		work += fmt.Sprintf(", %d with nothing to judge", s.Unfit)
	}
	t.line("%s: %s (%s); %s", t.paint(bold, escape.Line(book.Problem)), units.Count(s.Total, "student"), book.Layout, work)
	marks, attention := [][]string{{"student", "verdict", "score"}}, []string{}
	var scores []float64
	incomplete := 0
	if book.Assignment != nil {
		marks = [][]string{{"student"}}
		for _, part := range book.Assignment.Parts() {
			marks[0] = append(marks[0], part.Name)
		}
		marks[0] = append(marks[0], "late", "score")
	}
	for i, student := range book.Students {
		if len(book.MissingFiles(i)) > 0 {
			incomplete++
		}
		if student.Status == gradebook.NeedsAttention {
			attention = append(attention, clip(escape.Line(studentLabel(student.ID, student.Name))+": "+escape.Prose(student.Reason), 4*blockWidth))
			continue
		}
		scores = append(scores, *student.Score)
		marks = append(marks, markRow(student))
	}
	if len(scores) > 0 && len(scores) <= mostListed {
		t.line("")
		t.table(marks)
	}
	t.spread(scores, book.MaxScore)
	if incomplete > 0 {
		t.line("%d without a file that the problem asks for, which costs no points", incomplete)
	}
	t.toolchains(book.Toolchains())
	t.notes("Needs attention, and has no mark", attention)
	t.notes("Warnings", book.Warnings)
	t.moved(s.Moved)
	t.heading("Written")
	width := 0
	for _, file := range s.Files {
		width = max(width, cells(escape.Line(file.Path)))
	}
	for _, file := range s.Files {
		t.line("  %s%s", pad(escape.Line(file.Path), width+2), file.About)
	}
	if len(s.Upload) > 0 {
		t.heading("To upload")
	}
	for _, step := range s.Upload {
		t.prose("  ", escape.Line(step))
	}
}

func markRow(student gradebook.Student) []string {
	row := []string{studentLabel(student.ID, student.Name)}
	if student.Parts == nil {
		return append(row, string(student.Verdict), markText(student.Score))
	}
	for _, part := range student.Parts {
		switch {
		case part.Missing:
			row = append(row, "missing")
		case part.Score == nil:
			row = append(row, "-")
		default:
			row = append(row, markText(part.Score))
		}
	}
	late := table.YesNo(student.Late)
	if student.LatePenalty != 0 {
		late = markText(new(-student.LatePenalty))
	}
	return append(row, late, markText(student.Score))
}

func (t Terminal) spread(scores []float64, best float64) {
	if len(scores) == 0 {
		return
	}
	slices.Sort(scores)
	median := (scores[len(scores)/2] + scores[(len(scores)-1)/2]) / 2
	text := fmt.Sprintf("%d graded: median %s, from %s to %s", len(scores), markText(&median), markText(&scores[0]), markText(&scores[len(scores)-1]))
	if best > 0 {
		text += " of " + markText(&best)
	}
	t.line("\n%s", text)
}

func (t Terminal) toolchains(used []gradebook.Toolchain) {
	if len(used) > 0 {
		t.heading("Compilers")
	}
	for _, u := range used {
		t.line("  %s: %s, %d failed to compile", escape.Line(strings.TrimSuffix(u.Language+", with "+u.Version, ", with ")),
			units.Count(u.Students, "student"), u.CompileErrors)
	}
}

func (t Terminal) notes(title string, notes []string) { t.notesOf(title, notes, "index.html") }

// notesOf leaves the rest of a long list to a page.
func (t Terminal) notesOf(title string, notes []string, page string) {
	if len(notes) == 0 {
		return
	}
	t.heading(fmt.Sprintf("%s (%d)", title, len(notes)))
	for _, note := range notes[:min(len(notes), mostListed)] {
		t.line("  %s", escape.Line(note))
	}
	if len(notes) > mostListed {
		t.line("  … and %d more, in %s", len(notes)-mostListed, page)
	}
}

// moved lists all, since the old marks are gone.
func (t Terminal) moved(moves []grade.Move) {
	if len(moves) > 0 {
		t.heading(fmt.Sprintf("Marks that moved (%d)", len(moves)))
	}
	for _, move := range moves {
		now := markText(move.New)
		if move.Departed {
			now = "no longer in the download"
		}
		if move.Parts != "" {
			now += " (" + escape.Line(move.Parts) + ")"
		}
		t.line("  %s: %s → %s", escape.Line(studentLabel(move.ID, move.Name)), markText(move.Old), now)
	}
}

func studentLabel(id, name string) string {
	if name == "" || name == id {
		return id
	}
	return name + " (" + id + ")"
}

func markText(score *float64) string {
	if score == nil {
		return "no mark"
	}
	return escape.Points(*score)
}
