package grade

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/text/fault"
)

// The names in a grading folder.
const (
	gradesFile      = gradebook.GradesFile
	resultsFile     = gradebook.ResultsFile
	indexFile       = gradebook.IndexFile
	adjustmentsFile = "adjustments.csv"
	adjustmentsBook = "adjustments.xlsx"
	historyFile     = "history.json"
	moodleZipFile   = "moodle-feedback.zip"
	feedbackDir     = gradebook.FeedbackDir
	stateDir        = ".judge"
	recordsDir      = stateDir + "/records"
	keptDir         = stateDir + "/results"
)

// A folder is where one class's results on one problem or assignment are kept. One run at a time may use it.
type folder struct {
	dir      string
	lock     *flock.Flock
	previous []mark // as the last whole run left them
	history  []gradebook.Change
}

// A mark is as much of a student in results.json as a later run needs.
type mark struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	Score    *float64 `json:"score"`
	Feedback string   `json:"feedback"`

	Manual     *float64 `json:"manual_score"`
	Raw        *float64 `json:"raw_score"`
	Penalty    float64  `json:"late_penalty"`
	Adjustment float64  `json:"adjustment"`
	Comment    string   `json:"comment"`

	Parts []gradebook.PartScore `json:"parts"`
}

func openFolder(dir, problem string) (*folder, error) {
	f := &folder{dir: dir}
	if err := f.checkOurs(); err != nil {
		return nil, err
	}
	for _, inner := range []string{recordsDir, keptDir, feedbackDir} {
		if err := os.MkdirAll(f.path(inner), 0o777); err != nil {
			return nil, fault.File(dir, err)
		}
	}
	f.lock = flock.New(f.path(stateDir + "/lock"))
	if locked, err := f.lock.TryLock(); err == nil && !locked {
		return nil, fault.Inputf("another judge grade is writing to %s: wait for it, or give --out another folder", dir)
	} // Some network drives cannot lock, and every file is replaced whole anyway.
	if err := cmp.Or(f.readPrevious(problem), f.readHistory()); err != nil {
		return nil, errors.Join(err, f.close())
	}
	return f, nil
}

func (f *folder) close() error { return f.lock.Close() }

func (f *folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

func (f *folder) has(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil
}

// checkOurs protects a stranger's index.html. A copy of our folder may have lost its hidden part.
func (f *folder) checkOurs() error {
	if f.has(stateDir) || f.has(resultsFile) && (f.has(adjustmentsFile) || f.has(adjustmentsBook)) {
		return nil
	}
	for _, name := range []string{gradesFile, resultsFile, indexFile, moodleZipFile, feedbackDir} {
		if f.has(name) {
			return fault.Inputf("%s was not written by judge grade, which would replace it: give --out a new folder", f.path(name))
		}
	}
	return nil
}

func (f *folder) readPrevious(problem string) error {
	content, err := os.ReadFile(f.path(resultsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fault.File(f.path(resultsFile), err)
	}
	var results struct {
		Schema   int    `json:"schema"`
		Problem  string `json:"problem"`
		Students []mark `json:"students"`
	}
	switch err := json.Unmarshal(content, &results); {
	case err != nil:
		return fault.Inputf("%s is damaged (%v): delete it, and it is written again", f.path(resultsFile), err)
	case results.Schema > gradebook.Schema:
		return fault.Inputf("%s was written by a newer judge: use that one, or give --out a new folder", f.path(resultsFile))
	case results.Problem != problem:
		return fault.Inputf("%s holds the marks and adjustments for %s, not %s: give --out a new folder. If it was only renamed, delete %s",
			f.dir, results.Problem, problem, f.path(resultsFile))
	}
	f.previous = results.Students
	return nil
}

// write leaves a file alone if it is right already, since a spreadsheet may hold it open.
func (f *folder) write(name string, content []byte) error {
	if old, err := os.ReadFile(f.path(name)); err == nil && bytes.Equal(old, content) {
		return nil
	}
	durable := name == adjustmentsFile || name == adjustmentsBook || name == historyFile // the only ones that cannot be made again
	if err := replaceFile(f.path(name), content, durable); err != nil {
		return fmt.Errorf("%s cannot be written (%w). If a spreadsheet has it open, close it. Then run this again: nobody is judged twice", f.path(name), err)
	}
	return nil
}

func (f *folder) render(name string, fill func(io.Writer) error) error {
	var content bytes.Buffer
	if err := fill(&content); err != nil {
		return err
	}
	return f.write(name, content.Bytes())
}

// removeStale removes the pages of students who have left, records that no longer hold, and what a killed run left.
func (f *folder) removeStale(students []gradebook.Student, keys []string) {
	var stale []string
	wanted := map[string]bool{}
	for _, student := range students {
		wanted[strings.ToLower(student.Feedback)] = true
	}
	for _, key := range keys {
		wanted[recordName(key)], wanted[keptName(key)] = true, true
	}
	for _, old := range f.previous {
		if filepath.IsLocal(old.Feedback) && filepath.Dir(old.Feedback) == feedbackDir && !wanted[strings.ToLower(old.Feedback)] {
			stale = append(stale, old.Feedback)
		}
	}
	for _, pattern := range []string{recordsDir + "/*", keptDir + "/*", partialPrefix + "*", feedbackDir + "/" + partialPrefix + "*"} {
		found, _ := fs.Glob(os.DirFS(f.dir), pattern) // The patterns are well formed.
		stale = append(stale, slices.DeleteFunc(found, func(name string) bool { return wanted[name] })...)
	}
	for _, name := range stale {
		_ = os.Remove(f.path(name)) // It only takes up room.
	}
}
