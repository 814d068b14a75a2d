package copies

import (
	"cmp"
	"context"
	"slices"

	"github.com/judge/judge/internal/class/copies/code"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/lms"
	"github.com/judge/judge/internal/text/textfile"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner"
)

// Judged makes a work of the sources that were built for a student.
func Judged(student gradebook.Student, sources []gradebook.Source) *Work {
	work := &Work{ID: student.ID, Name: student.Name, Report: student.Report}
	for _, source := range sources {
		if work.Files = append(work.Files, code.File{Name: source.Name, Text: source.Text}); source.Cut {
			work.Trouble = "its sources are too large for this page: judge copies takes up to " + maxSize.String()
		}
	}
	if len(sources) == 0 {
		work.Trouble = cmp.Or(student.Reason, "no source was built")
	}
	return work
}

// CompareJudged is [Compare] for a gradebook's works, of a download in that layout, if any.
func CompareJudged(ctx context.Context, problem *problems.Problem, layout lms.Layout, works []*Work) (*Result, error) {
	if layout == lms.Moodle {
		works = joinTeams(works)
	}
	var starters [][]code.File
	if len(problem.Includes)+len(problem.Suites) > 0 {
		starters = Reader{Languages: runner.BuiltinLanguages(), Encoding: textfile.Encoding(problem.Encoding)}.Included(problem)
	}
	return Compare(ctx, works, starters)
}

// addReports gives the works the tests' results in a book. An assignment's tests are named after their problems,
// of which only the one that is compared counts, if one is.
func addReports(works []*Work, book *gradebook.Book, only *problems.Problem) {
	tests := map[string][]runner.TestResult{}
	for _, problem := range book.ProblemBooks() {
		if problem != book && only != nil && problem.Problem != only.Name {
			continue
		}
		for _, student := range problem.Students {
			if student.Report == nil {
				continue
			}
			results := slices.Clone(student.Report.Tests)
			for i := 0; problem != book && i < len(results); i++ {
				results[i].Name = problem.Problem + "/" + results[i].Name
			}
			tests[student.ID] = append(tests[student.ID], results...)
		}
	}
	for _, work := range works {
		work.Report = &runner.Report{Tests: tests[work.ID]}
	}
}
