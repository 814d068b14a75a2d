package problems

import (
	"math"
	"strings"
	"testing"
)

func groupedProblem(t *testing.T) *Problem {
	t.Helper()
	enterFolder(t, "p/small/01-one", "p/small/02-two", "p/big/01", "p/big/01-huge", "p/big-end/03", "same/big/x", "mixed/big/x", "mixed/y")
	write(t, "p/problem.yaml", "groups: [{name: small, points: 5}, {name: big, points: 20}, {name: big-end, points: 0}]")
	return mustLoad(t, "p", "")
}

func TestGroupsShareTheirPoints(t *testing.T) {
	p := groupedProblem(t)
	checkTests(t, p, "small/01-one=2.5 small/02-two=2.5 big/01=10 big/01-huge=10 big-end/03=0")
	must(t, p.SetPoints("big", 1))
	checkInputError(t, p.SetPoints("smal", 1), `did you mean "small"?`)
	checkInputError(t, p.SetPoints("big", math.NaN()), "give 0 or more")
	checkTests(t, p, "small/01-one=2.5 small/02-two=2.5 big/01=0.5 big/01-huge=0.5 big-end/03=0")
}

func TestSelect(t *testing.T) {
	for patterns, want := range map[string]string{
		"big":           "big/01=10 big/01-huge=10",
		"big-end/":      "big-end/03=0",
		"big/01":        "big/01=10",
		"small/02":      "small/02-two=2.5",
		"*-one":         "small/01-one=2.5",
		"03 s*/?1 */03": "small/01-one=2.5 big-end/03=0",
	} {
		p := groupedProblem(t)
		must(t, p.Select(strings.Fields(patterns)...))
		checkTests(t, p, want)
	}
	p := groupedProblem(t)
	checkInputError(t, p.Select("big", "smal"), `no test of p matches "smal"; did you mean "small"?`)
	checkInputError(t, p.Select("["), "is not a valid pattern")
	_, err := p.Test("small")
	checkInputError(t, err, "matches 2 tests: name one, such as small/01-one")
	if test, err := p.Test("small/02"); err != nil || test.Name != "small/02-two" {
		t.Errorf("got %s, %v", test.Name, err)
	}
}

func TestUseTests(t *testing.T) {
	for dir, want := range map[string]string{"same": "big/x=20", "mixed": "big/x=50 y=50"} {
		p := groupedProblem(t)
		checkInputError(t, p.UseTests("absent"), "absent: no such file")
		checkInputError(t, p.UseTests("mixed/y.in"), "use --input")
		must(t, p.UseTests(dir))
		checkTests(t, p, want)
		if p.Dirs[len(p.Dirs)-1] != dir {
			t.Errorf("%s is not among the hidden folders %v", dir, p.Dirs)
		}
	}
}

func TestFile(t *testing.T) {
	p := mustLoad(t, "escape", "")
	for name, want := range map[string]string{"utility.h": "utility.h", "driver.c": "driver.c", "accepted/escape.c": "escape.c", "no_wrap.c": "no_wrap.c"} {
		if file, err := p.File(name); err != nil || file.Name != want || file.Size == 0 {
			t.Errorf("%s: got %s of %d bytes, %v", name, file.Name, file.Size, err)
		}
	}
	_, err := p.File("utilty.h")
	checkInputError(t, err, `did you mean "utility.h"?`)
}

func TestOtherTestsAreHiddenUnlessInAShownGroup(t *testing.T) {
	enterFolder(t, "p/open/1", "p/secret/1", "mine/open/a", "mine/secret/b", "mine/new/c", "mine/d")
	write(t, "p/problem.yaml", "groups: [{name: open, points: 1}, {name: secret, points: 1, hidden: true}]")
	p := mustLoad(t, "p", "")
	if p.Tests[0].Hidden || !p.Tests[1].Hidden {
		t.Errorf("got %+v", p.Tests)
	}
	must(t, p.UseTests("mine"))
	for _, test := range p.Tests {
		if test.Hidden != (test.Name != "open/a") {
			t.Errorf("%s: hidden is %v", test.Name, test.Hidden)
		}
	}
}
