// Package grade marks a whole class, from a download to a folder of results:
//
//	lms.Open → Runner.Judge, for each student and problem without a valid record → adjustments → history → sheets and pages
//
// Each student's record is stored as soon as it is made, so a run that is cut short loses next to nothing.
package grade

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/lms"
	"github.com/judge/judge/internal/class/sheet"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/internal/text/textfile"
	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner"
)

// A Plan says whom to grade, and how.
type Plan struct {
	Class, Out  string
	Download    lms.Options
	Sheet       string // the instructor's export, to be filled in
	GradeColumn string
	Language    string
	Strict      bool
	// Again discards what is on record, and so judges everybody.
	Again bool
	// Deadline, unless zero, makes late whatever the download dates after it.
	Deadline    time.Time
	LatePenalty units.Penalty
	// Who and Why go into the history of each mark that this run changes, unless the adjustments say more.
	Who, Why string
	// Progress, if set, is called as the judging starts and after each student, one call at a time.
	Progress func(Progress)
}

// Progress counts students.
type Progress struct {
	Total  int
	Kept   int // all their results still hold
	Judged int
	Unfit  int // nothing of theirs can be judged
}

// Done counts those who need no more work.
func (p Progress) Done() int { return p.Kept + p.Judged + p.Unfit }

// A Summary is the outcome of a run.
type Summary struct {
	Progress
	Book  *gradebook.Book
	Moved []Move
	Files []Output
	// Upload says how the results get into the platform, a sentence or two at a time.
	Upload []string
}

// An Output is something that was written, with a phrase on what it is for.
type Output struct{ Path, About string }

// Run grades one problem. It checks all its input before it judges anybody.
func Run(ctx context.Context, r *runner.Runner, problem *problems.Problem, plan Plan) (*Summary, error) {
	if plan.LatePenalty.PerDay {
		return nil, fault.Inputf("--late-penalty: a penalty for each day needs an assignment: add one to judge.yaml, with %s as its problem", problem.Name)
	}
	return run(ctx, r, gradebook.New(problem), []*problems.Problem{problem}, plan)
}

// RunAssignment is Run for an assignment, whose problems are given in its order. The plan's deadline and penalty win over its own.
func RunAssignment(ctx context.Context, r *runner.Runner, settings config.Assignment, assigned []*problems.Problem, plan Plan) (*Summary, error) {
	if plan.Deadline.IsZero() {
		plan.Deadline = settings.Due
	}
	plan.LatePenalty = cmp.Or(plan.LatePenalty, settings.Late)
	settings.Due, settings.Late = plan.Deadline, plan.LatePenalty
	maxScores := map[string]float64{}
	for i, part := range settings.Problems {
		if maxScores[part.Name] = runner.MaxScore(assigned[i]); maxScores[part.Name] == 0 && part.Points == 0 {
			return nil, fault.Inputf("%s has no highest score: give it points in the assignment %s, as in problems: {%s: 100}", part.Name, settings.Name, part.Name)
		}
	}
	assignment := gradebook.NewAssignment(settings, func(name string) float64 { return maxScores[name] })
	return run(ctx, r, gradebook.NewAssignmentBook(assignment, assigned), assigned, plan)
}

func run(ctx context.Context, r *runner.Runner, book *gradebook.Book, assigned []*problems.Problem, plan Plan) (_ *Summary, err error) {
	plan.Download.EveryAttempt = book.Assignment != nil
	plan.Download.Skip = append(plan.Download.Skip, plan.Out, plan.Sheet)
	for _, problem := range slices.Backward(assigned) {
		plan.Download.Encoding = cmp.Or(textfile.Encoding(problem.Encoding), plan.Download.Encoding)
	}
	plan.Download.NameEncoding = cmp.Or(plan.Download.NameEncoding, string(plan.Download.Encoding))
	var export *sheet.Sheet
	var sheetErr error
	if plan.Sheet != "" {
		if export, sheetErr = sheet.Open(plan.Sheet, plan.GradeColumn, plan.Download.Encoding); sheetErr == nil {
			plan.Download.AreTeams = export.AreTeams
		}
	}
	class, err := lms.Open(plan.Class, plan.Download)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, class.Close()) }()
	if sheetErr != nil { // Where the two files are swapped, the class's error says so.
		return nil, sheetErr
	}
	g := &grading{runner: r, problems: hideFrom(assigned, plan.Class, plan.Out), book: book, plan: plan, class: class, sheet: export}
	g.policy = gradebook.Policy{Deadline: plan.Deadline, LatePenalty: plan.LatePenalty} // for a single problem, of which lms keeps the latest attempt
	if g.folder, err = openFolder(plan.Out, book.Problem); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, g.folder.close()) }()
	g.enrol()
	if err := g.dryRun(); err != nil {
		return nil, err
	}
	if err := g.judgeAll(ctx); err != nil {
		return nil, err
	}
	return g.publish(ctx)
}

// A grading is one run. Its book and its class list the students in the same order.
type grading struct {
	runner   *runner.Runner
	problems []*problems.Problem // as book.ProblemBooks
	plan     Plan
	policy   gradebook.Policy
	class    *lms.Class
	sheet    *sheet.Sheet
	folder   *folder

	book          *gradebook.Book
	handIns       [][]handIn        // by student, the oldest first
	judgedNow     []bool            // by student
	problemSums   []string          // of each whole problem, as in a record
	testKeys      []runner.TestKeys // by problem
	toolchainSums toolchainSums
	twins         twins
	progress      Progress
}

func (g *grading) enrol() {
	g.book.Layout, g.book.Entries = string(g.class.Layout), g.class.Entries
	for _, s := range g.class.Students {
		late := s.Late || g.policy.IsLate(s.Submitted)
		g.book.Students = append(g.book.Students, gradebook.Student{
			ID: s.ID, Name: s.Name, Late: late, Submitted: s.Submitted, Attempts: s.Attempts,
		})
	}
	if g.sheet != nil {
		g.sheet.ReadStatus(g.book)
		g.sheet.ReadPeople(g.book)
		if g.book.Assignment != nil {
			g.sheet.ReadLateDates(g.book)
		}
	}
	g.book.Warnings = slices.Concat(g.class.Warnings, g.latenessWarnings(), g.oldSheetWarnings())
	g.book.NamePages()
	for i := range g.class.Students {
		g.handIns = append(g.handIns, g.handInsOf(i))
	}
}
