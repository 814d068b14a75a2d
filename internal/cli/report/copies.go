package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/judge/judge/internal/class/copies"
	"github.com/judge/judge/internal/text/escape"
	"github.com/judge/judge/internal/text/units"
)

// Copies sums a comparison up, and leaves the evidence to the page.
func (t Terminal) Copies(r *copies.Result, page string) {
	alike := r.From(copies.Alike)
	compared := units.Count(len(r.Compared), "hand-in") + " compared"
	if r.Earlier > 0 {
		compared += fmt.Sprintf(", with %d earlier", r.Earlier)
	}
	t.line("%s: %s at %.2f or more, in %s", t.paint(bold, compared), units.Count(len(alike), "pair"), copies.Alike, units.Count(len(r.Groups), "group"))
	for _, caution := range r.Cautions() {
		t.prose("", caution)
	}
	if len(alike) > 0 {
		rows := [][]string{{"score", "hand-in", "and", ""}}
		// In a short exercise, the others would fill the table.
		alike = slices.Concat(
			slices.DeleteFunc(slices.Clone(alike), copies.Pair.TooShort),
			slices.DeleteFunc(slices.Clone(alike), func(pair copies.Pair) bool { return !pair.TooShort() }))
		for _, pair := range alike[:min(len(alike), mostListed)] {
			row := []string{fmt.Sprintf("%.2f", pair.Score), pair.A.Label(), pair.B.Label()}
			if pair.TooShort() {
				row = append(row, "too short to tell")
			}
			rows = append(rows, row)
		}
		t.line("")
		t.table(rows)
		if len(alike) > mostListed {
			t.line("… and %d more, in copies.html", len(alike)-mostListed)
		}
	}
	var left []string
	for _, work := range r.NotCompared {
		left = append(left, clip(escape.Line(work.Label())+": "+escape.Prose(work.Trouble), 4*blockWidth))
	}
	t.notesOf("Not compared", left, "copies.html")
	t.notesOf("Warnings", r.Warnings, "copies.html")
	t.heading("Written")
	t.line("  %s  the pairs side by side; not for students", escape.Line(page))
}

// CopiesJSON writes what docs/reference/json.md describes.
func CopiesJSON(out io.Writer, r *copies.Result) error {
	type pair struct {
		A        string  `json:"a"`
		B        string  `json:"b"`
		Score    float64 `json:"score"`
		Earlier  string  `json:"earlier,omitempty"`
		TooShort bool    `json:"too_short,omitempty"`
	}
	type leftOut struct {
		ID      string `json:"id"`
		Reason  string `json:"reason"`
		Earlier string `json:"earlier,omitempty"`
	}
	all := struct {
		Schema      int       `json:"schema"`
		Pairs       []pair    `json:"pairs"`
		TooShort    bool      `json:"too_short,omitempty"`
		NotCompared []leftOut `json:"not_compared,omitempty"`
		Warnings    []string  `json:"warnings,omitempty"`
	}{Schema: 1, Pairs: make([]pair, len(r.Pairs)), TooShort: r.TooShort, Warnings: r.Warnings}
	for i, p := range r.Pairs {
		all.Pairs[i] = pair{p.A.ID, p.B.ID, p.Score, p.B.Earlier, p.TooShort()}
	}
	for _, work := range r.NotCompared {
		all.NotCompared = append(all.NotCompared, leftOut{work.ID, work.Trouble, work.Earlier})
	}
	return JSON(out, all)
}
