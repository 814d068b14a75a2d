package zuma

import (
	"bytes"

	ref "github.com/judge/judge/reference/zuma"
)

// overhang is the cells that a board has beyond cell h. Under wrong rules a
// ball can stand on cell h, and then move on by an advance and by a shot.
const overhang = 4

// A board is the state of a game that is played by a rulebook.
type board struct {
	track  ref.Track
	length int
	lost   bool
}

func newBoard(game ref.Game) *board {
	return &board{
		track:  append(game.Start(), bytes.Repeat([]byte{ref.Empty}, overhang)...),
		length: game.Length,
	}
}

func (b *board) hasBall(cell int) bool    { return hasBall(b.track, cell) }
func (b *board) run(cell int) ref.Stretch { return runAt(b.track, cell) }
func (b *board) reachedEnd() bool         { return !b.track[b.length-1:].Won() }
func (b *board) passedEnd() bool          { return !b.track[b.length:].Won() }
func (b *board) place(shot ref.Shot)      { b.track[shot.Cell-1] = shot.Colour }
func (b *board) advance()                 { b.track.Advance() }

func (b *board) insert(shot ref.Shot) {
	if b.hasBall(shot.Cell) {
		b.shift(ref.Stretch{First: shot.Cell, Last: chainEnd(b.track, shot.Cell)}, rightwards)
	}
	b.place(shot)
}

// shift moves a stretch by a number of cells, over whatever is there.
func (b *board) shift(cells ref.Stretch, distance int) {
	moved := bytes.Clone(b.track[cells.First-1 : cells.Last])
	b.empty(cells)
	copy(b.track[cells.First-1+distance:], moved)
}

func (b *board) empty(cells ref.Stretch) {
	for cell := cells.First; cell <= cells.Last; cell++ {
		b.track[cell-1] = ref.Empty
	}
}

// widen adds the runs on both sides to a hole, and counts their balls. It adds
// nothing unless both sides have one.
func (b *board) widen(hole ref.Stretch) (wider ref.Stretch, balls int) {
	if !b.hasBall(hole.First-1) || !b.hasBall(hole.Last+1) {
		return hole, 0
	}
	wider = ref.Stretch{First: b.run(hole.First - 1).First, Last: b.run(hole.Last + 1).Last}
	return wider, width(wider) - width(hole)
}

// spread grows a stretch both ways, up to the first cell that does not belong.
func (b *board) spread(cells ref.Stretch, belongs func(content byte) bool) ref.Stretch {
	for cells.First > 1 && belongs(b.track.At(cells.First-1)) {
		cells.First--
	}
	for cells.Last < len(b.track) && belongs(b.track.At(cells.Last+1)) {
		cells.Last++
	}
	return cells
}
