package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/tools/testenv"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner"
)

const (
	doubles = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n"
	squares = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n * n); }\n"
)

// A course has a problem of doubling, a class in which ann is right and bob half right, and a folder of marks.
type course struct {
	*testing.T
	dir    string
	config runner.Config
	plan   Plan
	change func(*problems.Problem)
}

func newCourse(t *testing.T) *course {
	testenv.NeedTools(t, "gcc")
	t.Parallel()
	c := &course{T: t, dir: t.TempDir(), change: func(*problems.Problem) {}}
	c.config = runner.Config{CacheDir: c.path("cache"), Jobs: 1, NoHints: true}
	c.plan = Plan{Class: c.path("class"), Out: c.path("marks")}
	for name, content := range map[string]string{
		"double/1.in": "2", "double/1.ans": "4", "double/2.in": "3", "double/2.ans": "6", "class/ann.c": doubles, "class/bob.c": squares,
	} {
		c.write(name, content)
	}
	return c
}

func (c *course) path(name string) string { return filepath.Join(c.dir, name) }

func (c *course) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *course) write(name, content string) {
	c.must(os.MkdirAll(filepath.Dir(c.path(name)), 0o755))
	c.must(os.WriteFile(c.path(name), []byte(content), 0o644))
}

func (c *course) read(name string) string {
	content, err := os.ReadFile(c.path(name))
	c.must(err)
	return string(content)
}

func (c *course) try(ctx context.Context) (*Summary, error) {
	problem, err := problems.Load(c.path("double"), "")
	c.must(err)
	c.change(problem)
	r, err := runner.New(c.config)
	c.must(err)
	defer r.Close()
	return Run(ctx, r, problem, c.plan)
}

// expect grades, and holds how many were judged, the marks and the moves against a text.
func (c *course) expect(want string) {
	c.Helper()
	summary, err := c.try(c.Context())
	c.must(err)
	show := func(score *float64) string {
		if score == nil {
			return "-"
		}
		return fmt.Sprint(*score)
	}
	got := fmt.Sprintf("judged %d:", summary.Judged)
	for _, student := range summary.Book.Students {
		got += fmt.Sprintf(" %s=%s", student.ID, show(student.Score))
	}
	for _, move := range summary.Moved {
		got += fmt.Sprintf(", %s %s>%s", move.ID, show(move.Old), show(move.New))
	}
	if got != want {
		c.Fatalf("got  %s\nwant %s", got, want)
	}
}

func (c *course) expectRefusal(words string) {
	c.Helper()
	if _, err := c.try(c.Context()); !errors.Is(err, problems.ErrInput) || !strings.Contains(err.Error(), words) {
		c.Fatalf("got %v, want bad input that says %q", err, words)
	}
}

func TestRerunJudgesOnlyWhatChanged(t *testing.T) {
	c := newCourse(t)
	c.expect("judged 2: ann=100 bob=50")
	page := c.read("marks/feedback/bob.html")
	c.must(os.Remove(c.path("marks/feedback/bob.html")))
	c.expect("judged 0: ann=100 bob=50")
	if c.read("marks/feedback/bob.html") != page {
		t.Error("a page that is made from a record differs from the first")
	}

	c.write("class/bob.c", doubles)
	c.expect("judged 1: ann=100 bob=100, bob 50>100")
	c.write("double/2.ans", "7")
	c.expect("judged 2: ann=50 bob=50, ann 100>50, bob 100>50")
	c.change = func(p *problems.Problem) { p.Limits.Memory *= 2 }
	c.expect("judged 2: ann=50 bob=50")
	c.plan.Strict = true
	c.expect("judged 2: ann=50 bob=50")

	c.config.Languages = runner.BuiltinLanguages()
	language := c.config.Languages["c"]
	language.Build[0] = append(language.Build[0], "-DOTHER")
	c.expect("judged 2: ann=50 bob=50")
	delete(c.config.Languages, "pascal")
	c.expect("judged 0: ann=50 bob=50")
	c.plan.Again = true
	c.expect("judged 2: ann=50 bob=50")
}

func TestPointsAndFeedbackChangeWithoutARun(t *testing.T) {
	c := newCourse(t)
	c.expect("judged 2: ann=100 bob=50")
	visible := c.read("marks/feedback/bob.html")
	c.change = func(p *problems.Problem) { p.Title, p.Statement = "Twice", "Double it." }
	c.expect("judged 0: ann=100 bob=50")

	c.change = func(p *problems.Problem) { p.Tests[0].Points = 30 }
	c.expect("judged 0: ann=80 bob=30, ann 100>80, bob 50>30")
	c.change = func(p *problems.Problem) { p.Tests[1].Hidden = true }
	c.expect("judged 0: ann=100 bob=50, ann 80>100, bob 30>50")
	if hidden := c.read("marks/feedback/bob.html"); strings.Contains(hidden, `class="diff"`) || !strings.Contains(visible, `class="diff"`) {
		t.Errorf("the page must stop showing a test that is now hidden:\n%s", hidden)
	}
}

func TestStudentsComeAndGo(t *testing.T) {
	c := newCourse(t)
	c.expect("judged 2: ann=100 bob=50")
	c.must(os.Rename(c.path("class/bob.c"), c.path("class/cy.c")))
	c.expect("judged 1: ann=100 cy=50, cy ->50, bob 50>-")
	for dir, want := range map[string]int{feedbackDir: 2, recordsDir: 2, keptDir: 2} {
		if entries, _ := os.ReadDir(c.path("marks/" + dir)); len(entries) != want {
			t.Errorf("%s holds %v, want %d files", dir, entries, want)
		}
	}
}

