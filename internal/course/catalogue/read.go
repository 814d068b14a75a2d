package catalogue

import (
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/fingerprint"
	"github.com/judge/judge/problems"
)

// readAll reads some problems into a snapshot that is being made. One that changes meanwhile is left for a later poll.
func (c *Catalogue) readAll(next *Snapshot, names []string, derive bool) {
	var mutex sync.Mutex
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	starting := len(next.sources) == 0
	for _, name := range names {
		readers.Go(func() error {
			entry, err := c.read(next.Settings, name, derive)
			from := source{c.seen.problems[name], next.Settings}
			// At the start there is no older version to go on with, and the next poll reads it again.
			if !starting && stampProblem(next.Settings.Workspace(), name) != from.stamp {
				if err == nil {
					c.endPrograms(entry)
				}
				return nil
			}
			mutex.Lock()
			defer mutex.Unlock()
			if next.sources[name] = from; err != nil {
				c.noteFault(next, name, err)
				return nil
			}
			c.noteChange(next, entry, starting)
			next.entries[name] = entry
			delete(next.Faults, name)
			return nil
		})
	}
	_ = readers.Wait() // None fails.
}

func (c *Catalogue) noteFault(next *Snapshot, name string, err error) {
	next.Faults[name] = err
	if _, served := next.entries[name]; served && c.open.Err() == nil {
		c.log.Error("a problem cannot be read, so its last good version stays", "problem", name, "error", err)
	} else if c.open.Err() == nil {
		c.log.Error("a problem is left out", "problem", name, "error", err)
	}
}

func (c *Catalogue) noteChange(next *Snapshot, entry Entry, starting bool) {
	old, found := next.entries[entry.Name]
	for _, warning := range entry.Warnings {
		if !found || !slices.Contains(old.Warnings, warning) {
			c.log.Warn(warning, "problem", entry.Name)
		}
	}
	switch {
	case starting:
	case !found:
		c.log.Info("a problem is new", "problem", entry.Name)
	case old.Version() != entry.Version():
		c.log.Warn("a problem has changed, so its marks are stale until it is rejudged", "problem", entry.Name)
	case old.Fingerprint != entry.Fingerprint || old.Statement != entry.Statement:
		c.log.Info("a problem has changed, and its marks stand", "problem", entry.Name)
	}
}

func (c *Catalogue) read(settings *config.Config, name string, derive bool) (entry Entry, err error) {
	problem, err := settings.Problem(name)
	if err != nil {
		return entry, err
	}
	problem.Name, entry.Problem = name, problem
	summed, large, err := freeze(problem)
	if err == nil {
		err = problem.CheckEncoding()
	}
	if err != nil {
		return entry, err
	}
	problem.Dirs = slices.Concat(problem.Dirs, c.options.Hide)
	if err := c.options.Runner.LearnUnitTests(c.open, problem); err != nil {
		return entry, err
	}
	if entry.whole, entry.marks, err = sumProblem(summed, problem.Suites); err != nil {
		return entry, err
	}
	judge, err := release()
	if err != nil {
		return entry, err
	}
	entry.Fingerprint, entry.large = joinParts(judge, c.building, fingerprint.Texts(name, entry.whole)), large
	entry.programs = &programs{release: sync.OnceValue(c.options.Runner.LoadPrograms(c.open, problem))}
	if derive {
		if entry, err = c.withTimeLimit(entry); err != nil {
			c.endPrograms(entry)
		}
	}
	return entry, err
}

// sumProblem leaves out the limits, which a worker takes from the server.
func sumProblem(summed *problems.Problem, learnt []problems.Suite) (whole, marks string, err error) {
	summed.Limits = problems.Limits{}
	if whole, err = fingerprint.Problem(summed); err != nil {
		return "", "", err
	}
	for i, suite := range learnt {
		if summed.Suites[i].Cases == nil {
			if err := summed.SetCases(i, suite.Cases); err != nil {
				return "", "", err
			}
		}
	}
	marks, err = fingerprint.Marks(summed)
	return whole, marks, err
}

func (c *Catalogue) withTimeLimit(entry Entry) (Entry, error) {
	problem := *entry.Problem
	entry.Problem = &problem
	return entry, c.options.Runner.SettleTimeLimit(c.open, &problem, func(activity string) { c.log.Info(activity, "problem", problem.Name) })
}
