package grade

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/problems"
)

// scoringChecker accepts any number, and gives it none, half or all of the points.
const scoringChecker = `#include <stdio.h>
int main(void) { int n = 0; scanf("%d", &n); fprintf(fopen("feedback/score_multiplier.txt", "w"), "%g", n % 3 / 2.0); return 42; }`

// programs differ in verdict from test to test, and with the limits, the comparison and the files.
func programs() []string {
	var all []string
	for _, body := range []string{
		`printf("%d\n", 2 * n);`,
		`printf("%d\n", n * n);`,
		`printf(" %d\n", 2 * n);`,
		`if (n % 3 == 0) abort(); printf("%d\n", argc > 1 ? 0 : 2 * n);`,
		`printf("%d\n", fopen("data", "r") ? 2 * n : n);`,
		`static volatile char large[12 << 20]; for (int i = 0; n == 4 && i < 12 << 20; i += 4096) large[i] = 1; printf("%d\n", 2 * n);`,
		`printf("%ld\n", strtol("0", 0, 10) + FACTOR * n);`,
	} {
		all = append(all, "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) { int n; scanf(\"%d\", &n); "+body+" }\n")
	}
	return all
}

// A draft is a problem as an instructor changes it.
type draft struct {
	*rand.Rand
	tests    []problems.Test
	settings map[string]func(*problems.Problem) // those that are on
	made     int
	due      []string // so that every kind of edit has its turn
}

func (d *draft) newTest() problems.Test {
	d.made++
	n := d.IntN(6)
	return problems.Test{
		Name: fmt.Sprint("t", d.made), Points: 10,
		Input: problems.NewFile("in", fmt.Appendln(nil, n)), Answer: problems.NewFile("ans", fmt.Appendln(nil, 2*n)),
	}
}

func (d *draft) edit(c *course) string {
	i, j := d.IntN(len(d.tests)), d.IntN(len(d.tests))
	toggle := func(name string, set func(*problems.Problem)) func() {
		return func() {
			if d.settings[name] != nil {
				set = nil
			}
			d.settings[name] = set
		}
	}
	edits := map[string]func(){
		"add":       func() { d.tests = slices.Insert(d.tests, i, d.newTest()) },
		"remove":    func() { d.tests = slices.Delete(d.tests, i, min(i+1, len(d.tests)-1)) },
		"swap":      func() { d.tests[i], d.tests[j] = d.tests[j], d.tests[i] },
		"names":     func() { d.tests[i].Name, d.tests[j].Name = d.tests[j].Name, d.tests[i].Name },
		"input":     func() { d.tests[i].Input = d.newTest().Input },
		"answer":    func() { d.tests[i].Answer = d.newTest().Answer },
		"points":    func() { d.tests[i].Points = float64(d.IntN(30)) },
		"hide":      func() { d.tests[i].Hidden = !d.tests[i].Hidden },
		"arguments": func() { d.tests[i].Args = []string{"-v"}[len(d.tests[i].Args):] },
		"hand in":   func() { c.write(fmt.Sprintf("class/s%d/main.c", d.IntN(3)), programs()[d.IntN(len(programs()))]) },
		"statement": toggle("statement", func(p *problems.Problem) { p.Statement = "Double it." }),
		"memory":    toggle("memory", func(p *problems.Problem) { p.Limits.Memory = 8 * units.MiB }),
		"tokens":    toggle("tokens", func(p *problems.Problem) { p.Comparison.Mode = "tokens" }),
		"files":     toggle("files", func(p *problems.Problem) { p.Files = []problems.File{problems.NewFile("data", nil)} }),
		"flags": toggle("flags", func(p *problems.Problem) {
			p.Languages = map[string]problems.LanguageSettings{"c": {Build: [][]string{strings.Fields("gcc -DFACTOR=2 -o {exe} {sources}")}}}
		}),
		"checker": toggle("checker", func(p *problems.Problem) {
			p.Programs.Checker = problems.Checker{Convention: problems.ICPC, Scores: true, Program: problems.Program{
				Name: "check.c", Files: []problems.File{problems.NewFile("check.c", []byte(scoringChecker))},
			}}
		}),
		"check": toggle("check", func(p *problems.Problem) {
			empty := problems.NewFile("", nil)
			p.Tests = append(p.Tests, problems.Test{Name: "names", Points: 5, Input: empty, Answer: empty, Check: &problems.Check{Forbid: []string{"abort"}}})
		}),
	}
	if len(d.due) == 0 {
		d.due = slices.Sorted(maps.Keys(edits))
		d.Shuffle(len(d.due), func(i, j int) { d.due[i], d.due[j] = d.due[j], d.due[i] })
	}
	name := d.due[0]
	d.due = d.due[1:]
	edits[name]()
	return name
}

func (d *draft) apply(p *problems.Problem) {
	p.Tests, p.Groups = slices.Clone(d.tests), nil
	for _, set := range d.settings {
		if set != nil {
			set(p)
		}
	}
}

// marksOf is all that a grading says of each student, but for times and sizes.
func marksOf(summary *Summary) (text string) {
	for _, s := range summary.Book.Students {
		text += fmt.Sprintf("\n%s %s %s %s", s.ID, s.Status, s.Verdict, s.Reason)
		if s.Score != nil {
			text += fmt.Sprint(" ", *s.Score)
		}
		for _, test := range s.Report.Tests {
			text += fmt.Sprintf(" %s:%s:%t:%t", test.Name, test.Verdict, test.Hidden, test.Detail != nil)
		}
	}
	return text
}

func TestAnyEditsGiveTheMarksOfAgain(t *testing.T) {
	c := newCourse(t)
	for i, program := range programs() {
		c.write(fmt.Sprintf("class/s%d/main.c", i), program)
	}
	c.config.Jobs = 2
	d := &draft{Rand: rand.New(rand.NewPCG(1, 2)), settings: map[string]func(*problems.Problem){}}
	d.tests, c.change = []problems.Test{d.newTest(), d.newTest(), d.newTest()}, d.apply
	var story []string
	grade := func(out string, again bool) *Summary {
		c.plan.Out, c.plan.Again = c.path(out), again
		summary, err := c.try(t.Context())
		c.must(err)
		return summary
	}
	for range 12 {
		story = append(story, d.edit(c), d.edit(c))
		grade("marks", false)
		d.tests[0].Points++ // So that every result that is compared has been stored and read.
		if regraded, again := grade("marks", false), grade("again", true); regraded.Judged > 0 || marksOf(regraded) != marksOf(again) {
			t.Fatalf("after %q, %d were judged\nregraded:%s\nagain:%s", story, regraded.Judged, marksOf(regraded), marksOf(again))
		}
	}
}

func TestIdenticalHandInsAreBuiltOnce(t *testing.T) {
	c := newCourse(t)
	var builds atomic.Int32
	c.config.Progress = func(string) { builds.Add(1) }
	c.write("class/cy/main.c", doubles)
	c.write("class/dee/main.c", doubles+"nonsense")
	c.expect("judged 4: ann=100 bob=50 cy=100 dee=0")
	alone := builds.Swap(0)

	c.config.CacheDir, c.plan.Out = c.path("other cache"), c.path("other marks")
	for _, twin := range []string{"e", "f"} {
		c.write("class/"+twin+"1/main.c", doubles)
		c.write("class/"+twin+"2/main.c", doubles+"nonsense")
	}
	if c.expect("judged 8: ann=100 bob=50 cy=100 dee=0 e1=100 e2=0 f1=100 f2=0"); builds.Load() != alone {
		t.Errorf("%d builds, and %d without the twins", builds.Load(), alone)
	}
}
