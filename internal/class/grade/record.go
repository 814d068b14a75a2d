package grade

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/runner"
)

// A record is one judging, under a key that covers the work and the judge. Beside it lie its results
// test by test, from which the next record is made when the problem changes.
type record struct {
	// Problem is the sum of the whole problem, with its hints.
	Problem string `json:"problem"`
	// Toolchain is not in the key, since only the judging tells the language.
	Toolchain string             `json:"toolchain"`
	Report    *runner.Report     `json:"report"`
	Sources   []gradebook.Source `json:"sources"`
}

func recordName(key string) string { return recordsDir + "/" + key + ".json" }

func keptName(key string) string { return keptDir + "/" + key }

// loadKept returns nil if there are no results.
func (f *folder) loadKept(key string) []byte {
	kept, _ := os.ReadFile(f.path(keptName(key))) // Without them, every test is run.
	return kept
}

// load takes a damaged record for none.
func (f *folder) load(key string) (stored record, found bool) {
	content, err := os.ReadFile(f.path(recordName(key)))
	if err != nil || json.Unmarshal(content, &stored) != nil || stored.Report == nil {
		return record{}, false
	}
	return stored, true
}

func (f *folder) removeRecords() error {
	for _, dir := range []string{recordsDir, keptDir} {
		if err := errors.Join(os.RemoveAll(f.path(dir)), os.MkdirAll(f.path(dir), 0o777)); err != nil {
			return fault.File(f.path(dir), err)
		}
	}
	return nil
}

func (f *folder) store(key string, made record, kept []byte) error {
	if err := f.write(keptName(key), kept); err != nil {
		return err
	}
	return f.render(recordName(key), func(out io.Writer) error { return json.NewEncoder(out).Encode(made) })
}

// withFirstDetails leaves the later failures' details to the record, since a class's reports are all in memory and in results.json.
func withFirstDetails(whole *runner.Report) *runner.Report {
	report := *whole
	report.Tests = slices.Clone(whole.Tests)
	shown := false
	for i, test := range report.Tests {
		if shown {
			report.Tests[i].Detail = nil
		}
		shown = shown || test.Detail != nil && !test.Hidden
	}
	return &report
}
