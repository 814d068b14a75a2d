package compare

import (
	"bytes"
	"errors"
	"io"

	"github.com/sergi/go-diff/diffmatchpatch"
)

const (
	contextLines = 3
	alignedLines = 200 // go-diff is slow, or panics, on much more
	shownRows    = 14
	shownWidth   = 60 // characters of a line
)

// A Side says which text a row is from.
type Side string

// The sides.
const (
	Both     Side = "both"
	Expected Side = "expected"
	Actual   Side = "actual"
)

// A Row is a line of an excerpt, or the part of it that is near the difference.
type Row struct {
	Side Side   `json:"side"`
	Line int    `json:"line"`
	Text string `json:"text"` // raw: escape it before showing it
	// Column is that of Text's first character.
	Column int  `json:"column"`
	Cut    bool `json:"cut,omitempty"` // the line goes on after Text
	// Mark is the column of the first difference, on the rows that hold it.
	Mark int `json:"mark,omitempty"`

	width int
}

// An Excerpt shows the lines around a difference.
type Excerpt struct {
	Rows          []Row `json:"rows"`
	ExpectedLines int   `json:"expected_lines"`
	ActualLines   int   `json:"actual_lines"`
}

// Excerpt reads both texts again, from their start.
func (r Rule) Excerpt(expected, actual io.Reader, d Difference) (Excerpt, error) {
	want, wantLines, wantErr := r.readRows(expected, Expected, d.Expected)
	got, gotLines, gotErr := r.readRows(actual, Actual, d.Actual)
	if err := errors.Join(wantErr, gotErr); err != nil {
		return Excerpt{}, err
	}
	var rows []Row
	for ; len(got) > 0 && got[0].Line < d.Actual.Line; got = got[1:] {
		rows = append(rows, shared(got[0]))
	}
	for len(want) > 0 && want[0].Line < d.Expected.Line {
		want = want[1:]
	}
	switch {
	case r.Mode == Tokens || r.Mode == Floats:
		// Later lines may differ in ways that do not count.
		rows = append(append(rows, want[:min(1, len(want))]...), got[:min(1, len(got))]...)
	case wantLines == gotLines:
		rows = append(rows, pair(want, got)...)
	default:
		rows = append(rows, align(want, got)...)
	}
	return Excerpt{Rows: trim(rows), ExpectedLines: wantLines, ActualLines: gotLines}, nil
}

// SameWidth reports whether the two lines that hold the difference are equally long.
func (e Excerpt) SameWidth() bool {
	var widths []int
	for _, row := range e.Rows {
		if row.Mark > 0 {
			widths = append(widths, row.width)
		}
	}
	return len(widths) == 2 && widths[0] == widths[1]
}

// readRows returns the rows near a position, and the number of lines that count.
func (r Rule) readRows(text io.Reader, side Side, at Position) (rows []Row, lines int, err error) {
	firstColumn := 1
	if at.Column > shownWidth*3/4 {
		firstColumn = at.Column - shownWidth/2
	}
	c := r.newCursor(text)
	for c.peek() != end {
		line := c.at.Line
		row := Row{Side: side, Line: line, Column: firstColumn}
		near := at.Line-contextLines <= line && line < at.Line+alignedLines
		if r.readLine(c, &row, near); row.width > 0 || r.Mode == Exact {
			lines = line
		}
		if line == at.Line {
			row.Mark = at.Column
		}
		if near {
			rows = append(rows, row)
		}
	}
	for len(rows) > 0 && rows[len(rows)-1].Line > lines {
		rows = rows[:len(rows)-1]
	}
	return rows, lines, c.err
}

// readLine passes one line. Unless near, it only notes whether the line is blank.
func (r Rule) readLine(c *cursor, row *Row, near bool) {
	var text []byte
	for ended := false; !ended; {
		window := c.window()
		part, _, found := bytes.Cut(window, []byte{'\n'})
		if !near && len(bytes.TrimLeft(part, whiteSpace)) > 0 {
			row.width = 1
		}
		for i, column := 0, c.at.Column-1; near && i < len(part); i++ {
			if startsCharacter(part[i]) || column == 0 {
				column++
			}
			if r.Mode == Exact || !isWhiteSpace(part[i]) {
				row.width = column
			}
			if row.Column <= column && column < row.Column+shownWidth && len(text) < 4*shownWidth {
				text = append(text, part[i])
			}
		}
		if ended = found || len(window) == 0; found {
			c.advance(len(part) + 1)
		} else {
			c.advance(len(part))
		}
	}
	if row.Cut = row.width >= row.Column+shownWidth; r.Mode != Exact && !row.Cut {
		text = bytes.TrimRight(text, whiteSpace)
	}
	row.Text = string(text)
}

func shared(row Row) Row {
	row.Side = Both
	return row
}

// pair sets line against line. It suits texts of one length, where a search
// for common lines would be misled by lines that recur.
func pair(want, got []Row) []Row {
	var rows []Row
	for i := range min(len(want), len(got)) {
		if want[i].Text == got[i].Text && got[i].Mark == 0 {
			rows = append(rows, shared(got[i]))
		} else {
			rows = append(rows, want[i], got[i])
		}
	}
	return rows
}

// align finds missing and extra lines. It gives go-diff a number for each line,
// since go-diff takes all invalid UTF-8 for one character.
func align(want, got []Row) []Row {
	numbers := map[string]rune{}
	number := func(rows []Row) (runes []rune) {
		for _, row := range rows {
			if _, known := numbers[row.Text]; !known {
				numbers[row.Text] = rune(len(numbers) + 1)
			}
			runes = append(runes, numbers[row.Text])
		}
		return runes
	}
	wantNumbers, gotNumbers := number(want), number(got)
	if len(want) > 0 && len(got) > 0 && wantNumbers[0] == gotNumbers[0] {
		return pair(want, got) // They differ beyond the part that is shown.
	}
	var rows []Row
	for _, edit := range diffmatchpatch.New().DiffMainRunes(wantNumbers, gotNumbers, false) {
		for range edit.Text {
			switch edit.Type {
			case diffmatchpatch.DiffEqual:
				rows, want, got = append(rows, shared(got[0])), want[1:], got[1:]
			case diffmatchpatch.DiffDelete:
				rows, want = append(rows, want[0]), want[1:]
			case diffmatchpatch.DiffInsert:
				rows, got = append(rows, got[0]), got[1:]
			}
		}
	}
	return rows
}

// trim keeps the first stretch of differences, and of a long run of rows from
// one side only the start, so that the other side's rows still show.
func trim(rows []Row) []Row {
	var kept []Row
	run := 0
	for i, row := range rows {
		if run++; i > 0 && row.Side != rows[i-1].Side {
			run = 1
		}
		if row.Side == Both && run > contextLines || len(kept) >= shownRows && row.Side != Actual {
			break
		}
		if run <= 5 {
			kept = append(kept, row)
		}
	}
	return kept
}
