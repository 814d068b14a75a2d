package lms

import (
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/archive"
	"github.com/judge/judge/internal/class/gradebook"
)

// FuzzNames reads any names, a line each, in every layout. Each file has the content that is given.
func FuzzNames(f *testing.F) {
	for _, e := range slices.Concat(moodleExamples(), canvasExamples(), blackboardExamples(), brightspaceExamples(), plainExamples()) {
		var names []string
		var last string
		e.entries.each(func(name, content string) { names, last = append(names, name), content })
		f.Add(strings.Join(names, "\n"), last)
	}
	isSource := inBuiltinLanguage()
	f.Fuzz(func(t *testing.T, names, content string) {
		for _, layout := range []Layout{"", Moodle, MoodleTeams, Canvas, Blackboard, Brightspace, Plain} {
			var items []*item
			for name := range strings.SplitSeq(names, "\n") {
				items = append(items, &item{name: archive.CleanName(name), open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }})
			}
			var class Class
			if class.fill("class", items, Options{Layout: layout}, isSource) == nil {
				checkAccounts(t, &class, len(items))
			}
		}
	})
}

func checkAccounts(t *testing.T, class *Class, files int) {
	handedIn := map[string]int{}
	for _, entry := range class.Entries {
		if entry.Fate == gradebook.HandedIn {
			handedIn[entry.Student]++
		}
	}
	if len(class.Entries) != files {
		t.Errorf("%d entries for %d files", len(class.Entries), files)
	}
	for i, s := range class.Students {
		if s.ID == "" || s.Name == "" || i > 0 && compareIDs(class.Students[i-1].ID, s.ID) >= 0 ||
			(s.Trouble == "") != (len(s.Files) > 0) || s.Trouble == "" && handedIn[s.ID] != len(s.Files) {
			t.Errorf("in the %s layout: %s", class.Layout, describe(s))
		}
		for _, file := range s.Files {
			if !fs.ValidPath(file.Name) {
				t.Errorf("%s has the file %q", s.ID, file.Name)
			}
		}
	}
}
