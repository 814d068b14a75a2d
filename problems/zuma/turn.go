package zuma

import (
	"bytes"
	"iter"
	"slices"

	ref "github.com/judge/judge/reference/zuma"
)

// A turn records one time unit as the reference played it.
type turn struct {
	number    int
	shot      ref.Shot
	shotsLeft int
	before    ref.Track
	advanced  ref.Track  // after the advance
	after     ref.Track  // after the shot
	impact    ref.Impact // zero if the advance lost the game
}

// turns plays a game until it is decided or out of shots.
func turns(game ref.Game) iter.Seq[turn] {
	return func(yield func(turn) bool) {
		track := game.Start()
		for i, shot := range game.Shots {
			t := land(shot, advanced(track))
			t.number, t.shotsLeft, t.before = i+1, len(game.Shots)-i-1, track
			if !yield(t) || t.endsGame() {
				return
			}
			track = t.after
		}
	}
}

// advanced returns a copy of a track on which the leftmost chain has moved.
func advanced(track ref.Track) ref.Track {
	moved := slices.Clone(track)
	moved.Advance()
	return moved
}

// land finishes a turn whose advance is done, and leaves that track as it is.
func land(shot ref.Shot, track ref.Track) turn {
	t := turn{shot: shot, advanced: track, after: slices.Clone(track)}
	if !track.Lost() {
		t.impact = t.after.Shoot(shot)
	}
	return t
}

func (t turn) won() bool      { return t.after.Won() }
func (t turn) lost() bool     { return t.after.Lost() }
func (t turn) endsGame() bool { return t.won() || t.lost() }

func (t turn) missed() bool   { return t.impact.Effect == ref.Missed }
func (t turn) stuck() bool    { return t.impact.Effect == ref.Stuck }
func (t turn) inserted() bool { return t.impact.Effect == ref.Inserted }
func (t turn) cleared() bool  { return t.impact.Effect == ref.Cleared }

// cascadeRounds does not count the clear that set the cascade off.
func (t turn) cascadeRounds() int { return max(0, len(t.impact.Emptied)-1) }

// hole is the stretch that a clear and its whole cascade emptied.
func (t turn) hole() ref.Stretch { return t.impact.Emptied[t.cascadeRounds()] }

// The directions along the track.
const (
	leftwards  = -1
	rightwards = +1
)

func hasBall(track ref.Track, cell int) bool { return track.At(cell) != ref.Empty }

// countAlike counts the balls of one colour in a row, from a cell on.
func countAlike(track ref.Track, colour byte, cell, direction int) int {
	count := 0
	for colour != ref.Empty && track.At(cell+count*direction) == colour {
		count++
	}
	return count
}

// runAt returns the run of the ball on a cell.
func runAt(track ref.Track, cell int) ref.Stretch {
	colour := track.At(cell)
	return ref.Stretch{
		First: cell - countAlike(track, colour, cell-1, leftwards),
		Last:  cell + countAlike(track, colour, cell+1, rightwards),
	}
}

// occupied reaches from the first ball to the last. It has no cells if there is none.
func occupied(track ref.Track) ref.Stretch {
	const empty = string(ref.Empty)
	return ref.Stretch{
		First: len(track) - len(bytes.TrimLeft(track, empty)) + 1,
		Last:  len(bytes.TrimRight(track, empty)),
	}
}

// chainEnd returns the last cell of the chain that contains a ball.
func chainEnd(track ref.Track, cell int) int {
	for hasBall(track, cell+1) {
		cell++
	}
	return cell
}

func countChains(track ref.Track) int {
	chains := 0
	for cell := 1; cell <= len(track); cell++ {
		if hasBall(track, cell) && !hasBall(track, cell-1) {
			chains++
		}
	}
	return chains
}

func width(s ref.Stretch) int { return s.Last - s.First + 1 }
