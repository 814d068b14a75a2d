//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/runner"
)

// warmRun is a student's next try at Zuma: the source is new, and all else is in the cache.
func warmRun(w *workDir) error {
	if err := os.CopyFS(w.path("warm-tests"), os.DirFS("testcases/zuma")); err != nil {
		return err
	}
	examples := map[string]string{"cpp": "zuma.cpp", "java": "Zuma.java", "python": "zuma.py"}
	for _, t := range slices.DeleteFunc(toolchains(), func(t toolchain) bool { return examples[t.id] == "" }) {
		if err := warmRunOf(w, t, examples[t.id]); err != nil {
			return err
		}
	}
	return nil
}

func warmRunOf(w *workDir, t toolchain, example string) error {
	searchPath, err := t.searchPath(w)
	if err != nil {
		row(t.name, err.Error(), "")
		return nil
	}
	source, err := os.ReadFile("problems/zuma/solutions/accepted/" + example)
	if err != nil {
		return err
	}
	named := strings.NewReplacer(t.file, example, "Main", "Zuma")
	script := fmt.Sprintf("set -e\n%s\nfor input in warm-tests/*/*.in; do %s \"$input\" out; done", named.Replace(t.build), named.Replace(t.run))
	edit := func() error {
		source = append(source, '\n')
		return os.WriteFile(w.path(example), source, 0o644)
	}
	judge := func() (runner.Report, error) {
		report, err := decode[runner.Report](w.judge("run", "zuma", example, "--jobs", "1", "--json"))
		if err == nil && report.Verdict != runner.Accepted {
			err = fmt.Errorf("%s got %s", example, report.Verdict)
		}
		return report, err
	}
	edited := func() error {
		err := edit()
		_, judgeErr := judge()
		return errors.Join(err, judgeErr)
	}
	if err := edited(); err != nil { // A header is precompiled for the second source that has it.
		return err
	}
	var inTests []time.Duration
	times, err := timeInTurn(3, edited, func() error {
		bare := w.command("sh", "-c", script)
		bare.Env = append(bare.Env, "PATH="+searchPath)
		return runChecked(bare)
	}, func() error {
		report, err := judge()
		var total float64
		for _, test := range report.Tests {
			total += test.Wallms
		}
		inTests = append(inTests, time.Duration(total*float64(time.Millisecond)))
		return err
	})
	if err == nil {
		own := median(times[2]) - median(inTests[1:]) // With the build cached, all but the tests' time is the judge's.
		share := 100 * own.Seconds() / (median(times[0]) - own).Seconds()
		row(t.name+": what judge run adds to its build and its tests", fmt.Sprintf("%.1f%% (%d ms)", share, own.Milliseconds()), "under 15%")
		row(fmt.Sprintf("  judge run against a script's build and runs (%.2f s)", median(times[1]).Seconds()), ratio(times[0], times[1]), "")
	}
	return err
}
