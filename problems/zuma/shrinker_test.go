package zuma

import (
	"slices"
	"testing"

	ref "github.com/judge/judge/reference/zuma"
)

// shrink follows the first simpler input that still fails, until there is none.
func shrink(input []byte, fails func([]byte) bool) (smallest []byte, tried int) {
	for shrunk := true; shrunk; {
		shrunk = false
		for candidate := range (shrinker{}).Simpler(input) {
			tried++
			if shrunk = fails(candidate); shrunk {
				input = candidate
				break
			}
		}
	}
	return input, tried
}

// singleDrops returns a game without each one of its shots and balls in turn.
func singleDrops(game ref.Game) []ref.Game {
	var smaller []ref.Game
	for i := 0; i < len(game.Shots) && len(game.Shots) > 1; i++ {
		smaller = append(smaller, ref.Game{Length: game.Length, Balls: game.Balls, Shots: slices.Concat(game.Shots[:i], game.Shots[i+1:])})
	}
	for i := 0; i < len(game.Balls) && len(game.Balls) > 1; i++ {
		smaller = append(smaller, ref.Game{Length: game.Length, Balls: game.Balls[:i] + game.Balls[i+1:], Shots: game.Shots})
	}
	return smaller
}

func TestSimplerInputsAreValidCleanAndSimpler(t *testing.T) {
	const mostChecked = 200
	for _, input := range slices.Concat(generate(t, 100, 1, 12), generate(t, 2, 99, 100)) {
		game := mustParse(t, input)
		seen := map[string]bool{}
		for candidate := range (shrinker{}).Simpler(input) {
			if compareComplexity(mustParse(t, candidate), game) >= 0 || seen[string(candidate)] {
				t.Fatalf("%q gives %q, which is repeated or no simpler", input, candidate)
			}
			if seen[string(candidate)] = true; len(seen) == mostChecked {
				break
			}
		}
	}
}

func TestShrinkingEndsAtTheSimplestInput(t *testing.T) {
	for _, input := range generate(t, 20, 1, 20) {
		if got, _ := shrink(input, func([]byte) bool { return true }); string(got) != "2 1 1\nA\nA 1\n" {
			t.Errorf("%q shrinks to %q", input, got)
		}
	}
}

func TestMistakesShrinkSmall(t *testing.T) {
	const mostShots, mostBalls, mostTried = 4, 14, 1500
	starts := [][][]byte{generate(t, 500, 5, 10), generate(t, 200, 20, 40), generate(t, 100, 90, 100)}
	for _, m := range Builtin().Mistakes {
		t.Run(m.ID, func(t *testing.T) {
			fails := func(input []byte) bool { return exposes(t, input, m) }
			for _, inputs := range starts {
				found := slices.IndexFunc(inputs, fails)
				if found < 0 {
					t.Fatalf("none of %d inputs exposes it", len(inputs))
				}
				smallest, tried := shrink(inputs[found], fails)
				game := mustParse(t, smallest)
				if len(game.Shots) > mostShots || len(game.Balls) > mostBalls || tried > mostTried {
					t.Errorf("%d candidates lead to %q", tried, smallest)
				}
				for _, smaller := range singleDrops(game) {
					if fails([]byte(smaller.String())) {
						t.Errorf("stopped at %q, although %q fails too", smallest, smaller)
					}
				}
			}
		})
	}
}

func TestPrefix(t *testing.T) {
	input := typed("10 4 3/ABBC/B 3/F 9/E 8")
	if got, err := (shrinker{}).Prefix(input, 2); err != nil || string(got) != "10 4 2\nABBC\nB 3\nF 9\n" {
		t.Errorf("Prefix = %q, %v", got, err)
	}
	for _, step := range []int{0, 4} {
		if _, err := (shrinker{}).Prefix(input, step); err == nil {
			t.Errorf("step %d is accepted", step)
		}
	}
}
