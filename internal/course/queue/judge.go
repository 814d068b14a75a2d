package queue

import (
	"context"
	"sync"

	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/course/store"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner"
)

// judge returns a report even with an error.
func (a *attempt) judge(ctx context.Context, problem *problems.Problem, keys *runner.TestKeys, files []problems.File) (store.Result, error) {
	source, err := handIn(files, a.task.AskedLanguage, problem.Encoding)
	if err == nil && a.task.SplitAmong != nil {
		source, err = a.ownPart(ctx, source)
	}
	var kept []byte
	if err == nil && a.task.Judged {
		kept, err = a.store.KeptResults(ctx, a.task.ID)
	}
	if err != nil {
		return store.Result{Report: blankReport(a.task)}, err
	}
	judging, stop := context.WithCancel(ctx)
	live := &progress{report: *blankReport(a.task)}
	live.report.Isolation = a.options.Runner.Isolation()
	var showing sync.WaitGroup
	showing.Go(func() {
		for sleep(judging, a.intervals.progress) {
			// Under ctx, since ending a query costs its connection. A lost one is made up for by the next.
			if report, fresh := live.take(); fresh {
				_ = a.write(ctx, func(c *change) error {
					c.emit(event{Submission: a.task.ID})
					return c.Progress(ctx, a.task, report)
				})
			}
		}
	})
	defer showing.Wait()
	defer stop()
	judged, err := a.options.Runner.Rejudge(ctx, problem, keys, source, runner.Observer{Built: live.built, Tested: live.tested, EveryFailure: true}, kept)
	return store.Result{Report: judged.Report, Sources: live.sources, Kept: judged.Kept}, err
}

// progress is the report so far: it has no verdict, and only the tests that have run.
type progress struct {
	mutex   sync.Mutex
	report  runner.Report
	sources []gradebook.Source
	fresh   bool
}

func (p *progress) built(program *runner.Program) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.report.Language, p.report.Build = program.Language, program.Build
	p.sources, p.fresh = gradebook.SourcesOf(program.Files()), true
}

func (p *progress) tested(result runner.TestResult) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	result.Detail = nil // The whole report keeps those that are shown.
	p.report.Tests, p.fresh = append(p.report.Tests, result), true
}

func (p *progress) take() (report *runner.Report, fresh bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	fresh, p.fresh = p.fresh, false
	return new(p.report), fresh
}
