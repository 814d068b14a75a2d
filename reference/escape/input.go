package escape

import (
	"fmt"
	"strings"

	"github.com/judge/judge/reference/internal/lines"
)

// The bounds of a valid game.
const (
	MinSize    = 6
	MaxSize    = 12
	MaxMoves   = 10000
	Directions = "wasd"
)

// Parse reads an input. Its error names the line and the cause.
func Parse(input []byte) (Game, error) {
	in := lines.NewReader(input)
	line, _ := in.Next()
	n, err := in.Int(line, "the size n", MinSize, MaxSize)
	if err != nil {
		return Game{}, err
	}
	game, err := parseMap(in, n)
	if err != nil {
		return Game{}, err
	}
	if game.Moves, err = parseMoves(in); err != nil {
		return Game{}, err
	}
	return game, nil
}

func parseMap(in *lines.Reader, n int) (Game, error) {
	if err := parseEdge(in, "top", n); err != nil {
		return Game{}, err
	}
	var game Game
	players := 0
	for r := range n {
		row, err := parseRow(in, n)
		if err != nil {
			return Game{}, err
		}
		if players += strings.Count(row, string(Hero)); players > 1 {
			return Game{}, in.Errorf("a second player: the map must hold exactly one A")
		}
		if c := strings.IndexByte(row, Hero); c >= 0 {
			game.Start = Cell{r, c}
		}
		game.Rows = append(game.Rows, strings.ReplaceAll(row, string(Hero), string(Floor)))
	}
	if err := parseEdge(in, "bottom", n); err != nil {
		return Game{}, err
	}
	if players == 0 {
		return Game{}, in.Errorf("the map ends without a player: put one A on it")
	}
	return game, nil
}

func parseEdge(in *lines.Reader, which string, n int) error {
	if line, _ := in.Next(); line != strings.Repeat(string(Border), n+2) {
		return in.Errorf("the %s border must be %d stars, since n is %d; found %s", which, n+2, n, lines.Quote(line))
	}
	return nil
}

func parseRow(in *lines.Reader, n int) (string, error) {
	line, ok := in.Next()
	if !ok || line == strings.Repeat(string(Border), n+2) {
		return "", in.Errorf("the map ends early: it needs %d rows between its borders, since n is %d", n, n)
	}
	row, opened := strings.CutPrefix(line, string(Border))
	row, closed := strings.CutSuffix(row, string(Border))
	if !opened || !closed {
		return "", in.Errorf("a row of the map must begin and end with *, found %s", lines.Quote(line))
	}
	for i, cell := range row {
		switch cell {
		case Floor, Wall, Water, Fire, Hero:
		default:
			return "", in.Errorf("column %d holds %q: a cell must be a space, #, @, $ or A", i+2, cell)
		}
	}
	if len(row) != n {
		return "", in.Errorf("the row's width between the stars is %d, but n is %d: make the two agree", len(row), n)
	}
	return row, nil
}

func parseMoves(in *lines.Reader) (string, error) {
	var moves []byte
	for {
		line, ok := in.Next()
		if !ok {
			return string(moves), nil
		}
		if len(line) != 1 || !strings.Contains(Directions, line) {
			return "", in.Errorf("a move must be one of w, a, s, d, alone on its line; found %s", lines.Quote(line))
		}
		if len(moves) == MaxMoves {
			return "", in.Errorf("more than %d moves: remove the rest", MaxMoves)
		}
		moves = append(moves, line[0])
	}
}

// String writes the game as an input in its clean form.
func (g Game) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d\n%s", len(g.Rows), g.Draw(g.Start))
	for _, direction := range []byte(g.Moves) {
		text.Write([]byte{direction, '\n'})
	}
	return text.String()
}
