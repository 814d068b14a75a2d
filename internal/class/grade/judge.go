package grade

import (
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner"
)

// hideFrom keeps the classmates' work, the marks and the other problems out of every program's sight.
func hideFrom(assigned []*problems.Problem, paths ...string) (hiding []*problems.Problem) {
	for _, problem := range assigned {
		hidden := *problem
		for _, other := range assigned {
			if other != problem {
				hidden.Dirs = slices.Concat(hidden.Dirs, other.Dirs)
			}
		}
		hidden.Dirs = slices.Concat(hidden.Dirs, paths)
		hiding = append(hiding, &hidden)
	}
	return hiding
}

func (g *grading) judgeAll(ctx context.Context) error {
	if g.plan.Again { // All at once, so that a run that is cut short leaves none of the old results for the next.
		if err := g.folder.removeRecords(); err != nil {
			return err
		}
	}
	waiting, err := g.reuseRecords(ctx)
	if err != nil {
		return err
	}
	g.progress.Total, g.progress.Unfit = len(g.handIns), len(g.handIns)-len(waiting)-g.progress.Kept
	g.showProgress()
	first, twins := g.twins.setApart(waiting, g.handIns)
	if err := g.judgeStudents(ctx, first); err != nil {
		return err
	}
	return g.judgeStudents(ctx, twins)
}

func (g *grading) judgeStudents(ctx context.Context, waiting []int) error {
	var mutex sync.Mutex
	workers, ctx := errgroup.WithContext(ctx)
	// More than the runner has jobs, so that a core is not idle while a box is made or a record stored.
	workers.SetLimit(2 * g.runner.Jobs())
	for _, i := range waiting {
		workers.Go(func() error {
			for _, h := range g.handIns[i] {
				if err := g.judge(ctx, i, h); err != nil {
					return err
				}
			}
			mutex.Lock()
			defer mutex.Unlock()
			switch {
			case g.judgedNow[i]:
				g.progress.Judged++
			case slices.ContainsFunc(g.handIns[i], handIn.hasReport):
				g.progress.Kept++
			default:
				g.progress.Unfit++
			}
			g.showProgress()
			return nil
		})
	}
	return workers.Wait()
}

func (g *grading) showProgress() {
	if g.plan.Progress != nil {
		g.plan.Progress(g.progress)
	}
}

// judge fails only if the run cannot go on. What goes wrong with one student flags that student.
func (g *grading) judge(ctx context.Context, i int, h handIn) error {
	if err := ctx.Err(); err != nil || !h.isOpen() {
		return err
	}
	whole, err := runner.HandIn(h.Files, g.plan.Download.NameEncoding)
	if err != nil {
		h.flag(err.Error())
		return nil
	}
	whole.Language, whole.Strict = g.plan.Language, g.plan.Strict
	sources, err := g.runner.Split(whole, g.problems)
	for j, entry := range h.open {
		switch {
		case err != nil:
			return err
		case sources[j] == nil:
			entry.EnterMissing()
		default:
			var ran bool
			ran, err = g.judgeProblem(ctx, h, j, *sources[j])
			g.judgedNow[i] = g.judgedNow[i] || ran
		}
	}
	return err
}

// judgeProblem runs only the tests whose results are not kept, and reports whether there were any.
func (g *grading) judgeProblem(ctx context.Context, h handIn, j int, source runner.Source) (ran bool, err error) {
	student, made := h.entries[j], record{Problem: g.problemSums[j]}
	kept := g.folder.loadKept(student.Record)
	if ran = len(kept) == 0; ran {
		kept = g.twins.failedBuilds(h, j)
	}
	judged, err := g.runner.Rejudge(ctx, g.problems[j], &g.testKeys[j], source, runner.Observer{
		Built: func(program *runner.Program) { made.Sources = gradebook.SourcesOf(program.Files()) }, EveryFailure: true,
	}, kept)
	switch made.Report = judged.Report; {
	case ctx.Err() != nil:
		return false, ctx.Err()
	case errors.Is(err, problems.ErrInput) && made.Report.Language == "": // No program could be chosen, which is no failure of the judge.
		student.Flag(err.Error())
		return false, nil
	case err == nil:
		made.Toolchain, _ = g.toolchainSum(ctx, j, made.Report.Language) // Without one, the record serves only this run.
	}
	g.twins.noteFailedBuilds(h, j, judged.FailedBuilds)
	student.Enter(withFirstDetails(made.Report))
	return ran || judged.Ran, g.folder.store(student.Record, made, judged.Kept)
}
