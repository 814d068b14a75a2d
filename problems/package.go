package problems

import (
	"archive/zip"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/fault"
)

// loadPackage returns nil for a folder that is no ICPC or Polygon package.
func loadPackage(name string, folder tree) (*Problem, error) {
	manifest, _ := folder.optionalText(manifestName) // Whoever reads it next reports the error.
	_, dataErr := fs.Stat(folder.files, "data/secret")
	switch {
	case errors.Is(dataErr, errLeaves):
		return nil, fault.File(folder.name("data/secret"), dataErr)
	case folder.has(polygonName):
		return loadPolygon(name, folder)
	case strings.Contains("\n"+manifest, "\nproblem_format_version:"),
		(folder.has("data/secret") || folder.has("data/sample")) && !folder.has("tests"):
		return loadICPC(name, folder)
	}
	return nil, nil
}

// loadZip leaves the archive open for as long as the problem's files can be read.
func loadZip(file string) (*Problem, error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return nil, fault.Inputf("%s cannot be read as a zip archive (%w): pack it again, or give the folder", file, err)
	}
	if len(archive.File) > maxFiles {
		return nil, errors.Join(fault.Inputf("%s holds more than %d files, which is the limit", file, maxFiles), archive.Close())
	}
	if i := slices.IndexFunc(archive.File, func(f *zip.File) bool { return f.Mode()&fs.ModeSymlink != 0 }); i >= 0 {
		return nil, errors.Join(fault.Inputf("%s: %s is a link, and those are not followed in an archive: unpack it, and give the folder", file, archive.File[i].Name), archive.Close())
	}
	folders := []tree{{archive, file}}
	entries, _ := fs.ReadDir(archive, ".") // An archive that cannot be listed holds no package.
	for _, entry := range entries {
		if inner, err := fs.Sub(archive, entry.Name()); err == nil && entry.IsDir() && !isLitter(entry.Name()) {
			folders = append(folders, tree{inner, filepath.Join(file, entry.Name())})
		}
	}
	if len(folders) > 2 {
		folders = folders[:1] // Only a lone folder is a wrapper.
	}
	for _, folder := range folders {
		problem, err := loadPackage(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), folder)
		if err != nil {
			return nil, errors.Join(err, archive.Close())
		} else if problem != nil {
			problem.Dirs = []string{file}
			return problem, nil
		}
	}
	return nil, errors.Join(fault.Inputf("%s holds no ICPC or Polygon package (data/secret, or problem.xml): unpack it, and give the folder", file), archive.Close())
}

// reachable makes sure that the entries of a folder that have one of some names,
// or else all its links, can be read. Then a later look that finds nothing means that nothing is there.
func (t tree) reachable(dir string, names ...string) error {
	entries, _ := fs.ReadDir(t.files, dir) // The folder above has been checked, and so has this one.
	for _, entry := range entries {
		if name := path.Join(dir, entry.Name()); slices.Contains(names, entry.Name()) || names == nil && entry.Type()&fs.ModeSymlink != 0 {
			file, err := t.files.Open(name)
			if err != nil {
				return fault.File(t.name(name), err)
			}
			_ = file.Close()
		}
	}
	return nil
}

// unsupported refuses a package that could only be judged wrongly.
func (t tree) unsupported(file, feature string) error {
	return fault.Inputf("%s: this package needs %s, which the judge does not support", t.name(file), feature)
}

// A confinedFolder is somebody else's, so its links may not lead to the user's other files.
type confinedFolder struct{ root string }

var errLeaves = errors.New("a link that leaves the package: put a copy of the file in its place")

func confine(dir string) tree {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, _ = filepath.EvalSymlinks(root) // The caller has seen the folder.
	}
	return tree{confinedFolder{root}, dir}
}

func (c confinedFolder) resolve(name string) (string, error) {
	target, err := filepath.EvalSymlinks(filepath.Join(c.root, name))
	if err != nil {
		return "", err
	}
	inside, err := filepath.Rel(c.root, target)
	if err != nil || !filepath.IsLocal(inside) {
		return "", errLeaves
	}
	return inside, nil
}

func (c confinedFolder) Open(name string) (fs.File, error) {
	inside, err := c.resolve(name)
	if err != nil {
		return nil, err
	}
	// Opening a FIFO would wait for ever.
	if info, err := diskFolder(c.root).Stat(inside); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, errors.New("neither a file nor a folder: remove it")
	}
	return diskFolder(c.root).Open(inside)
}

func (c confinedFolder) Stat(name string) (fs.FileInfo, error) {
	inside, err := c.resolve(name)
	if err != nil {
		return nil, err
	}
	return diskFolder(c.root).Stat(inside)
}
