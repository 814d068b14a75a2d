package zuma

import (
	"slices"

	ref "github.com/judge/judge/reference/zuma"
)

// A player aims at a track that has just advanced, and so has a ball.
type player struct {
	palette
	track ref.Track
}

// A tactic aims a shot. One that finds no target falls back on a plainer one.
type tactic func(player) ref.Shot

func mixedTactics() []tactic {
	return []tactic{
		player.startCascade, player.startCascade, player.clearRun, player.widenGap,
		player.hitBall, player.hitBall, player.pairUp, player.hitBesideRun,
		player.stick, player.stick, player.missNarrowly, player.atEdge, player.anywhere,
	}
}

func winningTactics() []tactic { return []tactic{player.startCascade} }

// gapTactics break the chain up, and then act where the pieces end.
func gapTactics() []tactic {
	return []tactic{
		player.splitChain, player.splitChain, player.widenGap, player.widenGap, player.widenGap,
		player.hitBesideGap, player.hitBesideGap, player.hitBall, player.stick, player.missNarrowly,
	}
}

// lastingTactics feed the rear, since only that makes up for the advance.
func lastingTactics() []tactic {
	return []tactic{
		player.extendRear, player.extendRear, player.extendRear, player.extendRear, player.extendRear,
		player.extendRear, player.trimFront, player.trimFront, player.splitChain, player.atRandom,
	}
}

// takeTurn tries tactics until one makes a turn that the plan does not avoid.
func (p player) takeTurn(game plan) turn {
	if p.track.Lost() && p.random.IntN(2) == 0 {
		return land(p.trimFront(), p.track) // A rescue that comes too late.
	}
	const attempts = 20
	var t turn
	for range attempts {
		aim := game.tactics[p.random.IntN(len(game.tactics))]
		t = land(aim(p), p.track)
		if !slices.ContainsFunc(game.avoid, func(avoided func(turn) bool) bool { return avoided(t) }) {
			break
		}
	}
	return t
}

// find returns a suitable cell among the balls or near them, searching from a random one.
func (p player) find(suits func(cell int) bool) (int, bool) {
	balls := occupied(p.track)
	first, last := max(1, balls.First-2), min(len(p.track), balls.Last+2)
	cell := first + p.random.IntN(last-first+1)
	for range last - first + 1 {
		if suits(cell) {
			return cell, true
		}
		if cell++; cell > last {
			cell = first
		}
	}
	return 0, false
}

// matchOr shoots a suitable ball with its own colour.
func (p player) matchOr(fallback tactic, suits func(cell int) bool) ref.Shot {
	cell, found := p.find(func(cell int) bool { return p.hasBall(cell) && suits(cell) })
	if !found {
		return fallback(p)
	}
	run := runAt(p.track, cell)
	return ref.Shot{Colour: p.track.At(cell), Cell: run.First + p.random.IntN(width(run))}
}

// shootOr shoots at a suitable cell, often with the colour of a ball next to it.
func (p player) shootOr(fallback tactic, suits func(cell int) bool) ref.Shot {
	cell, found := p.find(suits)
	if !found {
		return fallback(p)
	}
	colour := p.track.At(cell - 1 + 2*p.random.IntN(2))
	if colour == ref.Empty || p.random.IntN(2) == 0 {
		colour = p.drawColour()
	}
	return ref.Shot{Colour: colour, Cell: cell}
}

func (p player) hasBall(cell int) bool { return hasBall(p.track, cell) }

func (p player) nearBall(cell, distance int) bool {
	return p.hasBall(cell-distance) || p.hasBall(cell+distance)
}

// startsRun holds for the first ball of a run that can be cleared.
func (p player) startsRun(cell int) bool {
	return p.hasBall(cell) && p.track.At(cell-1) != p.track.At(cell) && p.track.At(cell+1) == p.track.At(cell)
}

func (p player) startCascade() ref.Shot {
	return p.matchOr(player.clearRun, func(cell int) bool {
		return p.startsRun(cell) && p.hasBall(cell-1) && p.track.At(cell-1) == p.track.At(runAt(p.track, cell).Last+1)
	})
}

func (p player) splitChain() ref.Shot {
	return p.matchOr(player.hitBesideGap, func(cell int) bool {
		return p.startsRun(cell) && p.hasBall(cell-1) && p.hasBall(runAt(p.track, cell).Last+1)
	})
}

func (p player) clearRun() ref.Shot { return p.matchOr(player.pairUp, p.startsRun) }

func (p player) pairUp() ref.Shot {
	return p.matchOr(player.hitBall, func(cell int) bool { return width(runAt(p.track, cell)) == 1 })
}

// bordersGap holds for a ball that faces another chain across empty cells.
func (p player) bordersGap(cell int, balls ref.Stretch) bool {
	return cell > balls.First && !p.hasBall(cell-1) || cell < balls.Last && !p.hasBall(cell+1)
}

func (p player) hitBesideGap() ref.Shot {
	balls := occupied(p.track)
	return p.matchOr(player.clearRun, func(cell int) bool { return p.bordersGap(cell, balls) })
}

func (p player) widenGap() ref.Shot {
	balls := occupied(p.track)
	return p.matchOr(player.splitChain, func(cell int) bool {
		return p.bordersGap(cell, balls) && width(runAt(p.track, cell)) >= 2
	})
}

func (p player) hitBall() ref.Shot { return p.shootOr(player.anywhere, p.hasBall) }

func (p player) hitBesideRun() ref.Shot {
	return p.shootOr(player.hitBall, func(cell int) bool {
		return p.hasBall(cell) && (p.startsRun(cell+1) || p.startsRun(cell-2))
	})
}

func (p player) stick() ref.Shot {
	return p.shootOr(player.anywhere, func(cell int) bool { return !p.hasBall(cell) && p.nearBall(cell, 1) })
}

func (p player) missNarrowly() ref.Shot {
	return p.shootOr(player.anywhere, func(cell int) bool {
		return !p.hasBall(cell) && !p.nearBall(cell, 1) && p.nearBall(cell, 2)
	})
}

// extendRear sticks a ball behind the first one, mostly to lengthen its run.
func (p player) extendRear() ref.Shot {
	rear := occupied(p.track).First
	shot := ref.Shot{Colour: p.track.At(rear), Cell: rear - 1}
	if p.random.IntN(4) == 0 {
		shot.Colour = p.drawColour()
	}
	return shot
}

func (p player) trimFront() ref.Shot {
	front := occupied(p.track).Last
	return ref.Shot{Colour: p.track.At(front), Cell: front}
}

func (p player) atEdge() ref.Shot {
	cells := [...]int{1, len(p.track) - 1, len(p.track), len(p.track)}
	return ref.Shot{Colour: p.drawColour(), Cell: cells[p.random.IntN(len(cells))]}
}

func (p player) anywhere() ref.Shot {
	return ref.Shot{Colour: p.drawColour(), Cell: 1 + p.random.IntN(len(p.track))}
}

func (p player) atRandom() ref.Shot {
	tactics := mixedTactics()
	return tactics[p.random.IntN(len(tactics))](p)
}
