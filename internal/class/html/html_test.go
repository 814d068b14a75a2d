package html

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/runner"
)

// reads checks a page's words, whatever markup and spacing lie between them.
func reads(t *testing.T, page string, wanted ...string) {
	t.Helper()
	text := regexp.MustCompile(`(?s)<style>.*</style>|<script>.*</script>|<[^>]*>`).ReplaceAllString(page, " ")
	text = strings.Join(strings.Fields(html.UnescapeString(text)), " ")
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%.3000s", want, text)
		}
	}
}

func lacks(t *testing.T, page string, unwanted ...string) {
	t.Helper()
	for _, text := range unwanted {
		if strings.Contains(page, text) {
			t.Errorf("the page holds %q", text)
		}
	}
}

func TestFeedbackExplainsTheMark(t *testing.T) {
	book := newBook(4)
	student := enrol(book, "Ann", ".W..")
	reads(t, feedbackOf(t, book, student), "75 out of 100", "3 of 4 tests passed", "samples 1 of 2 passed", "large 2 of 2 passed")

	student.ManualScore, student.LatePenalty, student.Adjustment, student.Score = new(80.0), 8, 2.5, new(74.5)
	student.Comment, student.Late = "Well laid out.", true
	reads(t, feedbackOf(t, book, student), "74.5 out of 100", "Handed in late.", "Well laid out.",
		"From the tests 75 Given by your instructor instead 80 Late penalty −8 Your instructor's adjustment +2.5 Your mark 74.5")

	book.MaxScore = 0
	reads(t, feedbackOf(t, book, student), "74.5 points")

	student = &gradebook.Student{ID: "7"}
	student.Flag("the archive holds no source")
	reads(t, feedbackOf(t, book, student), "No mark yet", "Your instructor will look")
}

func TestFeedbackKeepsSecrets(t *testing.T) {
	book := newBook(4)
	book.Warnings = []string{"SECRET"}
	enrol(book, "SECRET", "....")
	student := enrol(book, "Ann", ".WW.", runner.Hint{ID: "a", Text: "SECRET", Private: true}, runner.Hint{ID: "b", Text: "Mind the end."})
	visible, hidden := &student.Report.Tests[1], &student.Report.Tests[2]
	visible.Detail = &runner.Detail{Input: "1 2\n", Stderr: "debugging", JudgeMessage: "SECRET", Diff: diffOf(t,
		`[{"side":"expected","line":3,"text":"é 3","column":7,"mark":9},{"side":"actual","line":3,"text":"é 45","column":7,"mark":9,"cut":true}]`)}
	hidden.Message, hidden.CPUms, hidden.Detail = "SECRET", 98765, &runner.Detail{Input: "SECRET", Output: "SECRET", Stderr: "SECRET"}
	page := feedbackOf(t, book, student)
	lacks(t, page, "SECRET", "98765")
	reads(t, page, "Mind the end.", "expected 3 …é· 3 yours 3 …é· 4 5…", "line 3, column 9", "Input 1 2 Stderr debugging", "3 wrong answer hidden test")

	student.Report.Verdict, student.Report.Score, student.Report.Error = runner.JudgeError, nil, "SECRET"
	student.Enter(student.Report)
	lacks(t, feedbackOf(t, book, student), "SECRET")
	student.Report, student.Verdict = nil, ""
	lacks(t, feedbackOf(t, book, student), "SECRET")
	reads(t, indexOf(t, book), "No mark yet Ann SECRET")
}

