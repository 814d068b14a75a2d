package grade

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/table"
	"github.com/judge/judge/internal/fingerprint"
	"github.com/judge/judge/internal/text/units"
)

const (
	editedPrefix = "edited-"
	writtenFile  = stateDir + "/written-" // and a file's name: its fingerprint
)

// keepEdited saves a copy of each sheet that was changed by hand, and is about to be written anew.
func (g *grading) keepEdited(filled []output) error {
	f := g.folder
	for _, o := range append([]output{{Output{Path: gradesFile}, g.book.WriteCSV}}, filled...) {
		old, err := os.ReadFile(f.path(o.Path))
		var next bytes.Buffer
		if err != nil || o.fill(&next) != nil || bytes.Equal(old, next.Bytes()) || !f.wasEdited(o.Path, old) {
			continue
		}
		name := editedPrefix + o.Path
		for n := 2; f.has(name); n++ {
			name = fmt.Sprint(editedPrefix, n, "-", o.Path)
		}
		if err := f.write(name, old); err != nil {
			return err
		}
		g.book.Warnings = slices.Insert(g.book.Warnings, 0, f.path(o.Path)+" was edited by hand, but every run writes it anew; your version is kept as "+name)
	}
	return nil
}

func (f *folder) noteWritten(filled []output) error {
	for _, o := range filled {
		var content bytes.Buffer
		if err := o.fill(&content); err != nil {
			return err
		}
		if err := f.noteWrittenFile(o.Path, content.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

func (f *folder) noteWrittenFile(name string, content []byte) error {
	return f.write(writtenFile+name, []byte(fingerprint.Texts(string(content))))
}

// wasEdited holds grades.csv against results.json, so that merely saving it again is no edit.
func (f *folder) wasEdited(name string, content []byte) bool {
	if name != gradesFile {
		written, err := os.ReadFile(f.path(writtenFile + name))
		return err == nil && string(written) != fingerprint.Texts(string(content))
	}
	t, err := table.Parse(name, content, "")
	if err != nil || len(t.Rows) == 0 || len(f.previous) == 0 {
		return err != nil
	}
	byID := map[string]mark{}
	for _, m := range f.previous {
		byID[table.Escape(m.ID)] = m
	}
	header := t.Rows[0]
	for i, row := range t.Rows[1:] {
		cell := func(title string) string { return row.Cell(header.Column(title)) }
		m, found := byID[cell("id")]
		if !found && i < len(f.previous) { // A spreadsheet may have rewritten the id.
			m = f.previous[i]
		}
		if !row.Blank() && !m.isIn(cell) {
			return true
		}
	}
	return false
}

func (m mark) isIn(cell func(title string) string) bool {
	numbers := map[string]*float64{"score": m.Score, "raw_score": m.Raw, "manual_score": m.Manual, "late_penalty": &m.Penalty, "adjustment": &m.Adjustment}
	for _, part := range m.Parts {
		numbers[gradebook.PartColumn(part.Name)] = part.Score
	}
	for title, want := range numbers {
		got, isNumber := units.ParseNumber(cell(title))
		if want == nil && cell(title) != "" || want != nil && (!isNumber || got != units.RoundPoints(*want)) {
			return false
		}
	}
	return asciiWords(cell("comment")) == asciiWords(table.EscapeProse(m.Comment))
}

// asciiWords is what is left of a text in any encoding.
func asciiWords(text string) string {
	return strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return -1
	}, text)
}
