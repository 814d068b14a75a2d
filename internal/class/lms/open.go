package lms

import (
	"slices"
	"sync"

	"github.com/judge/judge/internal/archive"
	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/internal/text/suggest"
	"github.com/judge/judge/runner"
)

// Open reads the names in an archive or a folder. The students' files are read
// only when they are opened, which they can be until Close.
func Open(path string, o Options) (*Class, error) {
	if err := CheckLayout(o.Layout); err != nil {
		return nil, err
	}
	items, closer, err := list(path, o)
	if err != nil {
		return nil, err
	}
	class := &Class{closer: closer}
	if err := class.fill(path, items, o, inBuiltinLanguage()); err != nil {
		class.Close()
		return nil, err
	}
	return class, nil
}

// A sourceTest tells a program's file by its name.
type sourceTest func(name string) bool

// inBuiltinLanguage goes by no settings, which could else change the students' ids. Most downloads never ask.
func inBuiltinLanguage() sourceTest {
	languages := sync.OnceValue(runner.BuiltinLanguages)
	return func(name string) bool { return languages().Uses(name) }
}

// CheckLayout refuses a name that Options cannot take.
func CheckLayout(layout Layout) error {
	names := []string{string(Moodle), string(MoodleTeams), string(Canvas), string(Blackboard), string(Brightspace), string(Plain)}
	if layout != "" && !slices.Contains(names, string(layout)) {
		return fault.Inputf("no layout is called %q; %s", layout, suggest.Among(string(layout), names))
	}
	return nil
}

func (c *Class) fill(path string, items []*item, o Options, isSource sourceTest) error {
	wanted := o.Layout
	c.Layout = wanted
	switch wanted {
	case "":
		c.Layout = detect(items)
	case MoodleTeams:
		c.Layout = Moodle
	}
	var claims []*claim
	if c.Layout == Plain {
		var oneSubmission bool
		if claims, oneSubmission = claimPlain(items, wanted == Plain, isSource); oneSubmission {
			return fault.Inputf("%s looks like one student's work, not a class: judge it with \"judge run\", "+
				"or add --layout plain if each file and folder in it is a student's", path)
		}
	} else {
		claims = claimAll(items, parserOf(c.Layout))
	}
	switch {
	case len(claims) == 0 && wanted != "" && wanted != Plain:
		return fault.Inputf("%s: no file is named as in a %s download; leave out --layout to have it found", path, c.Layout)
	case len(claims) == 0:
		return fault.Inputf("%s holds no student's work: give the download, or a folder with a file, folder or archive for each student", path)
	case c.Layout == Moodle:
		c.Warnings = markTeams(claims, o)
	case c.Layout == Canvas:
		replaceReuploads(claims)
		c.Warnings = anonymityWarnings(claims)
	case c.Layout == Blackboard:
		readReceipts(claims, o.Encoding)
	case c.Layout == Brightspace:
		c.Warnings = mixedAssignmentWarnings(claims)
	}
	c.enrol(claims, isSource, o.EveryAttempt)
	c.listEntries(items)
	if i := slices.IndexFunc(c.Students, func(s Student) bool { return archive.IsEscaped(s.ID + s.Name) }); i >= 0 {
		c.Warnings = append(c.Warnings, "names such as "+c.Students[i].Name+" are not UTF-8, so their bytes are shown as numbers: "+
			"name their encoding with --encoding, or with --name-encoding for the names of files alone")
	}
	if c.Layout == Plain && len(c.Students) == 1 {
		c.Warnings = append(c.Warnings, "the class has one student, "+c.Students[0].ID+"; if that is the whole download, give its own path")
	}
	return nil
}
