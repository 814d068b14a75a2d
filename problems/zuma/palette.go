package zuma

import (
	"bytes"
	"math/rand/v2"
	"slices"

	ref "github.com/judge/judge/reference/zuma"
)

// A palette draws colours, and rows of balls, from the two or more of one game.
type palette struct {
	random  *rand.Rand
	colours []byte
}

func drawPalette(random *rand.Rand, count int) palette {
	colours := []byte(ref.Colours)
	random.Shuffle(len(colours), func(i, j int) { colours[i], colours[j] = colours[j], colours[i] })
	return palette{random, colours[:count]}
}

func (p palette) drawColour() byte { return p.colours[p.random.IntN(len(p.colours))] }

func (p palette) drawColourBut(unwanted byte) byte {
	for {
		if colour := p.drawColour(); colour != unwanted {
			return colour
		}
	}
}

// drawBalls strings plain runs and nests together.
func (p palette) drawBalls(count int) string {
	var balls []byte
	nestOdds := 1 + p.random.IntN(4)
	for len(balls) < count {
		if room := count - len(balls); room >= 4 && p.random.IntN(nestOdds) == 0 {
			balls = append(balls, p.drawNest(max(4+p.random.IntN(room-3), min(room, 8)))...)
		} else {
			balls = append(balls, p.drawRun(p.drawColour())...)
		}
	}
	return string(balls[:count])
}

func (p palette) drawRun(colour byte) []byte {
	lengths := [...]int{1, 1, 1, 2, 2, 2, 3, 4}
	return bytes.Repeat([]byte{colour}, lengths[p.random.IntN(len(lengths))])
}

// drawNest wraps a run in layers of matching colours, up to about a number of
// balls. Clearing the core sets off a cascade, unless a layer is too thin
// or the core is in two parts.
func (p palette) drawNest(balls int) []byte {
	nest := bytes.Repeat([]byte{p.drawColour()}, 2+p.random.IntN(4)/3)
	if p.random.IntN(4) == 0 {
		// With two runs in the core, a gap comes to lie between the matching layers.
		nest = append(nest, bytes.Repeat([]byte{p.drawColourBut(nest[0])}, 2)...)
	}
	for len(nest)+2 <= balls {
		colour := p.drawColourBut(nest[0])
		layers := [...][2]int{{1, 2}, {2, 1}, {1, 2}, {2, 1}, {1, 2}, {2, 1}, {2, 2}, {1, 3}, {3, 1}, {1, 1}}
		sides := layers[p.random.IntN(len(layers))]
		nest = slices.Concat(bytes.Repeat([]byte{colour}, sides[0]), nest, bytes.Repeat([]byte{colour}, sides[1]))
		if p.random.IntN(6) == 0 {
			break
		}
	}
	return nest
}
