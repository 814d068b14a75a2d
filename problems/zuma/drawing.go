package zuma

import (
	"fmt"
	"slices"
	"strings"

	ref "github.com/judge/judge/reference/zuma"
)

const (
	windowWidth = 64 // cells; with a label, a row fits a terminal of 80 columns
	roundsDrawn = 6  // a cascade can have hundreds
)

func startTitle(game ref.Game) string {
	return fmt.Sprintf("start: %s on %d cells, %s", counted(len(game.Balls), "ball"), game.Length, counted(len(game.Shots), "shot"))
}

func startPicture(game ref.Game) string {
	d := newDrawing(game.Length, 1)
	d.track("start", game.Start())
	return d.text.String()
}

func (t turn) title() string {
	var title string
	if t.lostByAdvance() {
		title = fmt.Sprintf("t=%d: the advance reaches cell %d before the shot", t.number, len(t.after))
	} else {
		title = fmt.Sprintf("t=%d: shot %c on cell %d %s", t.number, t.shot.Colour, t.shot.Cell, t.effect())
	}
	switch {
	case t.won():
		title += "; the game is won"
	case t.lost():
		title += "; the game is lost"
	}
	if t.ignoresShots() {
		title += fmt.Sprintf(" (%s ignored)", counted(t.shotsLeft, "later shot"))
	}
	return title
}

func (t turn) effect() string {
	switch {
	case t.missed():
		return "misses"
	case t.stuck():
		return "sticks"
	case t.inserted():
		pushed := chainEnd(t.advanced, t.shot.Cell) - t.shot.Cell + 1
		return fmt.Sprintf("is inserted and pushes %s right", counted(pushed, "ball"))
	}
	effect := "clears cells " + span(t.impact.Emptied[0])
	switch {
	case t.cascadedDeeply():
		effect += fmt.Sprintf(", then a cascade of %d rounds clears %s", t.cascadeRounds(), span(t.hole()))
	case t.cascaded():
		effect += ", then a cascade clears " + span(t.hole())
	}
	return effect
}

func (t turn) picture() string {
	focus, pointer := t.shot.Cell, fmt.Sprintf("shot %c", t.shot.Colour)
	if t.lostByAdvance() {
		focus, pointer = len(t.advanced), "the end"
	}
	d := newDrawing(len(t.advanced), focus)
	d.track("advance", t.advanced)
	d.point(pointer, focus)
	switch {
	case t.missed():
		d.track("miss", t.after)
	case t.stuck():
		d.track("stick", t.after)
	case t.inserted():
		d.track("insert", t.after)
	case t.cleared():
		d.rounds(t)
	}
	return d.text.String()
}

// A drawing is labelled rows that all show the same cells.
type drawing struct {
	text   strings.Builder
	window ref.Stretch
}

// newDrawing shows a short track whole, and a long one around the focus.
func newDrawing(length, focus int) *drawing {
	first := max(1, min(focus-windowWidth/2, length-windowWidth+1))
	d := &drawing{window: ref.Stretch{First: first, Last: min(length, first+windowWidth-1)}}
	if length > windowWidth {
		d.row("cells", fmt.Sprintf("%s of %d", span(d.window), length))
	}
	return d
}

func (d *drawing) row(label, content string) {
	fmt.Fprintf(&d.text, "%-8s %s\n", label, content)
}

func (d *drawing) track(label string, track ref.Track) {
	d.row(label, string(track[d.window.First-1:d.window.Last]))
}

func (d *drawing) point(label string, cell int) {
	d.row(label, strings.Repeat(" ", cell-d.window.First)+"^")
}

// rounds draws a clear and its cascade. Of a long one, the middle is left out.
func (d *drawing) rounds(t turn) {
	track := slices.Clone(t.advanced)
	last := t.cascadeRounds()
	for round, hole := range t.impact.Emptied {
		for cell := hole.First; cell <= hole.Last; cell++ {
			track[cell-1] = ref.Empty
		}
		switch {
		case round == 0:
			d.track("clear", track)
		case round < roundsDrawn || round == last:
			d.track("cascade", track)
		case round == roundsDrawn:
			d.row("", fmt.Sprintf("(%s not drawn)", counted(last-roundsDrawn, "round")))
		}
	}
}

func span(s ref.Stretch) string { return fmt.Sprintf("%d-%d", s.First, s.Last) }

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
