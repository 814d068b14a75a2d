package runner

import (
	"strings"
	"testing"

	"github.com/judge/judge/problems"
)

// relay wants a number back that the program has passed to itself in disguise. It keeps the number in its feedback folder.
const relay = `
	char word[9], code[99]; int n, kept; FILE *in = fopen(argv[1], "r");
	if (fscanf(in, "%8s", word) != 1 || chdir(argv[3]) || !access("nextpass.in", F_OK)) return 99;
	if (TALKS) { fscanf(in, "%98s", code); printf("%s %s\n", word, code); fflush(stdout); rewind(in); fscanf(in, "%8s", word); }
	if (word[0] == 'd') return fscanf(fopen("kept", "r"), "%d", &kept) == 1 && scanf("%d", &n) == 1 && n == kept ? 42 : 43;
	if (fscanf(in, "%d", &n) != 1 || scanf("%98s", code) != 1) return 43;
	fprintf(fopen("kept", "w"), "%d", n); fprintf(fopen("nextpass.in", "w"), "decode %s\r\n", code);
	return 42;`

func TestPasses(t *testing.T) {
	t.Parallel()
	needLinux(t)
	r := newTestRunner(t, Config{})
	const read = `char word[9]; int n; scanf("%8s %d", word, &n);`
	for _, talks := range []string{"0", "1"} {
		problem := oneTest("encode 5\n", "")
		checker := problems.Checker{Program: mainInC(strings.ReplaceAll(relay, "TALKS", talks)).program(t), Convention: problems.ICPC}
		if problem.Passes, problem.Programs.Checker = 2, checker; talks == "1" {
			problem.Programs.Checker, problem.Programs.Interactor = problems.Checker{}, checker
		}
		negating := mainInC(read + `printf("%d\n", -n);`).source(t)
		expect(t, r, problem, negating, Accepted, "")
		expect(t, r, problem, mainInC(read+`printf("%d\n", n + 1);`).source(t), WrongAnswer, "in pass 2")
		expect(t, r, problem, mainInC(read+`printf("%d\n", -n); return word[0] == 'e';`).source(t), RuntimeError, "in pass 1")
		remembering := `if (word[0] == 'e') fprintf(fopen("note", "w"), "%d", n); else if (fopen("note", "r")) n = 5; printf("%d\n", word[0] == 'e' ? 0 : n);`
		expect(t, r, problem, mainInC(read+remembering).source(t), WrongAnswer, "in pass 2")

		problem.Passes = 0
		if report, err := r.Judge(t.Context(), problem, negating, Observer{}); report.Verdict != JudgeError || !strings.Contains(err.Error(), "asks for pass 2") {
			t.Errorf("one pass too many: %s, %v", report.Verdict, err)
		}
	}
}

func TestLaterPassGetsItsInputToTheByte(t *testing.T) {
	t.Parallel()
	needLinux(t)
	problem := oneTest("encode 5\n", "")
	problem.Passes = 2
	problem.Programs.Checker = problems.Checker{Program: mainInC(strings.ReplaceAll(relay, "TALKS", "0")).program(t), Convention: problems.ICPC}
	wantsCR := `char word[9]; scanf("%8s %*d", word); puts(word[0] == 'e' || getchar() == '\r' ? "5" : "0");`
	expect(t, newTestRunner(t, Config{}), problem, mainInC(wantsCR).source(t), Accepted, "")
}

func TestCheckerAfterInteractor(t *testing.T) {
	t.Parallel()
	needLinux(t)
	r := newTestRunner(t, Config{})
	problem := interactive(problems.Testlib, `int n; if (scanf("%d", &n) != 1) return 2; fprintf(fopen(argv[2], "w"), "%d", 2 * n);`)
	checker := `int n; fscanf(fopen(argv[2], "r"), "%d", &n); fprintf(stderr, "got %d", n); return n != 6;`
	problem.Programs.Checker = problems.Checker{Program: mainInC(checker).program(t), Convention: problems.Testlib}
	expect(t, r, problem, mainInC(`puts("3");`).source(t), Accepted, "")
	expect(t, r, problem, mainInC(`puts("4");`).source(t), WrongAnswer, "got 8")
	expect(t, r, problem, mainInC(`puts("3"); return 1;`).source(t), RuntimeError, "exit code 1")
}
