package lang

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// These leave room, in any file system, for the folders above and for what a compiler adds to a name.
const (
	longestName = 200
	longestPath = 600
)

func tooLong(name string) bool {
	return len(name) > longestPath || slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return len(part) > longestName })
}

// clash reports whether two files cannot both exist: they have one name, or one is the other's folder.
func clash(a, b string) bool {
	return a == b || strings.HasPrefix(a, b+"/") || strings.HasPrefix(b, a+"/")
}

// free reports whether a file of this name can be added.
func (s *Submission) free(name string) bool {
	return !tooLong(name) && !slices.ContainsFunc(s.Files, func(f File) bool { return clash(f.Name, name) })
}

func (s *Submission) has(name string) bool {
	return slices.ContainsFunc(s.Files, func(f File) bool { return f.Name == name })
}

// content returns that of a file that the submission has.
func (s *Submission) content(name string) []byte {
	return s.Files[slices.IndexFunc(s.Files, func(f File) bool { return f.Name == name })].Content
}

// beforeUpload takes off the number that Canvas or a browser gives the second file of a name.
func beforeUpload(name string) string {
	if match := Pattern(`^(.*[^/ ])(?:-\d+| ?\(\d+\))(\.\w+)$`).find([]byte(name)); match != nil {
		return string(match[1]) + string(match[2])
	}
	return name
}

// checkNames makes files that cannot be laid out a failure of the submission, and not of the judge.
func (s *Submission) checkNames() error {
	for i, file := range s.Files {
		other := slices.IndexFunc(s.Files[:i], func(f File) bool { return clash(f.Name, file.Name) })
		switch {
		case tooLong(file.Name):
			return &Failure{fmt.Sprintf("%.40s…: shorten this name to %d bytes, and its path to %d", path.Base(file.Name), longestName, longestPath)}
		case other >= 0:
			return &Failure{fmt.Sprintf("%s and %s cannot both exist: rename one of them", s.Files[other].Name, file.Name)}
		case clash(file.Name, tempFolder):
			return &Failure{fmt.Sprintf("%s: the build needs the name %s for itself: choose another", file.Name, tempFolder)}
		}
	}
	return nil
}
