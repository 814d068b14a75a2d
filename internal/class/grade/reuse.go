package grade

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"

	"github.com/judge/judge/internal/fingerprint"
	"github.com/judge/judge/runner"
)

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
		inputs, inputsErr := fingerprint.Reference(problem) // for the format, which only hints depend on
		if err := errors.Join(err, inputsErr); err != nil {
			return nil, err
		}
		g.problemSums = append(g.problemSums, fingerprint.Texts(whole, inputs))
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
	g.toolchainSums.known = map[problemLanguage]func() (string, error){}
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
	if old, found = g.folder.load(key); !found || old.Problem != g.problemSums[problem] || old.Report.Verdict == runner.JudgeError {
		return old, false
	}
	toolchain, err := g.toolchainSum(ctx, problem, old.Report.Language)
	return old, err == nil && toolchain == old.Toolchain
}

// toolchainSums are worked out once for each problem and language.
type toolchainSums struct {
	mutex sync.Mutex
	known map[problemLanguage]func() (string, error)
}

type problemLanguage struct {
	problem  int
	language string
}

func (g *grading) toolchainSum(ctx context.Context, problem int, language string) (string, error) {
	sums, key := &g.toolchainSums, problemLanguage{problem, language}
	sums.mutex.Lock()
	if sums.known[key] == nil {
		sums.known[key] = sync.OnceValues(func() (string, error) { return g.runner.FingerprintOn(ctx, g.problems[problem], language) })
	}
	sum := sums.known[key]
	sums.mutex.Unlock()
	return sum()
}
