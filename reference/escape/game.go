// Package escape is the reference solver of Escape From the Hell: a player
// walks a wrapping map of walls, water and fire. The rules are in
// problems/escape/statement.md.
package escape

import "strings"

// The characters of a map.
const (
	Floor  = ' '
	Wall   = '#'
	Water  = '@'
	Fire   = '$'
	Border = '*'
	Hero   = 'A'
)

// A Game is one input.
type Game struct {
	Rows  []string // the n×n terrain, without border or player
	Start Cell
	Moves string // each of 'w', 'a', 's', 'd'
}

// A Cell is a place inside the border, counted from 0 at the top left.
type Cell struct{ Row, Column int }

// A Player is all that changes during a game.
type Player struct {
	At    Cell
	Stuck bool
	Dead  bool
}

// Terrain returns what is on a cell.
func (g Game) Terrain(c Cell) byte { return g.Rows[c.Row][c.Column] }

// Target is the next cell in a direction, re-entering on the opposite side.
func (g Game) Target(from Cell, direction byte) Cell {
	n := len(g.Rows)
	switch direction {
	case 'w':
		from.Row--
	case 'a':
		from.Column--
	case 's':
		from.Row++
	case 'd':
		from.Column++
	}
	return Cell{(from.Row + n) % n, (from.Column + n) % n}
}

// Move returns a living player's state after one move.
func (g Game) Move(p Player, direction byte) Player {
	if p.Stuck {
		return Player{At: p.At}
	}
	target := g.Target(p.At, direction)
	terrain := g.Terrain(target)
	if terrain == Wall {
		return p
	}
	return Player{At: target, Stuck: terrain == Water, Dead: terrain == Fire}
}

// Draw returns the whole map, with the player over whatever is on their cell.
func (g Game) Draw(player Cell) string {
	edge := strings.Repeat(string(Border), len(g.Rows)+2) + "\n"
	picture := append(make([]byte, 0, len(edge)*len(edge)), edge...)
	for _, row := range g.Rows {
		picture = append(picture, Border)
		picture = append(picture, row...)
		picture = append(picture, Border, '\n')
	}
	picture[(player.Row+1)*len(edge)+player.Column+1] = Hero
	return string(append(picture, edge...))
}

// Solve plays a valid game and returns the expected output.
func (g Game) Solve() string {
	var output strings.Builder
	player := Player{At: g.Start}
	for _, direction := range []byte(g.Moves) {
		player = g.Move(player, direction)
		if player.Dead {
			output.WriteString("Game Over!\n")
			break
		}
		output.WriteString(g.Draw(player.At))
	}
	return output.String()
}
