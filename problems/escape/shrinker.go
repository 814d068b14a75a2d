package escape

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"slices"

	"github.com/judge/judge/reference/escape"
)

// shrinker makes games simpler. Each cut takes away moves, lines of the map or
// terrain, and adds none, which is why shrinking ends.
type shrinker struct{}

func (shrinker) Prefix(input []byte, step int) ([]byte, error) {
	game, err := escape.Parse(input)
	if err != nil {
		return nil, err
	}
	if played := len(playTurns(game)); step < 1 || step > played {
		return nil, fmt.Errorf("there is no step %d: the number of moves played is %d", step, played)
	}
	game.Moves = game.Moves[:step]
	return []byte(game.String()), nil
}

func (shrinker) Simpler(input []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		game, err := escape.Parse(input)
		if err != nil {
			return
		}
		// Cuts overlap, or find nothing to take, and each candidate costs a run.
		seen := map[[sha256.Size]byte]bool{sha256.Sum256([]byte(game.String())): true}
		for _, cut := range []func(escape.Game) iter.Seq[escape.Game]{
			keepHeadOrTail, clearInBulk, dropChunks, dropRowAndColumn, clearOneCell, dropPairs,
		} {
			for simpler := range cut(game) {
				text := []byte(simpler.String())
				if sum := sha256.Sum256(text); !seen[sum] {
					seen[sum] = true
					if !yield(text) {
						return
					}
				}
			}
		}
	}
}

// keepHeadOrTail keeps the first or the last moves, the fewest first. Unlike a
// cut in the middle, these leave the rest of the walk where it was.
func keepHeadOrTail(game escape.Game) iter.Seq[escape.Game] {
	return func(yield func(escape.Game) bool) {
		turns, moves := playTurns(game), len(game.Moves)
		for _, kept := range shorterLengths(moves) {
			if !yield(withoutMoves(game, kept, moves)) {
				return
			}
			skipped := moves - kept
			if kept > 0 && skipped <= len(turns) && !yield(startAfter(game, skipped, turns[skipped-1].after)) {
				return
			}
		}
	}
}

// shorterLengths rises from 0 to length-1 in ever wider strides.
func shorterLengths(length int) []int {
	var lengths []int
	for shorter := 0; shorter < length; shorter += 1 + shorter/4 {
		lengths = append(lengths, shorter)
	}
	if length > 0 && !slices.Contains(lengths, length-1) {
		lengths = append(lengths, length-1)
	}
	return lengths
}

// startAfter skips the first moves, and starts where they left the player. A
// game starts free and on floor, so a move about to be lost goes too.
func startAfter(game escape.Game, skipped int, player escape.Player) escape.Game {
	if player.Stuck {
		skipped++
	}
	game.Start = player.At
	return withTerrain(withoutMoves(game, 0, skipped), player.At, escape.Floor)
}

func withoutMoves(game escape.Game, from, to int) escape.Game {
	game.Moves = game.Moves[:from] + game.Moves[min(to, len(game.Moves)):]
	return game
}

// dropChunks drops halves, quarters and so on, down to every single move.
func dropChunks(game escape.Game) iter.Seq[escape.Game] {
	return func(yield func(escape.Game) bool) {
		for length := len(game.Moves) / 2; length > 0; length /= 2 {
			for from := 0; from < len(game.Moves); from += length {
				if !yield(withoutMoves(game, from, from+length)) {
					return
				}
			}
		}
	}
}

// dropPairs drops two nearby moves that cannot go singly, such as a step and the step back.
func dropPairs(game escape.Game) iter.Seq[escape.Game] {
	const reach = 4
	return func(yield func(escape.Game) bool) {
		for second := range len(game.Moves) {
			for first := max(second-reach, 0); first < second; first++ {
				if !yield(withoutMoves(withoutMoves(game, second, second+1), first, first+1)) {
					return
				}
			}
		}
	}
}

// clearInBulk turns many cells into floor: all of them, those that no move aims
// at, one kind of terrain, or one row.
func clearInBulk(game escape.Game) iter.Seq[escape.Game] {
	aimedAt := map[escape.Cell]bool{}
	for _, t := range playTurns(game) {
		aimedAt[t.target] = true
	}
	regions := []func(escape.Cell) bool{
		func(escape.Cell) bool { return true },
		func(cell escape.Cell) bool { return !aimedAt[cell] },
	}
	for _, terrain := range []byte{escape.Fire, escape.Wall, escape.Water} {
		regions = append(regions, func(cell escape.Cell) bool { return game.Terrain(cell) == terrain })
	}
	for row := range game.Rows {
		regions = append(regions, func(cell escape.Cell) bool { return cell.Row == row })
	}
	return func(yield func(escape.Game) bool) {
		for _, inRegion := range regions {
			if !yield(cleared(game, inRegion)) {
				return
			}
		}
	}
}

func cleared(game escape.Game, inRegion func(escape.Cell) bool) escape.Game {
	return mapTerrain(game, func(cell escape.Cell) byte {
		if inRegion(cell) {
			return escape.Floor
		}
		return game.Terrain(cell)
	})
}

func clearOneCell(game escape.Game) iter.Seq[escape.Game] {
	return func(yield func(escape.Game) bool) {
		for cell := range cells(game) {
			if game.Terrain(cell) != escape.Floor && !yield(withTerrain(game, cell, escape.Floor)) {
				return
			}
		}
	}
}

// dropRowAndColumn takes one of each, since the map must stay square.
func dropRowAndColumn(game escape.Game) iter.Seq[escape.Game] {
	return func(yield func(escape.Game) bool) {
		if len(game.Rows) == escape.MinSize {
			return
		}
		for cell := range cells(game) {
			sparesPlayer := cell.Row != game.Start.Row && cell.Column != game.Start.Column
			if sparesPlayer && !yield(withoutLinesThrough(game, cell)) {
				return
			}
		}
	}
}

func withoutLinesThrough(game escape.Game, cell escape.Cell) escape.Game {
	var rows []string
	for r, row := range game.Rows {
		if r != cell.Row {
			rows = append(rows, row[:cell.Column]+row[cell.Column+1:])
		}
	}
	game.Rows = rows
	if game.Start.Row > cell.Row {
		game.Start.Row--
	}
	if game.Start.Column > cell.Column {
		game.Start.Column--
	}
	return game
}

func cells(game escape.Game) iter.Seq[escape.Cell] {
	return func(yield func(escape.Cell) bool) {
		n := len(game.Rows)
		for i := range n * n {
			if !yield(escape.Cell{Row: i / n, Column: i % n}) {
				return
			}
		}
	}
}
