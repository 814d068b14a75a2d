//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	smallClass = 16
	smallTests = 20
	// ownNumber is in each program, and every student gets another.
	ownNumber = 1000000
)

// A race times rivals on small classes in one language. No two of its programs are the same.
type race struct {
	*workDir
	toolchain
	pathValue string
	classes   int
}

func languageBenchmarks() (all []benchmark) {
	for _, t := range toolchains() {
		all = append(all, benchmark{t.id, func(w *workDir) error { return gradeSmallClass(w, t) }})
	}
	return all
}

func gradeSmallClass(w *workDir, t toolchain) error {
	searchPath, err := t.searchPath(w)
	if err != nil {
		row(t.name, err.Error(), "")
		return nil
	}
	peer, err := startPeer(w, runtime.GOMAXPROCS(0))
	if err != nil {
		return err
	}
	if peer != nil {
		defer peer.stop()
	}
	r := &race{workDir: w, toolchain: t, pathValue: searchPath}
	var loop, cold, warm, regrade, rival []time.Duration
	for round := range t.rounds + 1 {
		class, err := r.newClass()
		other, otherErr := r.newClass()
		if err := errors.Join(err, otherErr, w.medians(smallTests)); err != nil {
			return err
		}
		// The first round is left out, and warms the page cache and Go's own.
		note := func(times *[]time.Duration, took time.Duration, failure error) {
			if err = errors.Join(err, failure); round > 0 {
				*times = append(*times, took)
			}
		}
		grade := func(times *[]time.Duration, class string) {
			took, _, err := w.gradeWithCache("median", class, "median-cache")
			note(times, took, err)
		}
		timed := func(times *[]time.Duration, run func() error) {
			start := time.Now()
			err := run()
			note(times, time.Since(start), err)
		}
		grade(&cold, other)
		grade(&warm, class)
		err = errors.Join(err, w.medians(smallTests+1))
		grade(&regrade, class)
		err = errors.Join(err, w.medians(smallTests), os.RemoveAll(w.path("median-cache")))
		if peer != nil && t.built != "" {
			timed(&rival, func() error { return peer.gradeClass(r, class) })
		}
		timed(&loop, func() error { return r.loop(class) })
		if err != nil {
			return err
		}
	}
	row(fmt.Sprintf("%s: a loop (%.2f s) against grade", t.name, median(loop).Seconds()), ratio(loop, warm), t.target)
	row("  the same from an empty cache", ratio(loop, cold), "")
	if rival != nil {
		row("  the loop against go-judge", ratio(loop, rival), "")
	}
	row(fmt.Sprintf("  a regrade with one more test (%d ms) against the first", median(regrade).Milliseconds()), ratio(regrade, warm), "at most 0.15×")
	return nil
}

// newClass writes a folder for each student.
func (r *race) newClass() (string, error) {
	names, err := fs.Glob(programs, "programs/median/"+r.file+"*") // Go's has a suffix, or it would be a package of ours.
	if err != nil {
		return "", err
	}
	source, err := programs.ReadFile(names[0])
	r.classes++
	class := fmt.Sprint(r.id, r.classes)
	for n := 0; n < smallClass && err == nil; n++ {
		folder := r.path(fmt.Sprintf("%s/s%02d", class, n))
		own := bytes.Replace(source, []byte(strconv.Itoa(ownNumber)), []byte(strconv.Itoa(ownNumber+rand.IntN(1e9))), 1)
		err = errors.Join(os.MkdirAll(folder, 0o755), os.WriteFile(filepath.Join(folder, r.file), own, 0o644))
	}
	return class, err
}

// loop has no limits, no isolation and no report. It leaves its builds in the class's folder.
func (r *race) loop(class string) error {
	script := fmt.Sprintf(`set -e; cd "$1"
		%s
		for input in ../../median/*.in; do %s <"$input" >out; cmp out "${input%%.in}.ans"; done`, r.build, r.run)
	command := r.command("sh", "-c", fmt.Sprintf(`ls -d %s/* | xargs -P %d -n 1 sh -c "$GRADER" grader`, class, runtime.GOMAXPROCS(0)))
	command.Env = append(command.Env, "GRADER="+script, "PATH="+r.pathValue)
	return runChecked(command)
}

// medians leaves so many tests in the folder "median". A test is the same each time.
func (w *workDir) medians(count int) error {
	err := errors.Join(os.RemoveAll(w.path("median")), os.Mkdir(w.path("median"), 0o755))
	for i := 0; i < count && err == nil; i++ {
		input, answer := medianTest(i)
		base := w.path(fmt.Sprintf("median/%02d", i))
		err = errors.Join(os.WriteFile(base+".in", []byte(input), 0o644), os.WriteFile(base+".ans", []byte(answer), 0o644))
	}
	return err
}

func medianTest(number int) (input, answer string) {
	values := rand.New(rand.NewPCG(uint64(number), 0)).Perm(1000)[:2*number+1]
	input = fmt.Sprintf("%d\n%s\n", len(values), strings.Trim(fmt.Sprint(values), "[]"))
	return input, fmt.Sprintln(slices.Sorted(slices.Values(values))[number])
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
