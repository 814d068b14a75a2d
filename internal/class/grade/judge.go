package grade

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/fingerprint"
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

// problemKeys cover what decides which files of a hand-in are built for each problem. It also sets g.problemSums.
func (g *grading) problemKeys() (keys []string, err error) {
	judge, err := fingerprint.Judge()
	if err != nil {
		return nil, err
	}
	shared := []string{judge, g.plan.Language, strconv.FormatBool(g.plan.Strict), g.plan.Download.NameEncoding}
	for _, problem := range g.problems { // Which files are a problem's depends on the others.
		shared = append(shared, fingerprint.Texts(append([]string{problem.Name}, problem.Source...)...))
	}
	for _, problem := range g.problems {
		whole, err := fingerprint.Problem(problem)
		if err != nil {
			return nil, err
		}
		g.problemSums = append(g.problemSums, whole)
		keys = append(keys, fingerprint.Texts(problem.Name, fingerprint.Texts(shared...)))
	}
	return keys, nil
}

// reuseRecords enters the records that still hold, and returns the students who are left to judge.
func (g *grading) reuseRecords(ctx context.Context) (waiting []int, err error) {
	problemKeys, err := g.problemKeys()
	if err != nil {
		return nil, err
	}
	g.judgedNow, g.testKeys = make([]bool, len(g.handIns)), make([]runner.TestKeys, len(g.problems))
	for i, handIns := range g.handIns {
		for k := range handIns {
			g.reuse(ctx, &handIns[k], problemKeys)
		}
		if slices.ContainsFunc(handIns, handIn.isOpen) {
			waiting = append(waiting, i)
		} else if slices.ContainsFunc(handIns, handIn.hasReport) {
			g.progress.Kept++
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return waiting, nil
}

func (g *grading) reuse(ctx context.Context, h *handIn, problemKeys []string) {
	var err error
	h.filesSum, err = fingerprint.Files(h.Files)
	for j, entry := range h.entries {
		switch {
		case g.book.Assignment != nil && h.HandedInNothing():
			entry.EnterMissing()
		case h.Trouble != "":
			entry.Flag(h.Trouble)
		case err != nil:
			entry.Flag(err.Error())
		default:
			entry.Record = fingerprint.Texts(h.ID, h.filesSum, problemKeys[j])
			if old, found := g.validRecord(ctx, entry.Record, j); found {
				entry.Enter(withFirstDetails(old.Report))
			}
		}
	}
}

// validRecord finds one whose mark stands. A judge error does not, since its cause may have been fixed.
func (g *grading) validRecord(ctx context.Context, key string, problem int) (old record, found bool) {
	if old, found = g.folder.load(key); !found || g.plan.Again || old.Problem != g.problemSums[problem] {
		return old, false
	}
	toolchain, err := g.runner.Fingerprint(ctx, old.Report.Language)
	return old, err == nil && toolchain == old.Toolchain && old.Report.Verdict != runner.JudgeError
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
	var kept []byte
	if !g.plan.Again {
		kept = g.folder.loadKept(student.Record)
	}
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
		made.Toolchain, _ = g.runner.Fingerprint(ctx, made.Report.Language) // Without one, the record serves only this run.
	}
	g.twins.noteFailedBuilds(h, j, judged.FailedBuilds)
	student.Enter(withFirstDetails(made.Report))
	return ran || judged.Ran, g.folder.store(student.Record, made, judged.Kept)
}
