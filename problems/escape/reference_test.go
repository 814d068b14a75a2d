package escape

import (
	"fmt"
	"strings"
	"testing"
)

const goldenTrace = `start (this map is not printed)
  *@A$  #* *@     * []
move 1: a (left) steps into water; stuck
  *A $  #* *@     * [water]
move 2: a (left) is lost in the water; free again
  *A $  #* *@     * [lost-move lost-move-at-wall]
move 3: a (left) bumps into a wall across the edge; still on water, not stuck
  *A $  #* *@     * [wall edge wall-across-edge bump-in-water edge-bump-in-water]
move 4: s (down) steps into more water; stuck again
  *@ $  #* *A     * [water leave-water water-to-water]
move 5: d (right) is lost in the water; free again
  *@ $  #* *A     * [lost-move]
move 6: a (left) steps across the edge out of the water
  *@ $  #* *@    A* [walk edge walk-across-edge leave-water]
move 7: w (up) bumps into a wall
  *@ $  #* *@    A* [wall]
move 8: a (left) steps onto floor
  *@ $  #* *@   A * [walk]
move 9: w (up) steps onto floor
  *@ $ A#* *@     * [walk]
move 10: a (left) steps onto floor
  *@ $A #* *@     * [walk]
move 11: a (left) steps into fire; prints only Game Over!
  *@ A  #* *@     * [fire moves-after-fire]
`

func TestTrace(t *testing.T) {
	game := drawn("", "aaa sd aw awaa d", "@A$  #", "@     ")[0].game
	steps, err := reference{}.Trace([]byte(game.String()))
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, step := range steps {
		lines := strings.Split(step.Picture, "\n")
		fmt.Fprintf(&got, "%s\n  %s %s %v\n", step.Title, lines[1], lines[2], step.Rules)
	}
	if got.String() != goldenTrace {
		t.Errorf("got\n%swant\n%s", &got, goldenTrace)
	}
}

func TestEachStepDrawsWhatItsPrefixPrintsLast(t *testing.T) {
	random := seeded(1)
	for range 100 {
		input := generate(t, random, 8)
		steps, err := reference{}.Trace(input)
		if err != nil {
			t.Fatal(err)
		}
		for step := 1; step < len(steps); step++ {
			prefix, err := shrinker{}.Prefix(input, step)
			if err != nil {
				t.Fatal(err)
			}
			want := steps[step].Picture
			if strings.HasSuffix(steps[step].Title, "Game Over!") {
				want = "Game Over!\n"
			}
			if output, _ := (reference{}).Solve(prefix); !strings.HasSuffix(string(output), want) {
				t.Fatalf("step %d of\n%sis\n%sbut its prefix prints\n%s", step, input, want, output)
			}
		}
	}
}

func TestClean(t *testing.T) {
	want := drawn("", "ad", "@A   #")[0].game.String()
	got, err := reference{}.Clean([]byte(strings.ReplaceAll(want, "\n", " \r\n")))
	if err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestEveryPartRefusesInvalidInput(t *testing.T) {
	problem, input := Builtin(), []byte("6\n***\n")
	errs := map[string]error{}
	_, errs["Clean"] = problem.Reference.Clean(input)
	_, errs["Solve"] = problem.Reference.Solve(input)
	_, errs["Trace"] = problem.Reference.Trace(input)
	_, errs["Prefix"] = problem.Shrinker.Prefix(input, 1)
	for _, mistake := range problem.Mistakes {
		_, errs[mistake.ID] = mistake.Solve(input)
	}
	for part, err := range errs {
		if err == nil || !strings.HasPrefix(err.Error(), "line 2: ") {
			t.Errorf("%s: got %v, want an error about line 2", part, err)
		}
	}
}
