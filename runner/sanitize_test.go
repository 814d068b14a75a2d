package runner

import (
	"runtime"
	"strings"
	"testing"

	"github.com/judge/judge/internal/tools/testenv"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/lang"
)

func TestCrashIsTracedToItsLine(t *testing.T) {
	testenv.NeedTools(t, "gcc", "g++")
	if runtime.GOOS != "linux" {
		testenv.Missing(t, "the sanitizers of Linux")
	}
	for _, c := range []struct {
		level            Isolation
		file, code, want string
	}{
		{Full, "null.c", `return fgetc(fopen("missing", "r"));`, "null pointer"},
		{Full, "divide.c", `volatile int zero = 0; return 7 / zero;`, "division by zero"},
		{Landlock, "index.c", `static int a[10]; volatile int i = 1 << 29; a[i] = 1; return a[i - 1];`, "index 536870912 out of bounds for type 'int [10]'"},
		{Landlock, "heap.c", `volatile char *p = malloc(4); p[6] = 1; return 3;`, "it writes outside a vector, a string or a block from malloc or new"},
		{Full, "assert.c", `assert(1 + 1 == 3);`, "Assertion `1 + 1 == 3' failed"},
		{Full, "my at.cpp", `return std::vector<int>(3).at(7);`, "nothing catches the exception std::out_of_range: "},
		{Full, "exit.c", `return 3;`, ""},
	} {
		t.Run(c.file, func(t *testing.T) {
			r := newTestRunner(t, Config{Isolation: c.level})
			r.noHints = false
			problem, err := problems.Load("escape", "")
			if err != nil {
				t.Fatal(err)
			}
			problem.Tests = problem.Tests[:1]
			code := "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n#ifdef __cplusplus\n#include <vector>\n#endif\nint main() {\n  " + c.code + "\n}\n"
			source, _ := NewSource(problems.NewFile(c.file, []byte(code)))
			report, err := r.Judge(t.Context(), problem, source, Observer{})
			if err != nil || report.Verdict != RuntimeError {
				t.Fatalf("verdict %s, error %v", report.Verdict, err)
			}
			hint := ""
			for _, h := range report.Hints {
				if h.ID == "sanitizer" {
					hint = h.Text
				}
			}
			if c.want == "" && hint != "" || c.want != "" && (!strings.Contains(hint, c.want) || !strings.Contains(hint, " at "+c.file+":8: ") || !strings.Contains(hint, "\n> 8 |   "+c.code)) {
				t.Errorf("hint %q, want %q on line 8", hint, c.want)
			}
		})
	}
}

// A program can print anything, in a sanitizer's form too.
func FuzzReadSanitizer(f *testing.F) {
	f.Add("a.c:2:5: runtime error: division by zero\n")
	f.Add("a.c:99999999999999999999: runtime error: x\n")
	f.Add("what():  x\n==2==ERROR: AddressSanitizer: ABRT on\n #0 0x1 in main /box/a.c:1\n")
	f.Fuzz(func(t *testing.T, stderr string) {
		found, ok := readSanitizer(stderr, []lang.File{{Name: "a.c", Content: []byte("one\ntwo")}})
		if ok && (found.Cause == "" || len(found.Cause) > 400 || (found.File == "a.c") != (found.Line > 0)) {
			t.Errorf("finding %+v", found)
		}
	})
}
