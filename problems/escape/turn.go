package escape

import (
	"slices"

	"github.com/judge/judge/reference/escape"
)

// A situation is all that can matter to the outcome of a move.
type situation struct {
	standsOn   byte
	aimsAt     byte
	direction  byte
	acrossEdge bool
	stuck      bool
}

// A turn is one move as the reference plays it.
type turn struct {
	situation
	target escape.Cell
	after  escape.Player
}

// playTurns returns a turn for each move up to and including a fatal one.
func playTurns(game escape.Game) []turn {
	turns := make([]turn, 0, len(game.Moves))
	player := escape.Player{At: game.Start}
	for _, direction := range []byte(game.Moves) {
		if player.Dead {
			break
		}
		target := game.Target(player.At, direction)
		before := situation{
			standsOn:   game.Terrain(player.At),
			aimsAt:     game.Terrain(target),
			direction:  direction,
			acrossEdge: acrossEdge(player.At, target),
			stuck:      player.Stuck,
		}
		player = game.Move(player, direction)
		turns = append(turns, turn{before, target, player})
	}
	return turns
}

// acrossEdge reports whether two neighbours lie on opposite sides of the map.
func acrossEdge(from, to escape.Cell) bool {
	distance := to.Row - from.Row + to.Column - from.Column
	return distance < -1 || distance > 1
}

func directionName(direction byte) string {
	return map[byte]string{'w': "up", 'a': "left", 's': "down", 'd': "right"}[direction]
}

// withTerrain returns a copy of the game in which one cell is changed.
func withTerrain(game escape.Game, cell escape.Cell, terrain byte) escape.Game {
	row := []byte(game.Rows[cell.Row])
	row[cell.Column] = terrain
	game.Rows = slices.Clone(game.Rows)
	game.Rows[cell.Row] = string(row)
	return game
}

// mapTerrain returns a copy of the game in which choose has set every cell, row by row.
func mapTerrain(game escape.Game, choose func(escape.Cell) byte) escape.Game {
	rows := make([]string, len(game.Rows))
	row := make([]byte, len(rows))
	for r := range rows {
		for c := range row {
			row[c] = choose(escape.Cell{Row: r, Column: c})
		}
		rows[r] = string(row)
	}
	game.Rows = rows
	return game
}
