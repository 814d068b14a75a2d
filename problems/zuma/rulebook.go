package zuma

import (
	"fmt"

	ref "github.com/judge/judge/reference/zuma"
)

// A rulebook is the game cut into parts, so that a mistake can replace one of
// them while the reference stays free of switches.
type rulebook struct {
	turn         func(rulebook, *board, ref.Shot)
	advance      func(*board)
	lostEarly    func(*board) bool // the check between the advance and the shot
	lost         func(*board) bool // the check after the shot
	landing      func(cell int) int
	match        func(*board, ref.Shot) (run ref.Stretch, clears bool)
	cascade      func(b *board, hole ref.Stretch) (wider ref.Stretch, goesOn bool)
	mostRounds   int
	afterClear   func(b *board, hole ref.Stretch)
	insert       func(*board, ref.Shot)
	sticks       func(b *board, cell int) bool
	stick        func(*board, ref.Shot)
	reportedTurn func(turn, shots int) int
	show         func(*board) string
}

// trueRules agrees with the reference on every input.
func trueRules() rulebook {
	return rulebook{
		turn:         rulebook.advanceThenShoot,
		advance:      (*board).advance,
		lostEarly:    (*board).reachedEnd,
		lost:         (*board).reachedEnd,
		landing:      func(cell int) int { return cell },
		match:        matchRunOf(2),
		cascade:      cascadeFrom(3),
		mostRounds:   ref.MaxLength,
		afterClear:   func(*board, ref.Stretch) {},
		insert:       (*board).insert,
		sticks:       func(b *board, cell int) bool { return b.hasBall(cell-1) || b.hasBall(cell+1) },
		stick:        (*board).place,
		reportedTurn: func(turn, _ int) int { return turn },
		show:         func(b *board) string { return string(b.track[:b.length]) },
	}
}

func (r rulebook) solve(game ref.Game) string {
	b := newBoard(game)
	for i, shot := range game.Shots {
		shot.Cell = r.landing(shot.Cell)
		r.turn(r, b, shot)
		if b.lost {
			return fmt.Sprintf("-1\n%d\n", r.reportedTurn(i+1, len(game.Shots)))
		}
		if b.track.Won() {
			return fmt.Sprintf("0\n%d\n", r.reportedTurn(i+1, len(game.Shots)))
		}
	}
	return fmt.Sprintf("1\n%s\n", r.show(b))
}

func (r rulebook) advanceThenShoot(b *board, shot ref.Shot) {
	r.advance(b)
	if b.lost = r.lostEarly(b); !b.lost {
		r.shoot(b, shot)
		b.lost = r.lost(b)
	}
}

func (r rulebook) shoot(b *board, shot ref.Shot) {
	if !b.hasBall(shot.Cell) {
		if r.sticks(b, shot.Cell) {
			r.stick(b, shot)
		}
	} else if run, clears := r.match(b, shot); clears {
		r.clear(b, run)
	} else {
		r.insert(b, shot)
	}
}

func (r rulebook) clear(b *board, hole ref.Stretch) {
	b.empty(hole)
	for range r.mostRounds {
		wider, goesOn := r.cascade(b, hole)
		if !goesOn {
			break
		}
		hole = wider
		b.empty(hole)
	}
	r.afterClear(b, hole)
}

// matchRunOf clears a run of the shot's colour with at least so many balls.
func matchRunOf(least int) func(*board, ref.Shot) (ref.Stretch, bool) {
	return func(b *board, shot ref.Shot) (ref.Stretch, bool) {
		run := b.run(shot.Cell)
		return run, b.track.At(shot.Cell) == shot.Colour && width(run) >= least
	}
}

// cascadeFrom goes on while both sides match and have at least so many balls.
func cascadeFrom(least int) func(*board, ref.Stretch) (ref.Stretch, bool) {
	return func(b *board, hole ref.Stretch) (ref.Stretch, bool) {
		wider, balls := b.widen(hole)
		return wider, balls >= least && b.track.At(hole.First-1) == b.track.At(hole.Last+1)
	}
}
