package escape

import (
	"strings"

	"github.com/judge/judge/reference/escape"
)

// A program is a student's solution in parts, of which a mistake replaces one.
type program struct {
	begin    action
	look     func(r *run) byte // the terrain that the program sees at the target
	loseMove action
	bump     action
	step     action // onto floor, water or fire; what that does comes next
	soak     action
	burn     action
	end      action // the input has run out, and the game is not over
	draw     func(r *run) string
}

type action func(r *run)

// A run is a program in the middle of a game.
type run struct {
	program
	game      escape.Game
	at        escape.Cell
	from      escape.Cell // where the current move began
	target    escape.Cell
	direction byte
	stuck     bool
	over      bool
	output    strings.Builder
}

func correctProgram() program {
	return program{
		begin:    func(*run) {},
		look:     func(r *run) byte { return r.game.Terrain(r.target) },
		loseMove: func(r *run) { r.stuck = false; r.printMap() },
		bump:     (*run).printMap,
		step:     func(r *run) { r.at = r.target },
		soak:     func(r *run) { r.stuck = true; r.printMap() },
		burn:     func(r *run) { r.over = true; r.printGameOver() },
		end:      func(*run) {},
		draw:     func(r *run) string { return r.game.Draw(r.at) },
	}
}

func (p program) output(game escape.Game) string {
	r := &run{program: p, game: game, at: game.Start}
	r.begin(r)
	for _, direction := range []byte(r.game.Moves) {
		r.direction = direction
		if r.playMove(); r.over {
			return r.output.String()
		}
	}
	r.end(r)
	return r.output.String()
}

func (r *run) playMove() {
	r.from, r.target = r.at, r.game.Target(r.at, r.direction)
	terrain := r.look(r)
	switch {
	case r.stuck:
		r.loseMove(r)
	case terrain == escape.Wall:
		r.bump(r)
	case terrain == escape.Water:
		r.step(r)
		r.soak(r)
	case terrain == escape.Fire:
		r.step(r)
		r.burn(r)
	default:
		r.step(r)
		r.printMap()
	}
}

func (r *run) printMap()      { r.output.WriteString(r.draw(r)) }
func (r *run) printGameOver() { r.output.WriteString("Game Over!\n") }

func (r *run) acrossEdge() bool { return acrossEdge(r.from, r.target) }
func (r *run) inWater() bool    { return r.game.Terrain(r.at) == escape.Water }
