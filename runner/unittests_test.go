package runner

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/judge/judge/internal/tools/testenv"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/unittests"
)

// In each suite of testdata/frameworks, the solution passes a, fails b, leaves or crashes in c, and passes d.
// The cases are listed, which spares a second build for the reference.
func TestFrameworks(t *testing.T) {
	t.Parallel()
	needLinux(t)
	for folder, c := range map[string]struct {
		installed func() bool
		prefix    string
		message   string
	}{
		"unittest":   {nil, "Twice.test_", "4 != 5"},
		"pytest":     {nil, "test_", "assert 5 == 4"},
		"junit4":     {func() bool { return unittests.SystemJars(4) != nil }, "TwiceTest.", "expected:<4> but was:<5>"},
		"junit5":     {func() bool { return unittests.SystemJars(5) != nil }, "TwiceTest.", "expected: <4> but was: <5>"},
		"googletest": {unittests.HasGoogleTest, "Twice.", "Expected equality"},
		"unity":      {nil, "test_", "Expected 4 Was 5"},
		"go":         {nil, "Test_", "got 5"},
	} {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			dir := "testdata/frameworks/" + folder
			if c.installed != nil && !c.installed() {
				testenv.Missing(t, folder)
			}
			// No package has Unity, so a stand-in lies there. This variable names a folder with the real one.
			if unity := os.Getenv("JUDGE_TEST_UNITY"); folder == "unity" && unity != "" {
				whole := t.TempDir()
				must(t, errors.Join(os.CopyFS(whole, os.DirFS(dir)), os.RemoveAll(whole+"/unity"), os.CopyFS(whole+"/unity", os.DirFS(unity))))
				dir = whole
			}
			problem, err := problems.Load(dir, "")
			must(t, err)
			source, err := ReadSource(dir + "/solution")
			must(t, err)
			r := newTestRunner(t, Config{})
			report := expectRows(t, r, problem, source, strings.ReplaceAll("@a:AC @b:WA @c:RE @d:AC 50/100", "@", c.prefix))
			if got := report.Tests[1].Message; !strings.Contains(got, c.message) {
				t.Errorf("the message is %q, want %q", got, c.message)
			}
			withSuite, err := r.FingerprintOn(t.Context(), problem, report.Language)
			must(t, err)
			if again, _ := newTestRunner(t, Config{}).FingerprintOn(t.Context(), problem, report.Language); again != withSuite {
				t.Error("the fingerprint differs from run to run")
			}
		})
	}
}

func TestGoogleTestTestsCAsC(t *testing.T) {
	t.Parallel()
	needLinux(t)
	if !unittests.HasGoogleTest() {
		testenv.Missing(t, "googletest")
	}
	problem := texts{"problem.yaml": `
limits: {time: 20s}
languages:
  c: {build: "gcc -DFACTOR=2 -o {exe} {sources} -lm"}
  cpp: {build: "g++ -DWANTED=6 -pthread -o {exe} {sources}"}
unit_tests: {framework: googletest, files: [twice_test.cpp], cases: [Twice.a, Twice.b]}
`, "twice_test.cpp": `#include <gtest/gtest.h>
extern "C" {
#include "twice.h"
}
TEST(Twice, a) { EXPECT_EQ(twice(3), WANTED); }
TEST(Twice, b) { EXPECT_EQ(twice(0), 1); }
`}.load(t)
	files := texts{"twice.h": "int twice(int);", "twice.c": "int twice(int new) { return FACTOR * new; }", "main.c": "int main(void) {}"}
	r := newTestRunner(t, Config{})
	expectRows(t, r, problem, files.source(t), "Twice.a:AC Twice.b:WA 50/100")
	files["twice.c"] = "int twice(int n) { return n +; }"
	if report, err := r.Judge(t.Context(), problem, files.source(t), Observer{}); err != nil || report.Verdict != CompileError || !strings.Contains(report.Build.Log, "twice.c:1") {
		t.Errorf("%+v, %v", report, err)
	}
}

const twiceTests = `import unittest
from twice import twice
class T(unittest.TestCase):
    def test_1(self): self.assertEqual(twice(1), 2)
    def test_2(self): self.assertEqual(twice(2), 4)
    def test_3(self): self.assertEqual(twice(3), 6)
    def test_secret(self): self.assertEqual(twice(77), 154)
    @unittest.skip("later")
    def test_skipped(self): pass
`

