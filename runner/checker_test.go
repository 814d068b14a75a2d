package runner

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/problems"
)

// Both checkers accept any proper divisor of the input, and insist on getting the answer 2.
const (
	icpcDivisor = `
	int n, answer, d;
	if (fscanf(fopen(argv[1], "r"), "%d", &n) != 1 || fscanf(fopen(argv[2], "r"), "%d", &answer) != 1 || answer != 2) return 99;
	if (argc != 5 || strcmp(argv[4], "strict") || chdir(argv[3])) return 98;
	fputs("SECRET", fopen("judgemessage.txt", "w")); fputs("SECRET", stderr); puts("SECRET");
	if (scanf("%d", &d) != 1) return 43;
	if (d > 1 && d < n && n % d == 0) return 42;
	fprintf(fopen("teammessage.txt", "w"), "%d is no divisor\nSECRET", d); return 43;`
	testlibDivisor = `
	int n, answer, d;
	if (fscanf(fopen(argv[1], "r"), "%d", &n) != 1 || fscanf(fopen(argv[3], "r"), "%d", &answer) != 1 || answer != 2) return 3;
	if (argc != 5 || strcmp(argv[4], "strict")) return 3;
	if (fscanf(fopen(argv[2], "r"), "%d", &d) != 1) return 2;
	if (d > 1 && d < n && n % d == 0) return 0;
	fprintf(stderr, "%d is no divisor\nSECRET", d); return 1;`
)

// program takes the one file of the texts.
func (files texts) program(t *testing.T) (program problems.Program) {
	t.Helper()
	for name, content := range files {
		needLanguageOf(t, name)
		program = problems.Program{Name: name, Files: []problems.File{problems.NewFile(name, []byte(content))}}
	}
	return program
}

func checkedBy(t *testing.T, convention problems.Convention, checker texts) *problems.Problem {
	t.Helper()
	problem := oneTest("12\n", "2\n")
	problem.Programs.Checker = problems.Checker{Program: checker.program(t), Convention: convention, Flags: []string{"strict"}}
	return problem
}

func TestCheckerGivesTheVerdict(t *testing.T) {
	t.Parallel()
	needLinux(t)
	r := newTestRunner(t, Config{})
	for convention, checker := range map[problems.Convention]string{problems.ICPC: icpcDivisor, problems.Testlib: testlibDivisor} {
		for _, c := range []struct {
			body    string
			verdict Verdict
			part    string
		}{
			{`puts("3");`, Accepted, ""},
			{`puts("5");`, WrongAnswer, "the checker says: 5 is no divisor"},
			{`puts("three");`, WrongAnswer, "the checker says: wrong"},
			{`puts("3"); return 1;`, RuntimeError, "exit code 1"},
		} {
			report := expect(t, r, checkedBy(t, convention, mainInC(checker)), mainInC(c.body).source(t), c.verdict, c.part)
			shown, err := json.Marshal(report.ForStudent())
			if must(t, err); strings.Contains(string(shown), "SECRET") {
				t.Errorf("%s, %s: the report shows what is for the instructor: %s", convention, c.body, shown)
			}
		}
	}
}

func TestBrokenCheckerIsTheJudgesFailure(t *testing.T) {
	t.Parallel()
	needLinux(t)
	r := newTestRunner(t, Config{})
	for name, c := range map[string]struct {
		convention problems.Convention
		checker    texts
		want       string
	}{
		"0 under icpc":     {problems.ICPC, mainInC("return 0;"), "exit code 0"},
		"42 under testlib": {problems.Testlib, mainInC("return 42;"), "exit code 42"},
		"testlib's fail":   {problems.Testlib, mainInC("return 3;"), "exit code 3"},
		"partial points":   {problems.Testlib, mainInC("return 7;"), "partial points"},
		"crash":            {problems.Testlib, mainInC("abort();"), "SIGABRT"},
		"does not build":   {problems.ICPC, mainInC("broken"), "does not build"},
		"traceback":        {problems.Testlib, texts{"check.py": "int('x')\n"}, "ValueError"},
		"syntax error":     {problems.Testlib, texts{"check.py": "def (\n"}, "does not build"},
	} {
		t.Run(name, func(t *testing.T) {
			report, err := r.Judge(t.Context(), checkedBy(t, c.convention, c.checker), mainInC(`puts("3");`).source(t), Observer{})
			if err == nil || !strings.Contains(err.Error(), c.want) || report.Verdict != JudgeError || report.Score != nil {
				t.Errorf("verdict %s, score %v, error %v", report.Verdict, report.Score, err)
			}
		})
	}
}

func TestCheckerCannotReadTheHostsFiles(t *testing.T) {
	t.Parallel()
	needLinux(t)
	private := filepath.Join(texts{"private.txt": "made by the test"}.write(t), "private.txt")
	checker := mainInC(fmt.Sprintf(`fputs(fopen(%q, "r") ? "open" : "closed", stderr); return 1;`, private))
	for level, want := range map[Isolation]string{Full: "closed", Landlock: "closed", None: "open"} {
		t.Run(string(level), func(t *testing.T) {
			r := newTestRunner(t, Config{Isolation: level})
			expect(t, r, checkedBy(t, problems.Testlib, checker), mainInC(`puts("3");`).source(t), WrongAnswer, "says: "+want)
		})
	}
}
