package runner

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/internal/tools/testenv"
	"github.com/judge/judge/problems"
)

// A history is one hand-in, judged again and again as its problem changes.
type history struct {
	*testing.T
	runner  *Runner
	problem *problems.Problem
	source  Source
	last    Rejudged
}

// expectRuns rejudges, and names the tests that were run.
func (h *history) expectRuns(want string) *Report {
	h.Helper()
	return h.rejudge(h.Context(), want)
}

// expectNothingRun holds every slot meanwhile, so that not even a compiler can start.
func (h *history) expectNothingRun() *Report {
	h.Helper()
	release, err := h.runner.slots.acquire(h.Context(), h.runner.jobs)
	must(h.T, err)
	ctx, cancel := context.WithTimeout(h.Context(), time.Minute)
	context.AfterFunc(ctx, release) // The problem's own programs would else wait for ever.
	defer cancel()
	report := h.rejudge(ctx, "")
	if h.last.Ran {
		h.Error("it says that it ran something")
	}
	return report
}

func (h *history) rejudge(ctx context.Context, want string) *Report {
	h.Helper()
	var err error
	h.last, err = h.runner.Rejudge(ctx, h.problem, &TestKeys{}, h.source, Observer{EveryFailure: true}, h.last.Kept)
	must(h.T, err)
	var ran []string
	for i, result := range h.last.Report.Tests {
		if !result.reused && result.Verdict != Skipped && h.problem.Tests[i].Check == nil {
			ran = append(ran, result.Name)
		}
	}
	if got := strings.Join(ran, " "); got != want {
		h.Errorf("ran %q, want %q", got, want)
	}
	return h.last.Report
}

func asJSON(t *testing.T, report *Report) string {
	text, err := json.Marshal(report)
	must(t, err)
	return string(text)
}

func hintIDs(report *Report) (ids string) {
	for _, hint := range report.ForStudent().Hints {
		ids += hint.ID + " "
	}
	return strings.TrimSpace(ids)
}

func numbered(numbers ...int) (tests []problems.Test) {
	for _, n := range numbers {
		tests = append(tests, textTest(fmt.Sprint("t", n), fmt.Sprintln(n), fmt.Sprintln(2*n)))
	}
	return tests
}

func TestOnlyWhatChangedIsRun(t *testing.T) {
	t.Parallel()
	problem := oneTest("", "")
	problem.Tests = numbered(2, 3, 4)
	h := history{T: t, runner: newTestRunner(t, Config{}), problem: problem, source: mainInC(readsN + `printf("%d\n", n * n);`).source(t)}
	first := asJSON(t, h.expectRuns("t2 t3 t4"))
	if again := asJSON(t, h.expectNothingRun()); again != first {
		t.Errorf("first %s\nagain %s", first, again)
	}
	problem.Statement, problem.Tests[0].Points, problem.Tests[1].Hidden, problem.Tests[2].Name = "Double it.", 7, true, "four"
	if report := h.expectNothingRun(); *report.Score != 7 || report.ForStudent().FirstDetailed().Name != "four" {
		t.Error(asJSON(t, report))
	}
	problem.Tests = slices.Insert(problem.Tests, 1, numbered(0, 2)...)
	problem.Tests[2].Name = "twin"
	h.expectRuns("t0 twin")
	problem.Tests[1].Answer = problems.NewFile("ans", []byte("1\n"))
	h.expectRuns("t0")
	problem.Tests[0].Args = []string{"-v"}
	h.expectRuns("t2")
	problem.Tests = problem.Tests[3:]
	h.expectRuns("")
	for _, change := range []func(){
		func() { problem.Limits.Memory += units.MiB },
		func() { problem.Comparison.Mode = "tokens" },
		func() { problem.Files = []problems.File{problems.NewFile("data", nil)} },
		func() { problem.Languages = map[string]problems.LanguageSettings{"c": {Env: []string{"A=1"}}} },
		func() { h.source = mainInC(readsN + `printf("%d\n", n + n);`).source(t) },
		func() { h.last.Kept = h.last.Kept[:len(h.last.Kept)/2] },
	} {
		change()
		h.expectRuns("t3 four")
	}
}

func TestACompileErrorIsKeptUnlessSomethingMayBeInstalled(t *testing.T) {
	t.Parallel()
	h := history{T: t, runner: newTestRunner(t, Config{}), problem: oneTest("", ""), source: mainInC("nonsense").source(t)}
	log := h.expectRuns("").Build.Log
	h.problem.Tests, h.last.Kept = numbered(1, 2), h.last.FailedBuilds
	if report := h.expectNothingRun(); report.Verdict != CompileError || report.Build.Log != log || len(report.Tests) != 2 {
		t.Error(asJSON(t, report))
	}
	h.source = texts{"main.c": "#include <gmp_of_the_future.h>\nint main(void) {}\n"}.source(t)
	if report := h.expectRuns(""); report.Doubt == "" || h.last.FailedBuilds != nil {
		t.Error(asJSON(t, report))
	}
}

