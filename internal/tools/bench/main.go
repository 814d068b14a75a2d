//go:build linux

// Bench measures the judge against its rivals in one run, and prints ratios.
// Run it from the repository, on an idle machine:
//
//	go run ./internal/tools/bench [overhead|jobs|build|timeout|scale|stress|start|unit]...
//	go run ./internal/tools/bench [c|cpp|java|python|go|rust|warm|busy|class|crowd|server|term|copies|labelled]...
package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

type benchmark struct {
	name string
	run  func(*workDir) error
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(names []string) (err error) {
	all := []benchmark{
		{"overhead", overhead}, {"jobs", twoJobs}, {"build", warmBuild}, {"timeout", timeoutDelay},
		{"scale", scale}, {"stress", stressRate}, {"start", startUp}, {"unit", unitCases},
	}
	chosen := all
	// These take minutes each, so only on request.
	all = slices.Concat(all, languageBenchmarks(), []benchmark{{"warm", warmRun}, {"busy", busyHost}, {"class", gradeClass}, {"crowd", gradeLargeClass}, {"server", serverSpeed},
		{"term", largeTerm}, {"copies", copiesSpeed}, {"labelled", copiesAccuracy}})
	if len(names) > 0 {
		var known []string
		for _, b := range all {
			known = append(known, b.name)
		}
		chosen = slices.DeleteFunc(all, func(b benchmark) bool { return !slices.Contains(names, b.name) })
		if len(chosen) != len(names) {
			return errors.New("choose from " + strings.Join(known, ", "))
		}
	}
	w, err := newWorkDir()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(w.dir)) }()
	for _, b := range chosen {
		if err := b.run(w); err != nil {
			return fmt.Errorf("%s: %w", b.name, err)
		}
	}
	return nil
}

func row(what, result, target string) { fmt.Printf("%-62s %-24s %s\n", what, result, target) }
