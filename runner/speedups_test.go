package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/tools/testenv"
	"github.com/judge/judge/runner/internal/lang"
)

// plainLanguages have none of the means that only save time.
func plainLanguages() Languages {
	languages := BuiltinLanguages()
	for _, id := range []string{"c", "cpp", "java", "python"} {
		l := languages[id]
		l.Precompile, l.Prepare, l.BuildEnv = false, lang.Prepare{}, nil
		if id == "python" {
			l.Build = []lang.Command{strings.Fields("python3 -I -S -m py_compile {sources}")}
		}
		languages[id] = l
	}
	return languages
}

// outcome is all that a judging gives but for its figures, with the executable or the class, and whether it is run with class data.
func outcome(t *testing.T, r *Runner, files texts) (text string, verdict Verdict, classData bool) {
	t.Helper()
	problem := oneTest("", "")
	problem.Tests = numbered(2, 3)
	source := files.source(t)
	source.Strict = true // Else a missing header is supplied.
	var built []byte
	report, err := r.Judge(t.Context(), problem, source, Observer{EveryFailure: true, Built: func(p *Program) {
		if p.Built() {
			classData = len(p.built.View.Mounts) > 1
			for _, name := range []string{lang.ProgramName(), "Main.class"} {
				content, _ := os.ReadFile(filepath.Join(p.built.View.Mounts[0].Dir, name)) // It has at most one of them.
				built = append(built, content...)
			}
		}
	}})
	must(t, err)
	for i := range report.Tests {
		report.Tests[i].CPUms, report.Tests[i].Wallms, report.Tests[i].MemoryKiB = 0, 0, 0
	}
	return fmt.Sprintf("%s\n%x", asJSON(t, report), built), report.Verdict, classData
}

func TestTheSameVerdictsWithEveryMeansOnAndOff(t *testing.T) {
	t.Parallel()
	needLinux(t)
	const (
		shared  = "// A class's usual start.\n#include <cstdio>\n#include <cstring>\n"
		doubles = `int main() { int n; if (scanf("%d", &n) == 1) printf("%d\n", n * (int)strlen("ab")); }` + "\n"
		inJava  = "import java.util.*;\npublic class Main { enum Day { A, B, C, D, E, F }\npublic static void main(String[] args) { int n = new Scanner(System.in).nextInt(); %s } }\n"
	)
	type row struct {
		files     texts
		verdict   Verdict
		classData bool
	}
	cpp := func(text string, verdict Verdict) row { return row{files: texts{"main.cpp": text}, verdict: verdict} }
	python := func(text string, verdict Verdict) row { return row{files: texts{"main.py": text}, verdict: verdict} }
	for language, rows := range map[string][]row{
		"cpp": {
			cpp(shared+doubles, Accepted),
			cpp(shared+"int unused() {}\n"+doubles, Accepted),
			cpp(shared+"#include <cstdlib>\nint main() { abort(); }\n", RuntimeError),
			cpp("#include <cstdio>\n"+doubles, CompileError),
			cpp("#include <cstdio>\n// \\\n#include <cstring>\n"+doubles, CompileError),
			cpp("#include <cstdio>\n#define strlen(text) 2\n#include <cstring>\n"+doubles, CompileError),
			cpp(shared+"int strlen;\n"+doubles, CompileError),
			{files: texts{"main.cpp": shared + doubles, "other.cpp": "#include <cstdio>\nstatic int strcpy = 1;\nint other() { return strcpy; }\n"}, verdict: Accepted},
		},
		"c": {{files: mainInC(readsN + `printf("%d\n", n * n);`), verdict: WrongAnswer}},
		"python": {
			python("import sys\nprint(2 * int(input()) if sys.meta_path[0].__name__ == 'NoForkServer' else 0)\n", Accepted),
			python("print(1 is 1)\n", WrongAnswer), python("return 1\n", CompileError), python("print(1 / 0)\n", RuntimeError),
		},
		"java": {
			{files: texts{"Main.java": fmt.Sprintf(inJava, "nonsense")}, verdict: CompileError},
			{texts{"Main.java": fmt.Sprintf(inJava, `System.out.printf("%d%n", n * n); if (n == 3) new ArrayList<>().get(0);`)}, RuntimeError, true},
			{files: texts{"Main.java": fmt.Sprintf(inJava, `System.out.println(new HashSet<>(List.of(Day.values())));`)}, verdict: WrongAnswer},
		},
	} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			// Its own cache makes each build a real one, except that Java's archive takes seconds to make.
			cache, unique := t.TempDir(), "\n"
			if language == "java" {
				cache, unique = "", "// "+t.TempDir()
			}
			on, off := newTestRunner(t, Config{CacheDir: cache}), newTestRunner(t, Config{CacheDir: t.TempDir(), Languages: plainLanguages()})
			for i, row := range rows {
				if text, ok := row.files["Main.java"]; ok {
					row.files["Main.java"] = text + unique
				}
				fast, verdict, classData := outcome(t, on, row.files)
				plain, _, _ := outcome(t, off, row.files)
				if row.classData && !classData {
					testenv.Missing(t, "a JDK that takes the archive")
				}
				if fast != plain || verdict != row.verdict || classData != row.classData {
					t.Errorf("row %d: %s, class data %t\non:  %.900s\noff: %.900s", i, verdict, classData, fast, plain)
				}
			}
			headers, err := filepath.Glob(cache + "/prepared-*/*.h")
			must(t, err)
			if language == "cpp" && !slices.ContainsFunc(headers, func(name string) bool { text, _ := os.ReadFile(name); return strings.HasSuffix(shared, string(text)) }) {
				t.Errorf("the shared header was not precompiled: %q", headers)
			}
		})
	}
}
