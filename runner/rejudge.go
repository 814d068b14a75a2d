package runner

import (
	"context"
	"errors"
	"strconv"
	"sync"

	"github.com/judge/judge/internal/fingerprint"
	"github.com/judge/judge/problems"
)

// Rejudged is the outcome of [Runner.Rejudge].
type Rejudged struct {
	Report *Report
	// Kept is for the next Rejudge of the same hand-in. It tells of hidden tests, and only this build of the judge can use it.
	Kept []byte
	// FailedBuilds is the part of Kept that may also serve somebody else with the same files, or nil.
	FailedBuilds []byte
	// Ran says that some result was not among those that were kept.
	Ran bool
}

// Rejudge is Judge, but runs only what the results that were kept do not cover: each stands for as long
// as the built program, its toolchain, the test and the conditions of a run are the same. Kept may be nil.
// With an error it also returns a report, whose verdict is JE, and the kept results as they were.
func (r *Runner) Rejudge(ctx context.Context, problem *problems.Problem, keys *TestKeys, source Source, observer Observer, kept []byte) (Rejudged, error) {
	source.kept = loadKept(keys, kept)
	report, err := r.Judge(ctx, problem, source, observer)
	if err != nil {
		return Rejudged{Report: report, Kept: kept, Ran: true}, err
	}
	whole, failedBuilds := source.kept.encode()
	return Rejudged{Report: report, Kept: whole, FailedBuilds: failedBuilds, Ran: kept == nil || source.kept.ran.Load()}, nil
}

// TestKeys sum up a problem's files once, for all the sources that are judged on it. The zero value
// is ready for use, by several goroutines. Another problem, or any change to this one, needs new ones.
type TestKeys struct {
	mutex                      sync.Mutex
	tests                      []string
	byName                     map[string]string
	judge, reference, mistakes string
}

func (k *TestKeys) load(problem *problems.Problem) error {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if k.tests != nil {
		if len(k.tests) != len(problem.Tests) {
			return errors.New("the keys are of another problem's tests")
		}
		return nil
	}
	judge, judgeErr := fingerprint.Judge()
	conditions, conditionsErr := fingerprint.Conditions(problem)
	tests, testsErr := fingerprint.Tests(problem)
	reference, referenceErr := fingerprint.Reference(problem)
	mistakes, mistakesErr := fingerprint.Mistakes(problem)
	if err := errors.Join(judgeErr, conditionsErr, testsErr, referenceErr, mistakesErr); err != nil {
		return err
	}
	k.byName, k.judge, k.reference, k.mistakes = map[string]string{}, judge, reference, mistakes
	twins := map[string]int{} // Two tests with the same content still have a run each.
	for i, test := range tests {
		twins[test]++
		key, name := fingerprint.Texts(judge, conditions, test, strconv.Itoa(twins[test])), problem.Tests[i].Name
		k.tests, k.byName[name] = append(k.tests, key), k.byName[name]+key
	}
	return nil
}
