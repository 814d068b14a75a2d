package zuma

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	ref "github.com/judge/judge/reference/zuma"
)

type shrinker struct{}

func (shrinker) Prefix(input []byte, step int) ([]byte, error) {
	game, err := ref.Parse(input)
	if err != nil {
		return nil, err
	}
	if step < 1 || step > len(game.Shots) {
		return nil, fmt.Errorf("the step must be from 1 to %d, not %d", len(game.Shots), step)
	}
	game.Shots = game.Shots[:step]
	return []byte(game.String()), nil
}

// Simpler yields nothing for an invalid input.
func (shrinker) Simpler(input []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		game, err := ref.Parse(input)
		if err != nil {
			return
		}
		seen := map[string]bool{} // Each candidate costs the caller a process.
		for edited := range edits(game) {
			candidate, valid := fit(edited)
			if !valid || compareComplexity(candidate, game) >= 0 {
				continue
			}
			text := candidate.String()
			if !seen[text] && !yield([]byte(text)) {
				return
			}
			seen[text] = true
		}
	}
}

// edits yields changed games, the boldest first; not all are valid or simpler.
// A fault mostly shows in one turn, so it first closes in on that from both ends.
func edits(game ref.Game) iter.Seq[ref.Game] {
	kinds := []iter.Seq[ref.Game]{
		openings(game), endgames(game), chunksDropped(game),
		shorterTracks(game), lowerCells(game), plainerColours(game),
	}
	return func(yield func(ref.Game) bool) {
		for _, kind := range kinds {
			for edited := range kind {
				if !yield(edited) {
					return
				}
			}
		}
	}
}

// fit moves shots that an edit left off the track back onto it.
func fit(game ref.Game) (fitted ref.Game, valid bool) {
	game.Length = min(ref.MaxLength, max(game.Length, len(game.Balls)+1))
	game.Shots = slices.Clone(game.Shots)
	for i, shot := range game.Shots {
		game.Shots[i].Cell = min(game.Length, max(1, shot.Cell))
	}
	return game, len(game.Shots) > 0 && len(game.Balls) > 0 && len(game.Balls) < game.Length
}

// compareComplexity is the order that every shrinking step descends.
func compareComplexity(a, b ref.Game) int {
	return cmp.Or(
		cmp.Compare(len(a.Shots), len(b.Shots)),
		cmp.Compare(len(a.Balls), len(b.Balls)),
		cmp.Compare(a.Length, b.Length),
		slices.CompareFunc(a.Shots, b.Shots, func(x, y ref.Shot) int { return cmp.Compare(x.Cell, y.Cell) }),
		cmp.Compare(a.Balls, b.Balls),
		slices.CompareFunc(a.Shots, b.Shots, func(x, y ref.Shot) int { return cmp.Compare(x.Colour, y.Colour) }),
	)
}

// below yields numbers from low up to but without high: the smallest few, then
// ones that halve the distance to high.
func below(low, high int) iter.Seq[int] {
	const smallest = 6
	return func(yield func(int) bool) {
		for n := low; n < high; {
			if !yield(n) {
				return
			}
			if n < low+smallest {
				n++
			} else {
				n += max(1, (high-n)/2)
			}
		}
	}
}

func shorterTracks(game ref.Game) iter.Seq[ref.Game] {
	return func(yield func(ref.Game) bool) {
		for length := range below(len(game.Balls)+1, game.Length) {
			if !yield(ref.Game{Length: length, Balls: game.Balls, Shots: game.Shots}) {
				return
			}
		}
	}
}

func lowerCells(game ref.Game) iter.Seq[ref.Game] {
	return func(yield func(ref.Game) bool) {
		for i, shot := range game.Shots {
			for cell := range below(1, shot.Cell) {
				if !yield(withShot(game, i, ref.Shot{Colour: shot.Colour, Cell: cell})) {
					return
				}
			}
		}
	}
}

func plainerColours(game ref.Game) iter.Seq[ref.Game] {
	return func(yield func(ref.Game) bool) {
		if !yield(inOrderOfAppearance(game)) {
			return
		}
		for i, shot := range game.Shots {
			for colour := ref.Colours[0]; colour < shot.Colour; colour++ {
				if !yield(withShot(game, i, ref.Shot{Colour: colour, Cell: shot.Cell})) {
					return
				}
			}
		}
	}
}

func withShot(game ref.Game, index int, shot ref.Shot) ref.Game {
	game.Shots = slices.Clone(game.Shots)
	game.Shots[index] = shot
	return game
}

// inOrderOfAppearance renames the colours so that the first is A, the next B, and so on.
func inOrderOfAppearance(game ref.Game) ref.Game {
	met := ""
	rename := func(colour byte) byte {
		if strings.IndexByte(met, colour) < 0 {
			met += string(colour)
		}
		return ref.Colours[strings.IndexByte(met, colour)]
	}
	balls, shots := []byte(game.Balls), slices.Clone(game.Shots)
	for i, colour := range balls {
		balls[i] = rename(colour)
	}
	for i, shot := range shots {
		shots[i].Colour = rename(shot.Colour)
	}
	return ref.Game{Length: game.Length, Balls: string(balls), Shots: shots}
}
