package zuma

import (
	"bytes"

	ref "github.com/judge/judge/reference/zuma"
)

// This file has the wrong parts that mistakes put into a rulebook.

func (r rulebook) shootThenAdvance(b *board, shot ref.Shot) {
	r.shoot(b, shot)
	r.advance(b)
	b.lost = r.lost(b)
}

func (b *board) advanceAll() { b.shift(occupied(b.track), rightwards) }

// advanceReachedChainToo treats a gap that is about to close as closed.
func (b *board) advanceReachedChainToo() {
	first := occupied(b.track).First
	last := chainEnd(b.track, first)
	if b.hasBall(last + 2) {
		last = chainEnd(b.track, last+2)
	}
	b.shift(ref.Stretch{First: first, Last: last}, rightwards)
}

func (b *board) neverLost() bool { return false }

func (b *board) matchAnyColour(shot ref.Shot) (ref.Stretch, bool) {
	run := b.run(shot.Cell)
	return run, width(run) >= 2
}

func (b *board) matchOnlyNeighbours(shot ref.Shot) (ref.Stretch, bool) {
	run, clears := matchRunOf(2)(b, shot)
	return ref.Stretch{First: max(run.First, shot.Cell-1), Last: min(run.Last, shot.Cell+1)}, clears
}

func (b *board) matchOnlyRightwards(shot ref.Shot) (ref.Stretch, bool) {
	run := ref.Stretch{First: shot.Cell, Last: b.run(shot.Cell).Last}
	return run, b.track.At(shot.Cell) == shot.Colour && width(run) >= 2
}

func (b *board) matchAcrossGaps(shot ref.Shot) (ref.Stretch, bool) {
	if b.track.At(shot.Cell) != shot.Colour {
		return ref.Stretch{}, false
	}
	reach := b.spread(b.run(shot.Cell), func(content byte) bool { return content == shot.Colour || content == ref.Empty })
	cells := b.track[reach.First-1 : reach.Last]
	run := ref.Stretch{
		First: reach.First + bytes.IndexByte(cells, shot.Colour),
		Last:  reach.First + bytes.LastIndexByte(cells, shot.Colour),
	}
	return run, width(run) >= 2
}

func (b *board) matchNearbyRun(shot ref.Shot) (ref.Stretch, bool) {
	for _, cell := range []int{shot.Cell, shot.Cell - 1, shot.Cell + 1} {
		if run, clears := matchRunOf(2)(b, ref.Shot{Colour: shot.Colour, Cell: cell}); clears {
			return run, true
		}
	}
	return ref.Stretch{}, false
}

func (b *board) insertAfterBall(shot ref.Shot) {
	b.insert(ref.Shot{Colour: shot.Colour, Cell: shot.Cell + 1})
}

func (b *board) insertPushingAll(shot ref.Shot) {
	b.shift(ref.Stretch{First: shot.Cell, Last: occupied(b.track).Last}, rightwards)
	b.place(shot)
}

// clearingThree follows a way to put the shot down with the arcade game's rule.
func clearingThree(put func(*board, ref.Shot)) func(*board, ref.Shot) {
	return func(b *board, shot ref.Shot) {
		put(b, shot)
		if run := b.run(shot.Cell); width(run) >= 3 {
			trueRules().clear(b, run)
		}
	}
}

func (b *board) cascadeAnyColours(hole ref.Stretch) (ref.Stretch, bool) {
	wider, balls := b.widen(hole)
	return wider, balls >= 3
}

func (b *board) cascadeAcrossGaps(hole ref.Stretch) (ref.Stretch, bool) {
	return cascadeFrom(3)(b, b.spread(hole, func(content byte) bool { return content == ref.Empty }))
}

func (b *board) cascadeFromOneSide(hole ref.Stretch) (ref.Stretch, bool) {
	if wider, goesOn := cascadeFrom(3)(b, hole); goesOn {
		return wider, true
	}
	wider := hole
	if left := b.run(hole.First - 1); width(left) >= 3 {
		wider.First = left.First
	}
	if right := b.run(hole.Last + 1); width(right) >= 3 {
		wider.Last = right.Last
	}
	return wider, wider != hole
}

func (b *board) rollBack(hole ref.Stretch) {
	if next := hole.Last + 1; b.hasBall(next) {
		b.shift(ref.Stretch{First: next, Last: chainEnd(b.track, next)}, -width(hole))
	}
}

func (b *board) showUpToLastBall() string { return string(b.track[:occupied(b.track).Last]) }