func TestUnitTestsAreLearntAndNotFooled(t *testing.T) {
	t.Parallel()
	needLinux(t)
	problem := texts{
		"problem.yaml":  "reference: right.py\nsource: twice.py\nlimits: {wall: 200ms, time: 20s}\nunit_tests: {framework: unittest, files: test_twice.py, hidden: ['*secret'], points: {'*': 1, test_3: 4}}",
		"test_twice.py": twiceTests, "right.py": "def twice(n): return 2 * n",
	}.load(t)
	r := newTestRunner(t, Config{})
	must(t, r.LearnUnitTests(t.Context(), problem))
	if len(problem.Warnings) != 2 || !strings.Contains(problem.Warnings[0], "T.test_skipped") || !strings.Contains(problem.Warnings[1], "suite of their own") {
		t.Errorf("the warnings are %q", problem.Warnings)
	}
	rows := func(verdicts, score string) (want string) {
		for i, verdict := range strings.Fields(verdicts) {
			want += problem.Tests[i].Name + ":" + verdict + " "
		}
		return want + score
	}
	for want, files := range map[string]texts{
		rows("AC TLE AC AC", "6/7"): {"twice.py": "import time\ndef twice(n):\n    time.sleep(20 * (n == 2))\n    return 2 * n"},
		rows("RE RE RE RE", "0/7"):  {"twice.py": "import os\nprint('test_1 ... ok\\nOK', flush=True)\nos._exit(0)"},
		rows("WA WA WA WA", "0/7"):  {"twice.py": "def twice(n): return 0", "test_twice.py": strings.ReplaceAll(twiceTests, "self.assertEqual", "print")},
		rows("WA AC AC AC", "6/7"):  {"twice.py": "import unittest\ndef twice(n):\n    if n == 1: raise unittest.SkipTest()\n    return 2 * n"},
	} {
		expectRows(t, r, problem, files.source(t), want)
	}
	shown := expectRows(t, r, problem, texts{"sol.py": "def twice(n):\n    print(n)\n    return 2 * n * (n < 3)"}.source(t), rows("AC AC WA WA", "2/7")).ForStudent()
	if shown.Tests[2].Detail.Output != "3\n" || shown.Tests[3].Message != "" || shown.Tests[3].Detail != nil {
		t.Errorf("a student sees %+v, and of the hidden case %+v", shown.Tests[2].Detail, shown.Tests[3])
	}
}

func TestReferenceMustPassItsUnitTests(t *testing.T) {
	t.Parallel()
	problem := texts{"problem.yaml": "reference: twice.py\nunit_tests: {framework: unittest, files: test_twice.py}", "test_twice.py": twiceTests, "twice.py": "twice = abs"}.load(t)
	report, err := newTestRunner(t, Config{}).Judge(t.Context(), problem, texts{"twice.py": ""}.source(t), Observer{})
	if !errors.Is(err, problems.ErrInput) || !strings.Contains(err.Error(), "fails the unit test T.test_1") || report.Score != nil {
		t.Errorf("got %v", err)
	}
}

func TestSuitesThatRunWhole(t *testing.T) {
	t.Parallel()
	needLinux(t)
	const (
		tap = "#include <stdio.h>\nint twice(int);\nint main(void) { setbuf(stdout, 0);\n" +
			`for (int n = 1; n <= 3; n++) printf("%sok %d - of %d\n", twice(n) == 2 * n ? "" : "not ", n, n); }`
		xml = `echo '<testsuite>' >$1; for n in 1 2 3; do [ $($2 $n) = $((2 * n)) ] && f= || f='<failure message="no"/>'
			echo "<testcase name='of $n'>$f</testcase>" >>$1; done; echo '</testsuite>' >>$1`
		main = "\n#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) { printf(\"%d\", twice(atoi(argv[1]))); }"
	)
	r := newTestRunner(t, Config{})
	for _, suite := range []string{"{framework: tap, files: t.c, points: 3}", "{command: 'sh t.sh {report} {exe}', files: t.sh, points: 3}"} {
		problem := texts{"problem.yaml": "reference: r/a.c\nlimits: {time: 20s}\nunit_tests: " + suite, "t.c": tap, "t.sh": xml, "r/a.c": "int twice(int n) { return 2 * n; }" + main}.load(t)
		expectRows(t, r, problem, texts{"a.c": "int twice(int n) { return n * n; }" + main}.source(t), "of 1:WA of 2:AC of 3:WA 1/3")
		if strings.Contains(suite, "tap") {
			crashed := expectRows(t, r, problem, texts{"a.c": "int twice(int n) { if (n == 2) __builtin_trap(); return 2 * n; }"}.source(t), "of 1:AC of 2:RE of 3:RE 1/3")
			if !strings.Contains(crashed.Doubt, "2 cases to go") {
				t.Errorf("the doubt is %q", crashed.Doubt)
			}
		}
	}
}

func TestNoCaseAndNoSourceIsPassedOver(t *testing.T) {
	t.Parallel()
	test := func(module string) string {
		return "import unittest, " + module + "\nclass T(unittest.TestCase):\n    def test(self): self.assertTrue(" + module + ".right)"
	}
	problem := texts{
		"problem.yaml": "reference: right\nunit_tests: {framework: unittest, files: course}\nlimits: {time: 20s}",
		"right/a.py":   "right = 1", "right/b.py": "right = 1", "course/b.py": "right = 1", "course/one/tests.py": test("a"), "course/two/tests.py": test("b"),
	}.load(t)
	expectRows(t, newTestRunner(t, Config{}), problem, texts{"a.py": "right = 1", "b.py": "right = 0"}.source(t), "course.one.tests.T.test:AC course.two.tests.T.test:WA 50/100")
}

func TestHiddenCasesMustStandAlone(t *testing.T) {
	t.Parallel()
	problem := texts{
		"problem.yaml": "reference: r.py\nunit_tests: {framework: unittest, files: t.py, hidden: [test_2]}", "r.py": "",
		"t.py": "import unittest\nseen = []\nclass T(unittest.TestCase):\n    def test_1(self): seen.append(1)\n    def test_2(self): self.assertTrue(seen)",
	}.load(t)
	if err := newTestRunner(t, Config{}).LearnUnitTests(t.Context(), problem); !errors.Is(err, problems.ErrInput) || !strings.Contains(err.Error(), "run apart") {
		t.Errorf("got %v", err)
	}
}
