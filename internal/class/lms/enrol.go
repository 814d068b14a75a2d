package lms

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/judge/judge/internal/archive"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/table"
	"github.com/judge/judge/problems"
)

// maxNamedUnclaimed bounds the files that get a warning each.
const maxNamedUnclaimed = 10

// enrol makes a student of each id.
func (c *Class) enrol(claims []*claim, isSource sourceTest, everyAttempt bool) {
	byID := map[string][]*claim{}
	for _, claim := range claims {
		byID[claim.id] = append(byID[claim.id], claim)
		claim.owner = claim.id
	}
	for _, id := range slices.SortedFunc(maps.Keys(byID), compareIDs) {
		c.Students = append(c.Students, newStudent(id, byID[id], isSource, everyAttempt))
	}
}

// compareIDs puts numbers first, by their value.
func compareIDs(a, b string) int {
	switch {
	case table.IsDigits(a) && table.IsDigits(b):
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	case table.IsDigits(a):
		return -1
	case table.IsDigits(b):
		return 1
	}
	return cmp.Compare(a, b)
}

func newStudent(id string, claims []*claim, isSource sourceTest, everyAttempt bool) Student {
	latest, attempts, doubt := latestAttempt(claims)
	student := Student{ID: id, Attempts: attempts, Team: latest.team, Trouble: doubt}
	if doubt == "" {
		student.Submitted = latest.when
	}
	var counting []*claim
	earlier := map[string][]*claim{}
	for _, c := range claims {
		student.Name = cmp.Or(student.Name, strings.TrimSpace(c.student))
		if student.Folder == "" || c.skipReason == "" {
			student.Folder = c.folder
		}
		if c.skipReason != "" {
			c.classify(gradebook.Skipped, c.skipReason)
		}
		switch {
		case c.fate == gradebook.Superseded:
			student.Attempts = max(student.Attempts, 2)
		case doubt == "" && c.attempt != latest.attempt && everyAttempt:
			earlier[c.attempt] = append(earlier[c.attempt], c)
		case doubt == "" && c.attempt != latest.attempt:
			c.classify(gradebook.Superseded, "the attempt of "+latest.attempt+" counts")
		default:
			student.Late = student.Late || c.late
			counting = append(counting, c)
		}
	}
	student.Name = cmp.Or(student.Name, id)
	files, trouble := workOf(counting, isSource)
	if trouble != "" && attempts > 1 {
		trouble += fmt.Sprintf(" (this is the latest of %d attempts)", attempts)
	}
	if student.Trouble = cmp.Or(doubt, trouble); student.Trouble == "" {
		student.Files = files
	}
	for _, attempt := range slices.Sorted(maps.Keys(earlier)) {
		if files, trouble := workOf(earlier[attempt], isSource); len(files) > 0 {
			student.Earlier = append(student.Earlier, Student{ID: id, Files: files, Submitted: earlier[attempt][0].when, Trouble: trouble})
		}
	}
	slices.SortStableFunc(student.Earlier, func(a, b Student) int { return a.Submitted.Compare(b.Submitted) })
	return student
}

// latestAttempt returns a claim of the attempt that counts, or the reason why that cannot be told.
func latestAttempt(claims []*claim) (latest *claim, count int, doubt string) {
	byAttempt := map[string]*claim{}
	for _, c := range claims {
		byAttempt[c.attempt] = c
		if first := claims[0]; c.assignment != first.assignment {
			doubt = fmt.Sprintf("there is work for two assignments, %s and %s: download only one", first.assignment, c.assignment)
		}
	}
	attempts := slices.SortedFunc(maps.Values(byAttempt), func(a, b *claim) int {
		return cmp.Or(b.when.Compare(a.when), cmp.Compare(a.attempt, b.attempt))
	})
	const fix = ": unpack the download, and delete all but the one that counts"
	switch count = len(attempts); {
	case count == 1 || doubt != "":
	case attempts[count-1].when.IsZero():
		doubt = fmt.Sprintf("the latest of %d attempts cannot be told, since the date %q cannot be read"+fix, count, attempts[count-1].attempt)
	case attempts[0].when.Equal(attempts[1].when):
		doubt = fmt.Sprintf("the attempts %q and %q have the same time"+fix, attempts[0].attempt, attempts[1].attempt)
	}
	return attempts[0], count, doubt
}

// workOf classifies an attempt's files, and returns those that are work.
func workOf(claims []*claim, isSource sourceTest) (files []problems.File, trouble string) {
	var skipped string
	seen := map[string]string{}
	for _, c := range claims {
		switch {
		case c.isFolder && (c.trouble == "" || archive.IsGenerated(c.file)):
			continue
		case c.fate != "":
			skipped = c.why
			continue
		case c.file != "" && archive.IsLitter(c.file):
			c.classify(gradebook.Skipped, junk)
			skipped = cmp.Or(skipped, c.file+", which is "+junk)
			continue
		case c.isLink && !isSource(c.file), c.trouble != "" && archive.IsDocument(c.file):
			c.classify(gradebook.Skipped, "it "+c.trouble)
			skipped = cmp.Or(skipped, c.file+", which "+c.trouble)
			continue
		case c.trouble != "":
			trouble = cmp.Or(trouble, cmp.Or(c.file, c.name)+" "+c.trouble)
		case !fs.ValidPath(c.file) || c.file == ".":
			trouble = cmp.Or(trouble, c.name+" has no usable file name")
		case seen[c.file] != "":
			trouble = cmp.Or(trouble, fmt.Sprintf("%s and %s both stand for %s: delete the one that does not count", seen[c.file], c.name, c.file))
		}
		seen[c.file] = c.name
		c.classify(gradebook.HandedIn, "")
		files = append(files, problems.File{Name: c.file, Size: c.size, Open: c.open})
	}
	switch {
	case len(files) > 0:
		return files, trouble
	case skipped != "":
		return nil, "no file was handed in; there is only " + skipped
	}
	return nil, emptyFolder
}

const emptyFolder = "no file was handed in; the folder is empty"

// HandedInNothing tells a student whose one attempt is an empty folder.
func (s Student) HandedInNothing() bool { return s.Trouble == emptyFolder }

const junk = "left by a tool or the system"

// listEntries makes an entry of every file, and warns of those that are nobody's.
func (c *Class) listEntries(items []*item) {
	c.Entries = make([]gradebook.Entry, 0, len(items))
	unclaimed := 0
	for _, item := range items {
		switch {
		case item.isFolder:
			continue
		case item.fate != "":
		case isClassJunk(item.name):
			item.classify(gradebook.Skipped, junk)
		case isClassDocument(item.name):
			item.classify(gradebook.Skipped, "an index, a sheet or a note for the whole class")
		default:
			item.classify(gradebook.Unclaimed, "its name does not fit the "+string(c.Layout)+" layout")
			if unclaimed++; unclaimed <= maxNamedUnclaimed {
				c.Warnings = append(c.Warnings, item.name+" was not judged, since nothing says whose it is")
			}
		}
		c.Entries = append(c.Entries, gradebook.Entry{Name: item.name, Student: item.owner, Fate: item.fate, Why: item.why})
	}
	if unclaimed > maxNamedUnclaimed {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%d files in all are nobody's; results.json lists them as unclaimed", unclaimed))
	}
}
