package zuma

import (
	"fmt"
	"strings"

	"github.com/judge/judge/reference/internal/lines"
)

// The bounds of a valid game.
const (
	MaxLength = 1000
	MaxShots  = 1000
	Colours   = "ABCDEF"
)

// Parse reads an input. Its error names the line and the cause.
func Parse(input []byte) (Game, error) {
	in := lines.NewReader(input)
	length, balls, shots, err := parseSizes(in)
	if err != nil {
		return Game{}, err
	}
	game := Game{Length: length}
	if game.Balls, err = parseBalls(in, balls); err != nil {
		return Game{}, err
	}
	for len(game.Shots) < shots {
		line, ok := in.Next()
		if !ok {
			return Game{}, in.Errorf("the input ends after %d of %d shots: add the rest, or lower k", len(game.Shots), shots)
		}
		shot, err := parseShot(in, line, length)
		if err != nil {
			return Game{}, err
		}
		game.Shots = append(game.Shots, shot)
	}
	if line, ok := in.Next(); ok {
		return Game{}, in.Errorf("%s follows the last shot (k is %d): remove it, or raise k", lines.Quote(line), shots)
	}
	return game, nil
}

func parseSizes(in *lines.Reader) (length, balls, shots int, err error) {
	line, _ := in.Next()
	words := strings.Fields(line)
	if len(words) != 3 {
		return 0, 0, 0, in.Errorf(`expected three numbers "h p k" (track length, balls, shots), found %s`, lines.Quote(line))
	}
	if length, err = in.Int(words[0], "the track length h", 2, MaxLength); err != nil {
		return 0, 0, 0, err
	}
	if balls, err = in.Int(words[1], "the number of balls p", 1, length-1); err != nil {
		return 0, 0, 0, err
	}
	shots, err = in.Int(words[2], "the number of shots k", 1, MaxShots)
	return length, balls, shots, err
}

func parseBalls(in *lines.Reader, count int) (string, error) {
	line, _ := in.Next()
	for i, ball := range line {
		if !strings.ContainsRune(Colours, ball) {
			return "", in.Errorf("ball %d is %q: write the balls as capitals from A to F, with nothing between them", i+1, ball)
		}
	}
	if len(line) != count {
		return "", in.Errorf("the line's length is %d, but p is %d: make the two agree", len(line), count)
	}
	return line, nil
}

func parseShot(in *lines.Reader, line string, length int) (Shot, error) {
	words := strings.Fields(line)
	if len(words) != 2 {
		return Shot{}, in.Errorf(`expected a colour and a cell, such as "B 3", found %s`, lines.Quote(line))
	}
	if len(words[0]) != 1 || !strings.Contains(Colours, words[0]) {
		return Shot{}, in.Errorf("the shot's colour must be a capital from A to F, not %s", lines.Quote(words[0]))
	}
	cell, err := in.Int(words[1], "the shot's cell", 1, length)
	return Shot{Colour: words[0][0], Cell: cell}, err
}

// String writes the game as an input in its clean form.
func (g Game) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d %d %d\n%s\n", g.Length, len(g.Balls), len(g.Shots), g.Balls)
	for _, shot := range g.Shots {
		fmt.Fprintf(&text, "%c %d\n", shot.Colour, shot.Cell)
	}
	return text.String()
}
