package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/problems"
)

func placesOf(hints []Hint) string {
	var places []string
	for _, hint := range hints {
		places = append(places, strings.TrimSuffix(fmt.Sprintf("%s %s:%d", hint.ID, hint.File, hint.Line), " :0"))
	}
	return strings.Join(places, ", ")
}

func TestHintsPointAtTheirLines(t *testing.T) {
	t.Parallel()
	needLinux(t)
	r := newHintingRunner(t)
	const java = "import java.io.*;\nclass A { public static void main(String[] a) {\nPrintWriter o = new PrintWriter(System.out);\n"
	toFile := func(p *problems.Problem) { p.IO = problems.IO{Kind: problems.Files, Input: "in", Output: "out"} }
	large := func(p *problems.Problem) { p.Tests = []problems.Test{textTest("only", "1, 3000000000\n", "7\n")} }
	brief := func(p *problems.Problem) { p.Limits.Time = units.Duration(200 * time.Millisecond) }
	for name, c := range map[string]struct {
		files   texts
		change  func(*problems.Problem)
		verdict Verdict
		want    string
	}{
		"misread in C": {mainInC("int n; char c; scanf(\"%d\", &n);\nscanf(\"%c\", &c);\nprintf(\"%d\\n\", n);\nputchar(c == 'x' ? c : '?');"),
			nil, WrongAnswer, "input-misread main.c:11, wrong-line main.c:13"},
		"a file in C++": {texts{"a.cpp": "#include <fstream>\nint main() { std::ofstream out(\"out\");\nout << 7 << '\\n';\nout << 'y';\nout << '\\n'; }"},
			toFile, WrongAnswer, "wrong-line a.cpp:4"},
		"a buffer in Java":     {texts{"A.java": java + "o.println(7);\no.println('y');\no.flush(); } }"}, nil, WrongAnswer, "wrong-line A.java:5"},
		"System.out":           {texts{"A.java": java + "System.out.printf(\"7%n\");\nSystem.out.println('y'); } }"}, nil, WrongAnswer, "wrong-line A.java:5"},
		"too large for an int": {mainInC("int a, b;\nscanf(\"%d, %d\", &a, &b);\nputs(b < 0 ? \"?\" : \"7\");"), large, WrongAnswer, "input-misread main.c:11, wrong-line main.c:12"},
		"endless read":         {mainInC("long i = 0;\nwhile (i++ < 200000000 &&\ngetchar() != 'y');"), brief, TimeLimitExceeded, "input-misread main.c:12, slow-line main.c:11"},
		"emptied loop":         {mainInC("unsigned sum = 0; alarm(20);\nputs(\"7\");\nwhile (argc)\nsum++;"), brief, TimeLimitExceeded, "slow-line main.c:12"},
		"slow Python":          {texts{"a.py": "n = 0\nwhile n < 10**9:\n    n += 1"}, brief, TimeLimitExceeded, "slow-line a.py:2"},
		"two exits":            {mainInC("if (argc > 5) return argc;\nreturn argc + 1;"), nil, RuntimeError, "exit-code"},
		"too little":           {texts{"a.py": "import sys\nsys.stdout.buffer.write(b'7')\nprint()"}, nil, WrongAnswer, "missing-line, wrong-line a.py:2"},
		"missing line":         {texts{"a.py": "with open('out', 'w') as f:\n    print(7, file=f)"}, toFile, WrongAnswer, "missing-line, wrong-line a.py:2"},
		"another run":          {texts{"a.py": "import os\nprint('a' if os.path.exists('.judge-trace') else 'b')"}, nil, WrongAnswer, ""},
		"exception":            {texts{"a.py": "def f():\n    return 1 // 0\nf()"}, nil, RuntimeError, "crash-line a.py:2"},
		"exit code":            {texts{"a.py": "import sys\nprint(7)\nsys.exit(3)"}, nil, RuntimeError, "exit-code a.py:3"},
		"flood":                {texts{"a.py": "print(7)\nfor i in range(20000):\n    print('x' * 999)"}, nil, OutputLimitExceeded, "flood-line a.py:3"},
		"slow loop":            {mainInC("volatile long i = 0;\nwhile (i < 20000000000)\ni++;"), brief, TimeLimitExceeded, "slow-line main.c:11"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			problem := oneTest("7\nx\n", "7\nx\n")
			if c.change != nil {
				c.change(problem)
			}
			if got := placesOf(expect(t, r, problem, c.files.source(t), c.verdict, "").Hints); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestUnsetVariableIsFoundThoughItIsZeroByLuck(t *testing.T) {
	t.Parallel()
	needLinux(t)
	// Nothing has used the far end of so large an array.
	source := mainInC("volatile int a[1 << 17]; a[argc] = 0;\nprintf(\"%d\\n\", a[argc + 9]);").source(t)
	hints := expect(t, newHintingRunner(t), oneTest("", "7\n"), source, WrongAnswer, "").Hints
	if len(hints) != 2 || hints[0].ID != "uninitialized" {
		t.Errorf("got %+v", hints)
	}
}

func TestPassingProgramIsNotTouched(t *testing.T) {
	var r *Runner // Any build or run would need it.
	if hints, err := r.Explain(t.Context(), nil, oneTest("", "").Tests, []TestResult{{Verdict: Accepted}}); err != nil || len(hints) != 0 {
		t.Errorf("got %+v, %v", hints, err)
	}
}

func TestInputIsBlamedOnlyIfTheProgramMayLookElsewhere(t *testing.T) {
	t.Parallel()
	r, problem := newHintingRunner(t), oneTest("1\n", "1\n")
	problem.Tests = append(problem.Tests, textTest("b", "2\n", "2\n"), textTest("c", "3\n", "3\n"))
	for code, want := range map[string]string{"open('in.txt')": "io, crash-line a.py:1", "exit(int(input()))  # no file": "exit-code a.py:1"} {
		if got := placesOf(expect(t, r, problem, texts{"a.py": code}.source(t), RuntimeError, "").Hints); got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

func TestADifferenceMustHoldOnAllWrongTests(t *testing.T) {
	for _, c := range []struct {
		outputs []string // for the answers 10, 20 and, hidden, 30
		want    string
	}{
		{[]string{"11", "21", "31"}, "On a, each wrong number is too large by exactly 1: 11 where the answer has 10. One more test fails in the same way."},
		{[]string{"11", "21", "29"}, ""},
		{[]string{"11", "20", "30"}, ""},
		{[]string{"1 0", "25", "30"}, `On a, only white space differs: after "1" in line 1, the output has 1 space where the answer has none.`},
		{[]string{"10", "20", "30.0"}, "private"},
	} {
		e := explanation{program: &Program{problem: oneTest("", "")}}
		for i, output := range c.outputs {
			test, result := textTest(string(rune('a'+i)), "", fmt.Sprint(10*i+10)), TestResult{Verdict: Accepted, Hidden: i == 2}
			if test.Hidden = result.Hidden; output != fmt.Sprint(10*i+10) {
				result.Verdict, result.printed = WrongAnswer, &printed{Whole: output}
			}
			e.tests, e.results = append(e.tests, test), append(e.results, result)
		}
		got := ""
		hints, _ := e.describeDifferences(slices.IndexFunc(e.results, func(r TestResult) bool { return r.Verdict == WrongAnswer }))
		for _, hint := range hints {
			got = map[bool]string{true: "private", false: hint.Text}[hint.Private]
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.outputs, got, c.want)
		}
	}
}

func TestFewHintsAreKeptAndNoneTwice(t *testing.T) {
	at := func(id string, private bool) Hint {
		return Hint{ID: id, Text: "text\n> 1 | code", File: "a.c", Line: 1, Private: private}
	}
	kept := selectHints([]Hint{at("sanitizer", true), {ID: "prompt"}, {ID: "extra-text"}, at("sanitizer", false), {ID: "order"}, {ID: "shared-rules"}, at("wrong-line", false)})
	if got := placesOf(kept); got != "sanitizer a.c:1, prompt, sanitizer a.c:1, order, wrong-line a.c:1" || kept[2].Text == "text" || kept[4].Text != "text" {
		t.Errorf("got %+v", kept)
	}
}

func TestHarmfulFormats(t *testing.T) {
	for types, want := range map[[2]string]bool{
		{"int", "double"}: true, {"int *", "int"}: true, {"float *", "double *"}: true, {"int *", "long int *"}: true,
		{"int", "long unsigned int"}: false, {"char *", "char (*)[80]"}: false, {"int *", "unsigned int *"}: false,
	} {
		if warning := fmt.Sprintf("format ‘%%d’ expects argument of type ‘%s’, but argument 2 has type ‘%s’", types[0], types[1]); isHarmfulFormat(warning) != want {
			t.Errorf("%s: want %t", warning, want)
		}
	}
}

func TestSpentBudgetEndsTheWorkAndWaitingSpendsNone(t *testing.T) {
	spent, stop := withBudget(t.Context(), 0)
	defer stop()
	<-spent.Done()
	problem := withSmallTests(t, "zuma")
	if hints := diagnose(spent, problem, problem.Tests, resultsOfSolver(t, problem.Tests, problem.Kit.Mistakes[0].Solve)); hints != nil {
		t.Errorf("got %+v", hints)
	}
	waiting, stop := withBudget(context.WithoutCancel(spent), time.Hour)
	defer stop()
	defer pauseBudget(waiting)()
	if waiting.Value(budgetKey{}).(*budget).timer.Stop() {
		t.Error("the clock runs during a pause")
	}
}
