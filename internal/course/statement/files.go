package statement

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/problems"
)

// attachmentsFolder holds the files that are offered whether or not the statement names them.
const attachmentsFolder = "attachments"

var (
	errMissing  = errors.New("there is no such file in the problem's folder")
	errWithheld = errors.New("it is kept from students; if they may have it, put a copy in the folder " + attachmentsFolder)
)

// withheldPath goes by a path in lower case. A statement's source may hold the author's notes.
var withheldPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|/)(\.|(problem|judge)\.(ya?ml|xml)$|(statement|problem|solution)(\.[\w-]+)?\.(md|tex)$)|` +
		`^(tests|solutions?|submissions|generators|graders|include|data/secret|\w+_(validator|visualizer)s?)/`)
})

// A folder gives of a problem's files those that students may have.
type folder struct{ problem *problems.Problem }

// file takes a path within the problem's folder. It follows a link only as far as that stays inside.
func (f folder) file(name string) (problems.File, error) {
	if len(f.problem.Dirs) == 0 || !fs.ValidPath(name) {
		return problems.File{}, errMissing
	}
	dir, dirErr := filepath.EvalSymlinks(f.problem.Dirs[0])
	target, err := filepath.EvalSymlinks(filepath.Join(dir, name))
	inside, _ := filepath.Rel(dir, target) // An error leaves it empty, which is not local.
	if dirErr != nil || err != nil || !filepath.IsLocal(inside) {
		return problems.File{}, errMissing
	}
	info, err := os.Stat(target)
	if err != nil || !info.Mode().IsRegular() {
		return problems.File{}, errMissing
	}
	file := problems.File{Name: name, Size: info.Size(), Open: func() (io.ReadCloser, error) { return os.OpenInRoot(dir, inside) }}
	place := filepath.ToSlash(inside)
	if strings.HasPrefix(place, attachmentsFolder+"/") && !strings.Contains(place, "/.") {
		return file, nil
	}
	// By their content, the problem's own files are known under any name.
	if shown, withheld := filesOf(f.problem); !isAmong(file, shown) && (withheldPath().MatchString(strings.ToLower(place)) || isAmong(file, withheld)) {
		return problems.File{}, errWithheld
	}
	return file, nil
}

// find looks where the statements of each format lie. LaTeX may leave out a picture's extension.
func (f folder) find(reference string) (name string, err error) {
	for _, dir := range []string{".", "statement", "problem_statement", attachmentsFolder} {
		for _, extension := range []string{"", ".png", ".jpg", ".jpeg", ".svg", ".pdf"} {
			name = path.Join(dir, reference+extension)
			if _, err = f.file(name); !errors.Is(err, errMissing) {
				return name, err
			}
		}
	}
	return "", err
}

// offered lists the attachments, and a package's statement as a PDF.
func (f folder) offered() (names []string) {
	if len(f.problem.Dirs) == 0 {
		return nil
	}
	root := os.DirFS(f.problem.Dirs[0])
	names, _ = fs.Glob(root, "*statement/problem*.pdf") // Only a bad pattern fails.
	// Most problems have no such folder.
	_ = fs.WalkDir(root, attachmentsFolder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.Contains(name, "/.") {
			names = append(names, name)
		}
		return err
	})
	return names
}

func filesOf(p *problems.Problem) (shown, withheld []problems.File) {
	add := func(hidden bool, files ...problems.File) {
		if hidden {
			withheld = append(withheld, files...)
		} else {
			shown = append(shown, files...)
		}
	}
	for _, test := range p.Tests {
		add(test.Hidden, append(slices.Clip(test.Files), test.Input, test.Answer)...)
	}
	for _, include := range p.Includes {
		add(include.Overrides, append(slices.Clip(include.Files), include.Driver)...)
	}
	own := p.Programs
	add(true, slices.Concat(own.Reference.Files, own.Generator.Files, own.Validator.Files, own.Checker.Files, own.Interactor.Files, own.Grader.Files)...)
	for _, mistake := range own.Mistakes {
		add(true, mistake.Files...)
	}
	for _, example := range p.Examples {
		add(true, example.Files()...)
	}
	for _, suite := range p.Suites {
		add(len(suite.Hidden) > 0, suite.Files...)
	}
	return shown, withheld
}

func isAmong(file problems.File, others []problems.File) bool {
	return slices.ContainsFunc(others, func(other problems.File) bool {
		if other.Open == nil || other.Size != file.Size {
			return false
		}
		ours, err := file.Bytes()
		theirs, otherErr := other.Bytes()
		return err == nil && otherErr == nil && bytes.Equal(ours, theirs)
	})
}

// PictureType is the media type of a picture that browsers show, and "" for any other file.
func PictureType(name string) string {
	switch extension := strings.ToLower(path.Ext(name)); extension {
	case ".png", ".jpeg", ".gif", ".webp", ".avif", ".bmp":
		return "image/" + extension[1:]
	case ".jpg":
		return "image/jpeg"
	case ".svg":
		return "image/svg+xml"
	}
	return ""
}