func TestPartialPointsFollowATestsPoints(t *testing.T) {
	t.Parallel()
	problem := oneTest("", "")
	problem.Programs.Checker = problems.Checker{Convention: problems.Testlib, Scores: true, Program: mainInC(`fputs("points 0.5", stderr); return 7;`).program(t)}
	h := history{T: t, runner: newTestRunner(t, Config{}), problem: problem, source: mainInC("").source(t)}
	h.expectRuns("only")
	for points, want := range map[float64]string{10: "earns 5 of 10 points", 0: "the checker scores it 0.5"} {
		if problem.Tests[0].Points = points; h.expectNothingRun().Tests[0].Message != want {
			t.Error(asJSON(t, h.last.Report))
		}
	}
	problem.Programs.Checker.Program = mainInC(`return 1;`).program(t)
	h.expectRuns("only")
}

func TestHintsAreKeptAndTellOfNoHiddenTest(t *testing.T) {
	t.Parallel()
	problem := doubling(t)
	problem.Tests = numbered(2, 30, 32)
	h := history{T: t, runner: equipped(t, problem), problem: problem, source: mainInC(readsN + `printf("%d\n", n * n);`).source(t)}
	first := h.expectRuns("t2 t30 t32")
	if got := hintIDs(first); got != "wrong-line smallest-input" {
		t.Fatal(got)
	}
	problem.Tests[0].Points = 1
	if report := h.expectNothingRun(); !reflect.DeepEqual(report.Hints, first.Hints) {
		t.Errorf("first %+v\nagain %+v", first.Hints, report.Hints)
	}
	problem.Tests[1].Hidden = true
	if shown := h.expectNothingRun().ForStudent(); strings.Contains(fmt.Sprint(shown.Hints), "t30") {
		t.Errorf("%+v", shown.Hints)
	}
	problem.Tests[1].Hidden = false
	if report := h.expectNothingRun(); !reflect.DeepEqual(report.Hints, first.Hints) {
		t.Errorf("first %+v\nagain %+v", first.Hints, report.Hints)
	}
	problem.Tests[1].Name = "thirty"
	if hints := fmt.Sprint(h.expectRuns("").Hints); hints != strings.ReplaceAll(fmt.Sprint(first.Hints), "t30", "thirty") {
		t.Error(hints)
	}

	known := doubling(t, readsN+`printf("%d\n", n * n);`)
	known.Tests, h.problem = problem.Tests, known
	h.runner = equipped(t, known)
	if got := hintIDs(h.expectRuns("")); got != "known wrong-line smallest-input" || h.last.Ran {
		t.Errorf("%s, %t", got, h.last.Ran)
	}
	h.expectNothingRun()
}

func TestChecksAndSuitesKeepTheirRuns(t *testing.T) {
	t.Parallel()
	needLinux(t)
	testenv.NeedTools(t, "valgrind")
	problem := texts{"problem.yaml": `
limits: {time: 20s}
cases: [{name: plain, stdout: ok, points: 1}, {name: leaky, args: [leak], stdout: ok, points: 1}]
checks:
  - {memory: true, points: 2}
  - {name: style, command: "sh -c '! grep -n TODO {sources}'", points: 4}
`}.load(t)
	all := problem.Tests
	problem.Tests = slices.Delete(slices.Clone(all), 1, 2)
	h := history{T: t, runner: newTestRunner(t, Config{}), problem: problem, source: mainInC(`puts(argc > 1 ? strcpy(malloc(3), "ok") : "ok");`).source(t)}
	scores := fmt.Sprint(*h.expectRuns("plain").Score, *h.expectNothingRun().Score)
	problem.Tests = all
	if scores += fmt.Sprint(" ", *h.expectRuns("leaky").Score, *h.expectNothingRun().Score); scores != "7 7 6 6" {
		t.Error(scores)
	}

	h.problem, h.source = texts{
		"problem.yaml": "limits: {time: 20s}\nreference: box.py\nunit_tests: {framework: unittest, files: [test_box.py]}\n", "box.py": "items = []\n",
		"test_box.py": "import unittest, box\nclass Box(unittest.TestCase):\n def test_a(self): box.items.append(1)\n def test_b(self): self.assertEqual(box.items, [1])\n",
	}.load(t), texts{"box.py": "items = list()\n"}.source(t)
	must(t, h.runner.LearnUnitTests(t.Context(), h.problem))
	h.expectRuns("Box.test_a Box.test_b")
	h.problem.Tests[0].Points = 1
	h.expectNothingRun()
	if h.problem.Tests = h.problem.Tests[1:]; h.expectRuns("Box.test_b").Verdict != WrongAnswer {
		t.Error("a case kept the result that it owed to another")
	}
}

