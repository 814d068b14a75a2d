package zuma

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	ref "github.com/judge/judge/reference/zuma"
)

func shippedInputs() [][]byte {
	var inputs [][]byte
	for _, c := range shipped() {
		inputs = append(inputs, c.Input)
	}
	return inputs
}

func embedded(t *testing.T, name string) []byte {
	t.Helper()
	content, err := fs.ReadFile(Builtin().Files, name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestShippedTestsAreValidAndDistinct(t *testing.T) {
	wellNamed := regexp.MustCompile(`^[a-z-]+/\d\d-[a-z-]+$`)
	nameByInput := map[string]string{}
	for _, c := range shipped() {
		mustParse(t, c.Input)
		if !wellNamed.MatchString(c.Name) {
			t.Errorf("%s is not named group/NN-short-name", c.Name)
		}
		if twin, found := nameByInput[string(c.Input)]; found {
			t.Errorf("%s repeats %s", c.Name, twin)
		}
		nameByInput[string(c.Input)] = c.Name
	}
}

func TestShippedTestsReachEveryRule(t *testing.T) {
	checkAllRulesReached(t, shippedInputs())
}

func TestGroupsMatchProblemYAML(t *testing.T) {
	var problem struct {
		Groups []struct {
			Name   string
			Points int
		}
	}
	if err := yaml.Unmarshal(embedded(t, "problem.yaml"), &problem); err != nil {
		t.Fatal(err)
	}
	var declared, used []string
	points := 0
	for _, g := range problem.Groups {
		declared = append(declared, g.Name)
		points += g.Points
	}
	for _, c := range shipped() {
		used = append(used, path.Dir(c.Name))
	}
	if used = slices.Compact(used); !slices.Equal(declared, used) || points != 100 {
		t.Errorf("problem.yaml has %v with %d points; want %v with 100", declared, points, used)
	}
}

func TestStatementFitsATerminal(t *testing.T) {
	for line := range strings.SplitSeq(string(embedded(t, "statement.md")), "\n") {
		if utf8.RuneCountInString(line) > 80 {
			t.Errorf("over 80 columns: %s", line)
		}
	}
}

// A reading is another way to understand one open point of the original problem.
type reading struct {
	group  string
	change func(*rulebook)
}

func otherReadings() []reading {
	return []reading{
		{"reading-end", func(r *rulebook) { r.lostEarly, r.lost = (*board).passedEnd, (*board).passedEnd }},
		{"reading-end", func(r *rulebook) { r.lostEarly = (*board).neverLost }},
		{"reading-cascade", func(r *rulebook) { r.cascade = (*board).cascadeFromOneSide }},
		{"reading-hit", func(r *rulebook) { r.match = (*board).matchNearbyRun }},
	}
}

// answerUnder solves a game under the readings whose bits are set.
func answerUnder(game ref.Game, chosen int) string {
	book := trueRules()
	for i, r := range otherReadings() {
		if chosen&(1<<i) != 0 {
			r.change(&book)
		}
	}
	return book.solve(game)
}

func TestOnlyItsOwnGroupDependsOnAReading(t *testing.T) {
	for _, c := range shipped() {
		game, own := mustParse(t, c.Input), 0
		for i, r := range otherReadings() {
			if r.group == path.Dir(c.Name) {
				own |= 1 << i
			}
		}
		dependsOnOwn := false
		for chosen := range 1 << len(otherReadings()) {
			// One who reads the test's own point our way must pass, however they read the others.
			differs := answerUnder(game, chosen) != game.Solve()
			if differs && chosen&own == 0 {
				t.Errorf("%s depends on the readings %04b", c.Name, chosen)
			}
			dependsOnOwn = dependsOnOwn || differs
		}
		if own != 0 && !dependsOnOwn {
			t.Errorf("%s does not depend on its group's reading", c.Name)
		}
	}
}
