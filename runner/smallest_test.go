package runner

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/problems"
)

func TestSmallestInputTellsNothingOfHiddenTests(t *testing.T) {
	t.Parallel()
	problem := doubling(t)
	problem.Tests = nil
	for _, n := range []int{30, 32, 1, 31} {
		problem.Tests = append(problem.Tests, textTest(fmt.Sprint("t", n), fmt.Sprintln(n), fmt.Sprintln(2*n)))
	}
	problem.Tests[2].Hidden, problem.Tests[3].Hidden = true, true
	r := equipped(t, problem)
	program, err := r.Build(t.Context(), problem, mainInC(readsN+`printf("%d\n", n == 30 ? 60 : 0);`).source(t))
	must(t, err)
	defer program.Close()
	smallest := func(tests []problems.Test) Hint {
		results, err := r.TestAll(t.Context(), program, tests)
		must(t, err)
		hints := (&explanation{runner: r, program: program, tests: tests, results: results}).smallestUnlessKept(t.Context())
		if len(hints) != 1 {
			t.Fatalf("got %+v", hints)
		}
		return hints[0]
	}
	// Only a hidden test shows that 1 is an input, and 31 is another one.
	const want = "The input of t32 is the smallest found on which the program fails:\n  32\nExpected:\n  64\nIts output:\n  0"
	if hint := smallest(problem.Tests); hint.Private || hint.Text != want {
		t.Errorf("got %+v", hint)
	}
	if hint := smallest(slices.Delete(slices.Clone(problem.Tests), 1, 3)); !hint.Private || !strings.Contains(hint.Text, "from t31") {
		t.Errorf("got %+v", hint)
	}
}

func TestSmallestInputSaysWhatDoesNotShow(t *testing.T) {
	c := counterexample{input: []byte("5"), answer: []byte("2\n"), result: TestResult{Verdict: WrongAnswer, Message: "differs only in spacing", Detail: &Detail{Output: "2"}}}
	const want = "\n  5\n(with no line break at its end)\nExpected:\n  2\nIts output:\n  2\nResult: differs only in spacing"
	if got := c.describe(oneTest("", "")); got != want {
		t.Errorf("got %q", got)
	}
}
