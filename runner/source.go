package runner

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/judge/judge/internal/fault"
	"github.com/judge/judge/internal/units"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/lang"
)

const (
	maxFolderEntries = 50_000
	maxArchiveSize   = 64 * units.MiB
)

// A Source is a contestant's files.
type Source struct {
	// Language is an id, a name or an extension. If empty, the files' names decide.
	Language string
	// Strict turns off the repairs that forgive what the language itself does not allow.
	Strict bool

	origin string
	files  []lang.Candidate
	dirs   []string // where other people's work may lie too
}

// NewSource makes a source of files, whose names are relative paths with slashes.
func NewSource(files ...problems.File) (Source, error) {
	var source Source
	var names []string
	for _, file := range files {
		clashes := func(other string) bool {
			return strings.HasPrefix(other+"/", file.Name+"/") || strings.HasPrefix(file.Name, other+"/")
		}
		if !fs.ValidPath(file.Name) || !filepath.IsLocal(file.Name) || file.Name == "." || slices.ContainsFunc(names, clashes) {
			return Source{}, fault.Inputf("%q cannot be the name of a source file: it must be relative, and unlike the others", file.Name)
		}
		names = append(names, file.Name)
		source.files = append(source.files, lang.Candidate{Name: file.Name, Size: file.Size, Open: file.Open, Named: true})
	}
	source.origin = strings.Join(names, ", ")
	return source, nil
}

// ReadSource takes files, folders and zip archives. It reads their content only when it is built.
func ReadSource(paths ...string) (Source, error) {
	source := Source{origin: strings.Join(paths, ", ")}
	for _, name := range paths {
		absolute, err := filepath.Abs(name)
		if err != nil {
			return Source{}, err
		}
		files, err := findFiles(name)
		if err != nil {
			return Source{}, err
		}
		for _, file := range files {
			// The root stands for any volume: only the part that the names do not share is kept.
			file.Name = path.Join(filepath.ToSlash(absolute[len(filepath.VolumeName(absolute)):]), file.Name)
			file.Name = spellInUTF8(file.Name)
			source.files = append(source.files, file)
		}
		source.dirs = append(source.dirs, filepath.Dir(absolute))
	}
	seen := map[string]bool{}
	source.files = slices.DeleteFunc(source.files, func(f lang.Candidate) bool {
		repeated := seen[f.Name]
		seen[f.Name] = true
		return repeated
	})
	dropCommonFolder(source.files)
	return source, nil
}

// findFiles names what it finds relative to the path.
func findFiles(name string) ([]lang.Candidate, error) {
	info, err := os.Stat(name)
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case err != nil:
		return nil, fault.File(name, err)
	case info.IsDir():
		return walkFolder(name)
	case !info.Mode().IsRegular():
		return nil, fault.Inputf("%s is not a regular file: save the source to a file first", name)
	case extension == ".zip":
		return readZip(name, info.Size())
	case slices.Contains([]string{".gz", ".tgz", ".tar", ".7z", ".rar", ".xz", ".bz2"}, extension):
		return nil, fault.Inputf("%s: of archives, only zip is read: unpack it, and give the folder", name)
	}
	return []lang.Candidate{{Size: info.Size(), Named: true, Open: func() (io.ReadCloser, error) { return os.Open(name) }}}, nil
}

func readZip(name string, size int64) ([]lang.Candidate, error) {
	if size > int64(maxArchiveSize) {
		return nil, fault.Inputf("%s: larger than %s, which is the limit for an archive: pack only the sources", name, maxArchiveSize)
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return nil, fault.File(name, err)
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, fault.Inputf("%s cannot be read as a zip archive (%w): pack it again, or give the folder", name, err)
	}
	if len(archive.File) > maxFolderEntries {
		return nil, tooManyFiles(name)
	}
	// As an fs.FS, the whole archive would be refused for one name that is not UTF-8.
	var files []lang.Candidate
	for _, entry := range archive.File {
		slashed := strings.ReplaceAll(entry.Name, `\`, "/")
		inner := path.Clean("/" + slashed)[1:]
		folders, base := path.Split(inner)
		isFile := entry.Mode().IsRegular() && base != "" && !strings.HasSuffix(slashed, "/")
		if isFile && !strings.HasPrefix(base, ".") && !slices.ContainsFunc(strings.Split(folders, "/"), isGenerated) {
			files = append(files, lang.Candidate{Name: inner, Size: entry.FileInfo().Size(), Open: entry.Open})
		}
	}
	slices.SortStableFunc(files, func(a, b lang.Candidate) int { return strings.Compare(a.Name, b.Name) })
	return files, nil
}

// walkFolder passes over links, which could lead to anyone's files.
func walkFolder(folder string) ([]lang.Candidate, error) {
	root, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return nil, fault.File(folder, err)
	}
	var files []lang.Candidate
	seen := 0
	err = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch seen++; {
		case err != nil:
			return fault.File(name, err)
		case seen > maxFolderEntries:
			return tooManyFiles(folder)
		case name != root && entry.IsDir() && isGenerated(entry.Name()):
			return fs.SkipDir
		case !entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), "."):
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return fault.File(name, err)
		}
		inner, err := filepath.Rel(root, name)
		files = append(files, lang.Candidate{Name: filepath.ToSlash(inner), Size: info.Size(), Open: func() (io.ReadCloser, error) { return os.Open(name) }})
		return err
	})
	return files, err
}

func tooManyFiles(origin string) error {
	return fault.Inputf("%s holds more than %d files, which is the limit: name the source files themselves", origin, maxFolderEntries)
}

// spellInUTF8 writes the bytes of an old code page as numbers, which every compiler can open.
func spellInUTF8(name string) string {
	var spelt strings.Builder
	for i, r := range name {
		if r == utf8.RuneError {
			fmt.Fprintf(&spelt, "_%02x", name[i])
		} else {
			spelt.WriteRune(r)
		}
	}
	return spelt.String()
}

// isGenerated tells the folders that editors and build tools make.
func isGenerated(folder string) bool {
	return strings.HasPrefix(folder, ".") || strings.HasPrefix(folder, "cmake-build-") ||
		slices.Contains([]string{"__MACOSX", "__pycache__", "node_modules", "venv", "obj", "target", "CMakeFiles"}, folder)
}

func dropCommonFolder(files []lang.Candidate) {
	for len(files) > 0 {
		first, _, nested := strings.Cut(files[0].Name, "/")
		if !nested || slices.ContainsFunc(files, func(f lang.Candidate) bool { return !strings.HasPrefix(f.Name, first+"/") }) {
			return
		}
		for i := range files {
			files[i].Name = files[i].Name[len(first)+1:]
		}
	}
}
