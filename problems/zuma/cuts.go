package zuma

import (
	"iter"
	"slices"

	ref "github.com/judge/judge/reference/zuma"
)

// openings yields the game with its last shots left off.
func openings(game ref.Game) iter.Seq[ref.Game] {
	return func(yield func(ref.Game) bool) {
		for shots := range below(1, len(game.Shots)) {
			if !yield(ref.Game{Length: game.Length, Balls: game.Balls, Shots: game.Shots[:shots]}) {
				return
			}
		}
	}
}

// chunksDropped drops halves of the shots and of the balls, then quarters, and
// so on down to single ones.
func chunksDropped(game ref.Game) iter.Seq[ref.Game] {
	return func(yield func(ref.Game) bool) {
		for size := (max(len(game.Shots), len(game.Balls)) + 1) / 2; size > 0; size = nextChunkSize(size) {
			for from, to := range chunks(len(game.Shots), size) {
				if !yieldAll(yield, withoutShots(game, from, to)) {
					return
				}
			}
			for from, to := range chunks(len(game.Balls), size) {
				if !yieldAll(yield, withoutBalls(game, from, to)) {
					return
				}
			}
		}
	}
}

// nextChunkSize skips none of the smallest, which are the lengths of runs.
func nextChunkSize(size int) int {
	if size <= 3 {
		return size - 1
	}
	return max(3, size/2)
}

// chunks yields index ranges of a size, from the end. Among a few items they
// overlap, since it is cheap then to try every position.
func chunks(count, size int) iter.Seq2[int, int] {
	const few = 16
	stride := size
	if count <= few && size <= 3 {
		stride = 1
	}
	return func(yield func(from, to int) bool) {
		for to := count; to > 0 && size < count; to -= stride {
			if !yield(max(0, to-size), to) {
				return
			}
		}
	}
}

// withoutShots drops shots. Later ones then meet balls that have advanced less,
// so one version moves them, and the end of the track, back by as much.
func withoutShots(game ref.Game, from, to int) []ref.Game {
	dropped := to - from
	plain := ref.Game{Length: game.Length, Balls: game.Balls, Shots: slices.Concat(game.Shots[:from], game.Shots[to:])}
	shifted := ref.Game{Length: game.Length - dropped, Balls: game.Balls, Shots: slices.Clone(plain.Shots)}
	for i := from; i < len(shifted.Shots); i++ {
		shifted.Shots[i].Cell -= dropped
	}
	return []ref.Game{shifted, plain, {Length: game.Length, Balls: game.Balls, Shots: shifted.Shots}}
}

// withoutBalls drops balls. One version moves the end of the track, and the
// shots that were aimed beyond those balls, back by as much.
func withoutBalls(game ref.Game, from, to int) []ref.Game {
	dropped := to - from
	plain := ref.Game{Length: game.Length, Balls: game.Balls[:from] + game.Balls[to:], Shots: game.Shots}
	shifted := ref.Game{Length: game.Length - dropped, Balls: plain.Balls, Shots: slices.Clone(game.Shots)}
	for i, shot := range shifted.Shots {
		// By turn i+1 the first dropped ball has advanced to about this cell.
		if cut := from + 1 + i + 1; shot.Cell > cut {
			shifted.Shots[i].Cell = max(cut, shot.Cell-dropped)
		}
	}
	return []ref.Game{shifted, plain}
}

func yieldAll(yield func(ref.Game) bool, games []ref.Game) bool {
	for _, game := range games {
		if !yield(game) {
			return false
		}
	}
	return true
}
