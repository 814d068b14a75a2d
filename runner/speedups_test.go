package runner

import (
	"fmt"
	"os"
	"path/filepath"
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

// outcome is all that a judging gives but for its figures, with the executable or the class.
func outcome(t *testing.T, r *Runner, files texts) (text string, verdict Verdict) {
	t.Helper()
	problem := oneTest("", "")
	problem.Tests = numbered(2, 3)
	source := files.source(t)
	source.Strict = true // Else a missing header is supplied.
	var built []byte
	report, err := r.Judge(t.Context(), problem, source, Observer{EveryFailure: true, Built: func(p *Program) {
		if p.Built() {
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
	return fmt.Sprintf("%s\n%x", asJSON(t, report), built), report.Verdict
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
		files   texts
		verdict Verdict
	}
	cpp := func(text string, verdict Verdict) row { return row{texts{"main.cpp": text}, verdict} }
	python := func(text string, verdict Verdict) row { return row{texts{"main.py": text}, verdict} }
	for language, rows := range map[string][]row{
		"cpp": {
			cpp(shared+doubles, Accepted),
			cpp(shared+"int unused() {}\n"+doubles, Accepted),
			cpp(shared+"#include <cstdlib>\nint main() { abort(); }\n", RuntimeError),
			cpp("#include <cstdio>\n"+doubles, CompileError),
			cpp("#include <cstdio>\n// \\\n#include <cstring>\n"+doubles, CompileError),
			cpp("#include <cstdio>\n#define strlen(text) 2\n#include <cstring>\n"+doubles, CompileError),
			cpp(shared+"int strlen;\n"+doubles, CompileError),
			{texts{"main.cpp": shared + doubles, "other.cpp": "#include <cstdio>\nstatic int strcpy = 1;\nint other() { return strcpy; }\n"}, Accepted},
		},
		"c": {{mainInC(readsN + `printf("%d\n", n * n);`), WrongAnswer}},
		"python": {
			python("import sys\nprint(2 * int(input()) if sys.meta_path[0].__name__ == 'NoForkServer' else 0)\n", Accepted),
			python("print(1 is 1)\n", WrongAnswer), python("return 1\n", CompileError), python("print(1 / 0)\n", RuntimeError),
		},
		"java": {
			{texts{"Main.java": fmt.Sprintf(inJava, "nonsense")}, CompileError},
			{texts{"Main.java": fmt.Sprintf(inJava, `System.out.printf("%d%n", n * n); if (n == 3) new ArrayList<>().get(0);`)}, RuntimeError},
			{texts{"Main.java": fmt.Sprintf(inJava, `System.out.println(new HashSet<>(List.of(Day.values())) + " " + new Object());`)}, WrongAnswer},
		},
	} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			cache := t.TempDir()
			on, off := newTestRunner(t, Config{CacheDir: cache}), newTestRunner(t, Config{CacheDir: t.TempDir(), Languages: plainLanguages()})
			for i, row := range rows {
				fast, verdict := outcome(t, on, row.files)
				if plain, _ := outcome(t, off, row.files); fast != plain || verdict != row.verdict {
					t.Errorf("row %d: %s\non:  %.900s\noff: %.900s", i, verdict, fast, plain)
				}
			}
			if name := map[string]string{"cpp": "*.gch", "java": "*.jsa"}[language]; name != "" {
				if made, _ := filepath.Glob(cache + "/prepared-*/" + name); made == nil {
					testenv.Missing(t, "a toolchain that makes "+name)
				}
			}
		})
	}
}