func TestInterruptedRunGoesOn(t *testing.T) {
	c := newCourse(t)
	for _, name := range []string{"cy", "dee", "eve"} {
		c.write("class/"+name+".c", doubles+"// "+name)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	judged := 0
	c.plan.Progress = func(p Progress) {
		if judged = p.Judged; judged == 1 {
			interrupt()
		}
	}
	if _, err := c.try(ctx); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if _, err := os.Stat(c.path("marks/" + gradesFile)); err == nil {
		t.Error("half a class was published")
	}
	c.expect(fmt.Sprintf("judged %d: ann=100 bob=50 cy=100 dee=100 eve=100", 5-judged))
}

func TestInterruptedAgainLeavesNoOldResult(t *testing.T) {
	c := newCourse(t)
	c.expect("judged 2: ann=100 bob=50")
	ctx, interrupt := context.WithCancel(t.Context())
	c.plan.Again, c.plan.Progress = true, func(Progress) { interrupt() }
	if _, err := c.try(ctx); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	c.plan.Again, c.plan.Progress = false, nil
	c.expect("judged 2: ann=100 bob=50")
}

func TestDamagedRecordIsMadeAgain(t *testing.T) {
	c := newCourse(t)
	c.expect("judged 2: ann=100 bob=50")
	records, _ := filepath.Glob(c.path("marks/" + recordsDir + "/*"))
	c.must(os.Truncate(records[0], 20))
	c.expect("judged 0: ann=100 bob=50")
	kept, _ := filepath.Glob(c.path("marks/" + keptDir + "/*"))
	c.must(errors.Join(os.Truncate(records[0], 20), os.Truncate(kept[0], 20)))
	c.expect("judged 1: ann=100 bob=50")
}

func TestMissingCompilerFlagsOnlyItsStudentsUntilItIsThere(t *testing.T) {
	c := newCourse(t)
	c.write("class/cy.cpp", doubles)
	c.config.Languages = runner.BuiltinLanguages()
	c.config.Languages["cpp"].Build[0][0] = "no-such-compiler"
	c.expect("judged 3: ann=100 bob=50 cy=-")
	if grades := c.read("marks/" + gradesFile); !strings.Contains(grades, "needs-attention") || !strings.Contains(grades, "no-such-compiler") {
		t.Errorf("no reason in\n%s", grades)
	}
	testenv.NeedTools(t, "g++")
	c.config.Languages = nil
	c.expect("judged 1: ann=100 bob=50 cy=100, cy ->100")
}

func TestAdjustmentsSurviveARegrade(t *testing.T) {
	c := newCourse(t)
	c.expect("judged 2: ann=100 bob=50")
	c.write("marks/"+adjustmentsFile, "id;late_penalty;adjustment\r\nbob;10%;2,5\r\n")
	c.expect("judged 0: ann=100 bob=47.5, bob 50>47.5")
	c.write("class/bob.c", doubles)
	c.expect("judged 1: ann=100 bob=92.5, bob 47.5>92.5")

	c.write("marks/"+adjustmentsFile, "id,adjustment\nbob,two\n")
	c.plan.Progress = func(Progress) { t.Error("the slip was not found before the judging") }
	c.expectRefusal(adjustmentsFile + ":2")
}

func TestADraftBesideBetterWorkGetsNoMark(t *testing.T) {
	c := newCourse(t)
	for name, source := range map[string]string{"cy/main.c": squares, "cy/main_final.c": doubles, "dee/main.c": squares, "dee/main (1).c": squares} {
		c.write("class/"+name, source)
	}
	c.expect("judged 4: ann=100 bob=50 cy=- dee=50")
}

func TestIdleFlagsAndOldSheetsAreNamed(t *testing.T) {
	c := newCourse(t)
	expectWarning := func(words string) {
		t.Helper()
		summary, err := c.try(t.Context())
		c.must(err)
		if warnings := summary.Book.Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], words) {
			t.Errorf("got %q, want %q", warnings, words)
		}
	}
	c.must(c.plan.LatePenalty.UnmarshalText([]byte("10%")))
	expectWarning("--late-penalty has no effect")
	c.plan.Deadline = time.Now()
	expectWarning("--deadline has no effect on 2 students")
	c.plan = Plan{Class: c.plan.Class, Out: c.plan.Out}
	c.write("marks/filled-Grades.csv", "old marks")
	expectWarning("filled-Grades.csv is from an earlier run")
}

func TestFolderIsNotMistaken(t *testing.T) {
	c := newCourse(t)
	c.write("marks/index.html", "my home page")
	c.expectRefusal("was not written by judge grade")
	c.plan.Out = c.path("class/marks")
	c.expect("judged 2: ann=100 bob=50")
	c.expect("judged 0: ann=100 bob=50")

	held, err := openFolder(c.plan.Out, "double")
	c.must(err)
	c.expectRefusal("another judge grade")
	c.must(held.close())
	c.change = func(p *problems.Problem) { p.Name = "triple" }
	c.expectRefusal("holds the marks and adjustments for double")
}

func TestAReplacedFileIsNamed(t *testing.T) {
	c := newCourse(t)
	c.write("double/problem.yaml", "include: [{languages: [c], files: [given.h]}]")
	for name, content := range map[string]string{"double/given.h": "// ours", "class/bob/given.h": "// bob's"} {
		c.write(name, content)
	}
	c.said("the problem's given.h was replaced", "for 1 student, so check those marks: bob")
	if !strings.Contains(c.read("marks/"+indexFile), "given.h was replaced") {
		t.Error("the class's page does not say so")
	}
}
