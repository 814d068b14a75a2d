package grade

import (
	"testing"

	"github.com/judge/judge/internal/tools/testenv"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner"
)

func TestMarksFollowTheCheckersCompiler(t *testing.T) {
	c := newCourse(t)
	testenv.NeedTools(t, "g++")
	c.change = func(p *problems.Problem) {
		p.Programs.Checker = problems.Checker{Convention: problems.ICPC, Program: problems.Program{
			Name: "check.cpp", Files: []problems.File{problems.NewFile("check.cpp", []byte("int main() { return RULING; }"))},
		}}
	}
	rule := func(code string) {
		c.config.Languages = runner.BuiltinLanguages()
		build := c.config.Languages["cpp"].Build
		build[0] = append(build[0], "-DRULING="+code)
	}
	rule("42")
	c.expect("judged 2: ann=100 bob=100")
	c.expect("judged 0: ann=100 bob=100")
	rule("43")
	c.expect("judged 2: ann=0 bob=0, ann 100>0, bob 100>0")
}

func TestARecordFollowsTheFormatOfInputs(t *testing.T) {
	c := newCourse(t)
	sums := map[string]bool{}
	for _, format := range []string{"n in 1..10", "n in 2..10"} {
		c.write("double/problem.yaml", "input: "+format)
		problem, err := problems.Load(c.path("double"), "")
		c.must(err)
		g := grading{problems: []*problems.Problem{problem}}
		_, err = g.problemKeys()
		c.must(err)
		sums[g.problemSums[0]] = true
	}
	if len(sums) != 2 {
		t.Error("a smallest input that the new format forbids would stand")
	}
}
