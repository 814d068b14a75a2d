//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/judge/judge/runner"
)

const trivialTests = 1000

func overhead(w *workDir) error {
	tests, err := w.sums(trivialTests)
	if err := errors.Join(err, w.compile("programs/sum.c", "sum"), w.compile("programs/floor.c", "floor")); err != nil {
		return err
	}
	judge := func(flags ...string) *exec.Cmd {
		return w.judge(append([]string{"run", tests, "sum", "--jobs", "1"}, flags...)...)
	}
	contenders := []func() error{
		func() error {
			return runChecked(w.command(w.path("floor"), w.path("sum"), tests, strconv.Itoa(trivialTests)))
		},
		func() error { return runChecked(unprivileged(judge("--config", "no-cgroups.yaml"))) },
		func() error { return runChecked(judge()) },
	}
	peer, err := startPeer(w, 1)
	if err != nil {
		return err
	}
	if peer != nil {
		defer peer.stop()
		contenders = append(contenders, func() error { return peer.judgeSums(w.path("sum"), trivialTests) })
	}
	times, err := timeInTurn(9, contenders...)
	if err != nil {
		return err
	}
	r, err := runner.New(runner.Config{Languages: runner.Languages{}, CacheDir: w.path("cache")})
	if err != nil {
		return err
	}
	defer r.Close()
	checkup, err := r.Doctor(context.Background())
	if err != nil {
		return err
	}
	row("a bare vfork loop, per test", (median(times[0]) / trivialTests).String(), "")
	row("1,000 trivial tests, unprivileged, against that loop", ratio(times[1], times[0]), "at most 1.5×")
	if checkup.Cgroups != "" {
		row("the same with cgroups ("+checkup.Cgroups+")", ratio(times[2], times[0]), "at most 1.5×")
	}
	if peer != nil {
		row("go-judge, unprivileged, against that loop", ratio(times[3], times[0]), "")
		row("1,000 trivial tests, unprivileged, against go-judge", ratio(times[1], times[3]), "at most 0.6×")
	} else {
		row("go-judge", "not on the PATH", "")
	}
	return nil
}

func twoJobs(w *workDir) error {
	tests, err := w.sums(40)
	if err := errors.Join(err, w.compile("programs/spin.c", "work", "-DMILLIONS=40")); err != nil {
		return err
	}
	with := func(jobs string) func() error {
		return func() error { return runChecked(w.judge("run", tests, "work", "--jobs", jobs)) }
	}
	times, err := timeInTurn(5, with("1"), with("2"))
	if err == nil {
		row("two jobs against one, CPU-bound tests: throughput", ratio(times[0], times[1]), "at least 1.8×")
	}
	return err
}

// warmBuild changes the source each time, so that only the header is warm, and not the cache of builds.
func warmBuild(w *workDir) error {
	tests, err := w.sums(1)
	source, readErr := os.ReadFile(w.path("programs/everything.cpp"))
	if err := errors.Join(err, readErr); err != nil {
		return err
	}
	times, err := timeInTurn(5,
		func() error { return runChecked(w.command("g++", "-O2", "-o", "plain", "programs/everything.cpp")) },
		func() error {
			source = append(source, "// changed\n"...)
			return errors.Join(os.WriteFile(w.path("changed.cpp"), source, 0o644), runChecked(w.judge("run", tests, "changed.cpp")))
		})
	if err == nil {
		row("plain g++ -O2 against a whole judge run, with bits/stdc++.h", ratio(times[0], times[1]), "at least 2.5×")
	}
	return err
}

func timeoutDelay(w *workDir) error {
	const limitWithGrace = 125.0
	tests, err := w.sums(30)
	if err := errors.Join(err, w.compile("programs/spin.c", "slow", "-DMILLIONS=5000")); err != nil {
		return err
	}
	report, err := decode[runner.Report](w.judge("run", tests, "slow", "--time", "100ms", "--jobs", "1", "--json"))
	if err != nil {
		return err
	}
	var worstCPU, worstWall float64
	for _, test := range report.Tests {
		if test.Verdict != runner.TimeLimitExceeded {
			return fmt.Errorf("test %s got %s", test.Name, test.Verdict)
		}
		worstCPU, worstWall = max(worstCPU, test.CPUms-limitWithGrace), max(worstWall, test.Wallms-limitWithGrace)
	}
	row("a TLE is stopped after limit and grace, worst of 30", fmt.Sprintf("%.1f ms (wall: %.1f ms)", worstCPU, worstWall), "within 20 ms")
	return nil
}

func scale(w *workDir) error {
	few, fewErr := w.sums(trivialTests)
	many, manyErr := w.sums(10 * trivialTests)
	if err := errors.Join(fewErr, manyErr, w.compile("programs/sum.c", "sum")); err != nil {
		return err
	}
	var peakKiB int64
	on := func(tests string) func() error {
		return func() error {
			command := w.judge("run", tests, "sum", "--jobs", "1")
			if err := runChecked(command); err != nil {
				return err
			}
			if usage, ok := command.ProcessState.SysUsage().(*syscall.Rusage); ok {
				peakKiB = max(peakKiB, int64(usage.Maxrss)) //nolint:unconvert // 32 bits on some systems
			}
			return nil
		}
	}
	times, err := timeInTurn(3, on(few), on(many))
	if err == nil {
		row("10,000 tests against 1,000", ratio(times[1], times[0]), "at most 11×")
		row("the judge's own peak memory for 10,000", fmt.Sprintf("%.0f MB", float64(peakKiB)*1024/1e6), "under 64 MB")
	}
	return err
}

// busyHost keeps every core busy with threads of its own.
func busyHost(w *workDir) error {
	const judgings = 1000
	var done atomic.Bool
	defer done.Store(true)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(runtime.NumCPU() + 1))
	for range runtime.NumCPU() {
		go func() {
			for !done.Load() {
			}
		}()
	}
	accepted, start := 0, time.Now()
	for range judgings {
		if err := runChecked(w.judge("run", "zuma", "--example", "accepted/zuma.c")); err != nil {
			fmt.Fprintln(os.Stderr, err)
		} else {
			accepted++
		}
	}
	row(fmt.Sprintf("judgings of a correct solution on a busy host (%s)", time.Since(start).Round(time.Second)), fmt.Sprintf("%d AC of %d", accepted, judgings), "all")
	return nil
}