// Gob passes over a field that is not exported, so each needs its place in a keptResult, or a reason to have none.
func TestEveryFieldOfAResultIsKept(t *testing.T) {
	madeAnew := []string{"shortDetail", "checkerMessage", "key", "reused"}
	for field := range reflect.TypeFor[TestResult]().Fields() {
		_, kept := reflect.TypeFor[keptResult]().FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, field.Name) })
		if !field.IsExported() && !kept && !slices.Contains(madeAnew, field.Name) {
			t.Error(field.Name)
		}
	}
}

// pointAtZeros gives every pointer within a value something to point at, and every list one element.
func pointAtZeros(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		pointAtZeros(value.Elem())
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		pointAtZeros(value.Index(0))
	case reflect.Struct:
		for field, member := range value.Fields() {
			if field.IsExported() {
				pointAtZeros(member)
			}
		}
	}
}

func TestAZeroIsNotKeptAsNothing(t *testing.T) {
	var want struct {
		Result  TestResult
		Printed *printed
		Checked checkedRun
		Traced  tracedRun
		Hints   keptHints
	}
	pointAtZeros(reflect.ValueOf(&want).Elem())
	want.Result.printed, want.Result.Points, want.Result.reused = want.Printed, nil, true
	k := loadKept(nil, nil)
	k.results.put("", keep(want.Result))
	k.memoryChecks.put("", want.Checked)
	k.tracedRuns.put("", want.Traced)
	k.hints.put("", want.Hints)
	data, _ := k.encode()
	got, k := want, loadKept(nil, data)
	got.Result = k.results.earlier[""].restore(oneTest("", ""), problems.Test{})
	got.Checked, got.Traced, got.Hints = k.memoryChecks.earlier[""], k.tracedRuns.earlier[""], k.hints.earlier[""]
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestAFailureThatBecomesTheFirstGetsItsWholeDetail(t *testing.T) {
	t.Parallel()
	needLinux(t)
	problem := oneTest("", "")
	problem.Tests = numbered(1, 2)
	h := history{T: t, runner: newTestRunner(t, Config{}), problem: problem, source: mainInC(readsN + `printf("start %d", n); fprintf(stderr, "%2000d", n); abort();`).source(t)}
	h.expectRuns("t1 t2")
	problem.Tests = problem.Tests[1:]
	for _, report := range []*Report{h.expectRuns(""), h.expectNothingRun()} {
		if detail := report.Tests[0].Detail; detail.Output != "start 2" || len(detail.Stderr) != 2000 {
			t.Errorf("%+v", detail)
		}
	}
}

func TestASmallestInputTakesNoValueFromATestThatIsHiddenLater(t *testing.T) {
	t.Parallel()
	problem := doubling(t)
	problem.Tests = numbered(900, 950, 717)
	h := history{T: t, runner: equipped(t, problem), problem: problem, source: mainInC(readsN + `printf("%d\n", n == 717 ? 1434 : 0);`).source(t)}
	shown := func(report *Report) string { return fmt.Sprint(report.ForStudent().Hints) }
	if hints := shown(h.expectRuns("t900 t950 t717")); !strings.Contains(hints, "718") {
		t.Fatal(hints)
	}
	problem.Tests[2].Hidden = true
	if hints := shown(h.expectNothingRun()); strings.Contains(hints, "718") {
		t.Error(hints)
	}
}

func TestAVisibleTestsOwnInputStaysShownThoughAHiddenTestRepeatsIt(t *testing.T) {
	t.Parallel()
	problem := doubling(t)
	problem.Tests = numbered(5, 5, 9)
	problem.Tests[1].Name, problem.Tests[1].Hidden = "secret", true
	h := history{T: t, runner: equipped(t, problem), problem: problem, source: mainInC(readsN + `printf("%d\n", n == 5 ? 0 : 2 * n);`).source(t)}
	first := hintIDs(h.expectRuns("t5 secret t9"))
	problem.Tests[0].Points++
	if kept := hintIDs(h.expectNothingRun()); kept != first || !strings.Contains(first, "smallest-input") {
		t.Errorf("the hints %q became %q", first, kept)
	}
}
