package command

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/judge/judge/internal/class/grade"
	"github.com/judge/judge/internal/cli/report"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/internal/text/suggest"
	"github.com/judge/judge/problems"
)

// Grade grades a class on an assignment or else a problem, with the tests in testsDir if that is not empty.
func (s *Session) Grade(ctx context.Context, name, testsDir string, plan grade.Plan) error {
	s.expectRunner()
	assignment, isAssignment := s.Settings.Assignment(name)
	var assigned []*problems.Problem
	var err error
	switch {
	case isAssignment && len(assignment.Problems) != 1 && (testsDir != "" || s.Settings.ReferenceFlag != ""):
		return fault.Inputf("--tests and --reference are for one problem, and %s has %d: put them into each problem's folder", name, len(assignment.Problems))
	case isAssignment:
		assigned, err = s.assignedProblems(ctx, assignment)
	default:
		assigned = make([]*problems.Problem, 1)
		assigned[0], err = s.problem(ctx, name)
		err = s.withAssignmentNames(name, err)
	}
	if err == nil && testsDir != "" {
		err = s.useTests(assigned[0], testsDir)
	}
	for i := 0; err == nil && i < len(assigned); i++ {
		err = assigned[i].CheckEncoding()
	}
	if err == nil {
		err = s.startRunner()
	}
	if err != nil {
		return err
	}
	bar := report.NewBar(s.Status, time.Now)
	plan.Progress = func(p grade.Progress) { bar.Show(p.Done(), p.Total) }
	plan.Download.Encoding = cmp.Or(s.Settings.EncodingFlag, s.Settings.Encoding)
	var summary *grade.Summary
	if isAssignment {
		summary, err = grade.RunAssignment(ctx, s.runner, assignment, assigned, plan)
	} else {
		summary, err = grade.Run(ctx, s.runner, assigned[0], plan)
	}
	if s.Status.Clear(); ctx.Err() != nil && plan.Again {
		fmt.Fprintln(s.Stderr, "judge: stopped; the same command without --again goes on from here")
	} else if ctx.Err() != nil {
		fmt.Fprintln(s.Stderr, "judge: stopped; the same command goes on from here")
	}
	if err == nil {
		s.terminal.Graded(summary)
	}
	return err
}

// assignedProblems loads them with the programs of all ready for use.
func (s *Session) assignedProblems(ctx context.Context, assignment config.Assignment) (assigned []*problems.Problem, err error) {
	for _, part := range assignment.Problems {
		problem, err := s.Settings.AssignedProblem(part)
		if err == nil {
			err = s.prepare(ctx, s.override(problem))
		}
		if err != nil {
			return nil, err
		}
		assigned = append(assigned, problem)
	}
	return assigned, nil
}

// withAssignmentNames adds to the error for a name that is no problem's.
func (s *Session) withAssignmentNames(name string, err error) error {
	_, statErr := os.Stat(name)
	if err == nil || statErr == nil || len(s.Settings.Assignments) == 0 || slices.Contains(problems.Names(s.Settings.Workspace()), name) {
		return err
	}
	return fault.Inputf("%w\nNor is it an assignment; %s", err, suggest.Among(name, slices.Sorted(maps.Keys(s.Settings.Assignments))))
}

// Gradebook joins grading folders into the file at out.
func (s *Session) Gradebook(dirs []string, out string) error {
	term, warnings, err := grade.ReadTerm(dirs, s.Settings.Term())
	if err == nil {
		err = grade.WriteTerm(term, out)
	}
	if err == nil {
		s.terminal.Term(term, warnings, out)
	}
	return err
}
