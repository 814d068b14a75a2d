package runner

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/judge/judge/internal/fault"
	"github.com/judge/judge/internal/kit"
	"github.com/judge/judge/internal/units"
	"github.com/judge/judge/problems"
)

// trialTime is what an accepted solution may take for one test while a limit is derived.
const trialTime = 20 * time.Second

// SettleTimeLimit gives a problem that states no time limit one: its TimeFactor
// times the slowest run of its accepted examples, rounded up to a second. That
// is kept in the cache, so that it is the same for every student.
func (r *Runner) SettleTimeLimit(ctx context.Context, problem *problems.Problem, progress func(activity string)) error {
	if problem.Limits.Time != 0 {
		return nil
	}
	var accepted []problems.Example
	key := sha256.New()
	fmt.Fprintln(key, problem.TimeFactor)
	for _, example := range problem.Examples {
		if content, err := example.File.Bytes(); err == nil && path.Dir(example.Name) == "accepted" {
			accepted = append(accepted, example)
			fmt.Fprintf(key, "%s %x\n", example.Name, content)
		}
	}
	for _, test := range problem.Tests {
		fmt.Fprintln(key, test.Name, test.Input.Size, test.Answer.Size)
	}
	memo := filepath.Join(r.builder.CacheDir(), fmt.Sprintf("time-%x", key.Sum(nil)))
	text, _ := os.ReadFile(memo) // A missing or damaged note is made anew.
	seconds, err := strconv.Atoi(string(text))
	if err != nil || seconds < 1 {
		slowestMs, err := r.slowestRun(ctx, *problem, accepted, progress)
		if err != nil {
			return err
		}
		seconds = max(int(math.Ceil(slowestMs*problem.TimeFactor/1000)), 1)
		_ = os.WriteFile(memo, []byte(strconv.Itoa(seconds)), 0o600) // Without it, the next run derives again.
	}
	problem.Limits.Time = units.Duration(time.Duration(seconds) * time.Second)
	return nil
}

// slowestRun passes over solutions that do not work here, as in a language that is not installed.
func (r *Runner) slowestRun(ctx context.Context, problem problems.Problem, accepted []problems.Example, progress func(string)) (float64, error) {
	problem.Limits.Time = units.Duration(trialTime)
	slowest := -1.0
	for _, example := range accepted {
		progress("deriving the time limit from " + example.Name)
		source, err := NewSource(example.Files()...)
		if err != nil {
			continue
		}
		program, err := r.Build(ctx, &problem, source)
		if kit.IsBroken(err) {
			return 0, err
		} else if err != nil {
			continue
		}
		slowest = max(slowest, r.slowestIfAccepted(ctx, program))
		if err := errors.Join(ctx.Err(), program.Close()); err != nil {
			return 0, err
		}
	}
	if slowest < 0 {
		return 0, fault.Inputf("%s states no time limit, and has no accepted solution that passes here to derive one from: give it with --time", problem.Name)
	}
	return slowest, nil
}

// slowestIfAccepted gives up, with -1, at the first failure.
func (r *Runner) slowestIfAccepted(ctx context.Context, program *Program) (slowest float64) {
	for batch := range slices.Chunk(program.problem.Tests, 4*r.jobs) {
		results, err := r.TestAll(ctx, program, batch)
		for _, result := range results {
			if slowest = max(slowest, result.CPUms); err != nil || result.Verdict != Accepted {
				return -1
			}
		}
	}
	return slowest
}