func TestFeedbackStaysSmall(t *testing.T) {
	book := newBook(2)
	student := enrol(book, "Ann", "W.")
	for _, flood := range []string{strings.Repeat("debug <1>\n", 100_000), strings.Repeat("<", 1e6), strings.Repeat("\x80", 1e6)} {
		student.Report.Build.Log, student.Report.Hints = flood, []runner.Hint{{Text: flood}}
		student.Report.Tests[0].Message, student.Report.Tests[0].Detail = flood, &runner.Detail{Input: flood, Output: flood, Stderr: flood}
		if size := len(feedbackOf(t, book, student)); size > 150<<10 {
			t.Errorf("%d bytes for a flood of %.10q", size, flood)
		}
	}
	for _, flood := range []string{"\n", "1,"} {
		if size := len(Source(gradebook.Source{Name: "a.c", Text: strings.Repeat(flood, 128<<10)}, nil)); size > 1<<20 {
			t.Errorf("%d bytes for a source full of %q", size, flood)
		}
	}
	if got, want := excerpt("1\n2\n3\n4\n5\n6\n", 1, 2), "1\n… 3 more lines …\n5\n6"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFragmentsSuitAStrictPolicy(t *testing.T) {
	fragment, err := Report(hostileBook(t).Students[0].Report)
	if err != nil {
		t.Fatal(err)
	}
	reads(t, string(fragment), "Stderr "+spelt)
	source := Source(gradebook.Source{Name: "a.c", Text: "/* a\n<b> */ 1\n", Cut: true}, nil)
	if want := "<li><span class=\"comment\">/* a</span>\n<li><span class=\"comment\">&lt;b&gt; */</span> <span class=\"number\">1</span>\n</ol><p"; !strings.Contains(string(source), want) {
		t.Errorf("no %q in %q", want, source)
	}
	pointed := Source(gradebook.Source{Name: "a.c", Text: "a\nb\n"}, []runner.Hint{{File: "a.c", Line: 2}, {File: "b.c", Line: 1}})
	if !strings.Contains(string(pointed), "<li>a\n<li class=\"pointed\"") {
		t.Errorf("only line 2 should be marked in %q", pointed)
	}
	lacks(t, string(fragment+source), "style=", "<style", "<script")
}

func TestStudentsAreGroupedByMistake(t *testing.T) {
	book := newBook(4)
	enrol(book, "Ann", "....")
	enrol(book, "Bob", ".W..", runner.Hint{ID: "overflow"})
	enrol(book, "Cat", "WW..", runner.Hint{ID: "partly-overflow"})
	enrol(book, "Dan", ".W.T")
	enrol(book, "Eve", ".R.W", runner.Hint{ID: "shared-rules"})
	enrol(book, "Fay", "...T")
	enrolUnbuilt(book, "Gus", "error.c: In function 'main':\nerror.c:3:1: error: expected ';'")
	enrolUnbuilt(book, "Hal", "b.c:9:4: error: expected ';'\nb.c:10:1: error: more")
	enrolUnbuilt(book, "Ida", "b.c:(.text+0x1): undefined reference to `f'\ncollect2: error: ld returned 1")
	enrolUnbuilt(book, "Jon", "b.c:(.text+0x1): undefined reference to `g'\ncollect2: error: ld returned 1")
	reads(t, indexOf(t, book), "overflow 2 students The hint for Bob : All fail samples/2 Bob Cat",
		"on 2 tests 2 students samples/2, large/4 Dan Eve", "compile error 2 students error: expected ';' Gus Hal",
		"nobody else shares 3 students Fay Ida Jon", "Passed, % 83 33 100 50")

	for _, name := range []string{"Kim", "Lea"} {
		tests := enrol(book, name, "WWWW").Report.Tests
		for i := range tests {
			tests[i].Message = "printed nothing"
		}
	}
	reads(t, indexOf(t, book), "Every test fails 2 students printed nothing Kim Lea")
}

func TestHistogram(t *testing.T) {
	for _, c := range []struct {
		scores []float64
		top    float64
		want   string
	}{
		{[]float64{0, 9.99, 10, 99.99, 100}, 100, "10 [2 1 0 0 0 0 0 0 0 1 1]"},
		{[]float64{0.3, 1}, 1, "0.1 [0 0 0 1 0 0 0 0 0 0 1]"},
		{[]float64{-3, 25}, 25, "5 [1 0 0 0 0 1]"},
		{[]float64{0}, 0, "1 [1]"},
	} {
		step, bars := histogram(c.scores, c.top)
		var counts []int
		for _, bar := range bars {
			counts = append(counts, bar.Count)
		}
		if got := fmt.Sprint(step, counts); got != c.want {
			t.Errorf("%v: got %s, want %s", c.scores, got, c.want)
		}
	}
}

func TestSummaryLeavesOutThoseWithoutAMark(t *testing.T) {
	book := newBook(4)
	reads(t, indexOf(t, book), "Students 0 Marked 0 Need attention 0", "The class has no students.")
	for _, verdicts := range []string{"....", "WW..", "WWW.", "WWWW"} {
		enrol(book, "Ann", verdicts)
	}
	enrol(book, "Bob", "WWWW").Flag("two programs")
	reads(t, indexOf(t, book), "Students 5 Marked 4 Need attention 1 Mean 43.75 of 100 Median 37.5 Full marks 1")
	book.MaxScore = 0
	reads(t, indexOf(t, book), "Mean 43.75 Median 37.5 C: 5 students, 0 failed to compile Needs attention")
}

func TestAReasonKeepsItsLines(t *testing.T) {
	book := newBook(1)
	enrol(book, "Bob", "W").Flag("the checker failed\nTraceback:\n  KeyError \x1b[2J")
	page := indexOf(t, book)
	if want := "the checker failed\nTraceback:\n  KeyError \\x1b[2J"; !strings.Contains(page, want) {
		t.Errorf("the page lacks %q", want)
	}
	lacks(t, page, `\x0a`)
}
