package zuma

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	ref "github.com/judge/judge/reference/zuma"
)

// endgames yields games that start where this one stands after some turns: the
// early shots are folded into the starting position.
func endgames(game ref.Game) iter.Seq[ref.Game] {
	return func(yield func(ref.Game) bool) {
		played := slices.Collect(turns(game))
		for kept := range below(1, len(played)) {
			rest := played[len(played)-kept:]
			if !yield(restart(rest, ref.Stretch{})) {
				return
			}
			for _, gap := range gapsNear(rest[0].before, rest[kept-1].shot.Cell) {
				if !yield(restart(rest, gap)) {
					return
				}
			}
		}
	}
}

// gapsNear returns the gaps between chains that are nearest to a cell, one on each side.
func gapsNear(track ref.Track, cell int) []ref.Stretch {
	var near []ref.Stretch
	balls := occupied(track)
	for end := chainEnd(track, balls.First); end < balls.Last; {
		gap := ref.Stretch{First: end + 1, Last: end + occupied(track[end:]).First - 1}
		if gap.First >= cell {
			return append(near, gap)
		}
		near = []ref.Stretch{gap}
		end = chainEnd(track, gap.Last+1)
	}
	return near
}

// restart makes a game of some last turns. A start has no gaps, so they are
// squeezed out, but for keptGap, if it has cells: that is filled with a run,
// which an added first shot clears.
func restart(rest []turn, keptGap ref.Stretch) ref.Game {
	track := slices.Clone(rest[0].before)
	for cell := max(1, keptGap.First); cell <= keptGap.Last; cell++ {
		track[cell-1] = colourBut(track.At(keptGap.First-1), track.At(keptGap.Last+1))
	}
	game := ref.Game{Balls: string(bytes.ReplaceAll(track, []byte{ref.Empty}, nil))}
	if keptGap.First > 0 {
		filler := track.At(keptGap.First)
		ballsBefore := countBalls(track[:keptGap.First-1])
		// A run needs two balls; the wider gap is then often narrowed by the next advance.
		extra := strings.Repeat(string(filler), max(0, 2-width(keptGap)))
		game.Balls = game.Balls[:ballsBefore] + extra + game.Balls[ballsBefore:]
		game.Shots = []ref.Shot{{Colour: filler, Cell: ballsBefore + 2}}
	}
	room := len(track) - occupied(track).Last
	game.Length = len(game.Balls) + len(game.Shots) + room
	return withShotsOf(rest, game)
}

// withShotsOf plays a game on, with the shots of other turns aimed anew.
func withShotsOf(rest []turn, game ref.Game) ref.Game {
	track := game.Start()
	for t := range turns(game) {
		track = t.after
	}
	for _, original := range rest {
		shot := original.shot
		if !track.Lost() && !track.Won() {
			track.Advance()
			shot.Cell = min(game.Length, max(1, sameSpot(original.advanced, shot.Cell, track)))
			track = land(shot, track).after
		}
		game.Shots = append(game.Shots, shot)
	}
	if last := rest[len(rest)-1]; last.shotsLeft > 0 {
		game.Shots = append(game.Shots, last.shot) // It stands for all that the game's end cut off.
	}
	return game
}

// sameSpot finds the cell of track that corresponds to a cell of original: as
// far from the ball that is as many balls along as the one nearest to that cell.
func sameSpot(original ref.Track, cell int, track ref.Track) int {
	nearest := cell
	for distance := 1; !hasBall(original, nearest); distance++ {
		if nearest = cell - distance; !hasBall(original, nearest) {
			nearest = cell + distance
		}
	}
	twin := 0
	for ordinal := countBalls(original[:nearest]); ordinal > 0 && twin < len(track); {
		if twin++; hasBall(track, twin) {
			ordinal--
		}
	}
	return twin + cell - nearest
}

func countBalls(track ref.Track) int { return len(track) - bytes.Count(track, []byte{ref.Empty}) }

// colourBut returns the first colour that is neither of two.
func colourBut(one, other byte) byte {
	colour := ref.Colours[0]
	for colour == one || colour == other {
		colour++
	}
	return colour
}
