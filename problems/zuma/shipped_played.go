package zuma

import (
	"math/rand/v2"
	"slices"
	"strings"

	ref "github.com/judge/judge/reference/zuma"
)

// playedGroups are the shipped tests that are too long to type.
func playedGroups() []group {
	const longest, most = ref.MaxLength, ref.MaxShots
	mixed, gaps, lasting, winning := mixedTactics(), gapTactics(), lastingTactics(), winningTactics()
	return []group{{"games", []test{
		{"short", playFor(plan{length: 30, balls: 14, shots: 8, colours: 3, tactics: mixed}, turn.survives, turn.cascaded)},
		{"short-with-gaps", playFor(plan{length: 36, balls: 20, shots: 10, colours: 3, tactics: gaps}, turn.survives, turn.mergesByShot)},
		{"two-colours", playFor(plan{length: 50, balls: 25, shots: 15, colours: 2, tactics: mixed}, turn.survives, turn.cascaded)},
		{"six-colours", playFor(plan{length: 70, balls: 40, shots: 25, colours: 6, tactics: mixed}, turn.survives, turn.cascadedDeeply)},
		{"many-chains", playFor(plan{length: 100, balls: 80, shots: 30, colours: 3, tactics: gaps}, turn.survives, turn.mergesByAdvance, turn.mergesByShot)},
		{"win", playFor(plan{length: 70, balls: 40, shots: 30, colours: 4, tactics: winning}, turn.won, turn.cascadedDeeply)},
		{"early-win", playFor(plan{length: 100, balls: 60, shots: 60, colours: 3, tactics: winning, fireAllShots: true}, turn.won, turn.ignoresShots)},
		{"loss", playFor(plan{length: 40, balls: 28, shots: 40, colours: 4, tactics: mixed}, turn.lostByAdvance, turn.mergesByAdvance)},
		{"early-loss", playFor(plan{length: 60, balls: 40, shots: 100, colours: 5, tactics: mixed, fireAllShots: true}, turn.lostByAdvance, turn.ignoresShots)},
		{"long", playFor(plan{length: 100, balls: 20, shots: 100, colours: 4, tactics: lasting}, turn.survives, turn.cascaded)},
	}}, {"large", []test{
		{"longest-run", "1000 998 1/" + strings.Repeat("F", 998) + "/F 999"},
		{"deepest-cascade", deepestCascade()},
		{"full-track", "1000 999 1000/" + strings.Repeat("ABC", 333) + strings.Repeat("/D 1000", most)},
		{"crowded", playFor(plan{length: longest, balls: 950, shots: 120, colours: 6, tactics: mixed}, turn.survives, turn.cascadedDeeply)},
		{"many-chains", playFor(plan{length: longest, balls: 990, shots: 120, colours: 4, tactics: gaps}, turn.survives, turn.mergesByShot)},
		{"long-walk", "1000 1 1000/A" + strings.Repeat("/B 1000", 996) + "/B 1/B 1/B 1000/B 1"},
		{"late-win", "1000 1 1000/C" + strings.Repeat("/C 1", 997) + "/C 500/A 1/B 2"},
		{"most-shots", playFor(plan{length: longest, balls: 50, shots: most, colours: 3, tactics: lasting}, turn.survives, turn.cascaded)},
		{"most-shots-six-colours", playFor(plan{length: longest, balls: 300, shots: most, colours: 6, tactics: lasting}, turn.survives, turn.cascadedDeeply)},
	}}}
}

// deepestCascade wins with one shot, by as many rounds as fit on a track.
func deepestCascade() string {
	const rounds = (ref.MaxLength - 4) / 3
	left, right := "", ""
	for round := 1; round <= rounds; round++ {
		colour := string(ref.Colours[round%len(ref.Colours)])
		left = strings.Repeat(colour, 1+round%2) + left
		right += strings.Repeat(colour, 2-round%2)
	}
	shot := ref.Shot{Colour: 'A', Cell: len(left) + 2}
	return ref.Game{Length: ref.MaxLength, Balls: left + "AA" + right, Shots: []ref.Shot{shot}}.String()
}

func (t turn) survives() bool { return t.shotsLeft == 0 && !t.endsGame() }

// touchesOpenReading holds for the turns that another reading would play differently,
// apart from a loss by the advance, which settleLoss deals with.
func (t turn) touchesOpenReading() bool {
	return t.insertedBesideRun() || t.leftThreeOnOneSide() || t.lostByInsert() || t.lostByStick()
}

// playFor returns the game of the first seed that has each of the wanted turns
// and touches no open reading.
func playFor(p plan, wanted ...func(turn) bool) string {
	const seeds = 1000
	p.avoid = []func(turn) bool{turn.touchesOpenReading}
	for seed := range uint64(seeds) {
		game := p.play(rand.New(rand.NewPCG(seed, uint64(p.balls))))
		played := slices.Collect(turns(game))
		absent := func(kind func(turn) bool) bool { return !slices.ContainsFunc(played, kind) }
		if absent(turn.touchesOpenReading) && !slices.ContainsFunc(wanted, absent) {
			return settleLoss(game, played[len(played)-1]).String()
		}
	}
	panic("zuma: no seed plays a shipped test as planned") // The plans are fixed, and tested.
}

// settleLoss aims the shot of a losing turn so that, were it fired, it would
// push a ball off the track. The game is then lost under every reading.
func settleLoss(game ref.Game, last turn) ref.Game {
	if !last.lostByAdvance() {
		return game
	}
	colour := colourBut(last.advanced.At(game.Length-1), last.advanced.At(game.Length))
	return withShot(game, last.number-1, ref.Shot{Colour: colour, Cell: game.Length})
}
