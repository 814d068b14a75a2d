package problems

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
)

var errLinkLeaves = errors.New("a link that leaves the problem's folder and its workspace: put a copy of what it points to in its place")

// A boundedFolder is a problem's. It may have come from somebody else, so its
// links may lead only into some roots, and not to the user's other files.
type boundedFolder struct {
	dir   string
	roots []string // with no links in them
}

// bounded lets links lead into dir itself, and into the other roots.
func bounded(dir string, roots ...string) tree {
	folder := boundedFolder{dir: dir}
	for _, root := range append([]string{dir}, roots...) {
		if resolved, err := realPath(root); err == nil {
			folder.roots = append(folder.roots, resolved)
		}
	}
	return tree{folder, dir}
}

// within returns a subfolder of a bounded tree, under the same bounds.
func (t tree) within(name string) tree {
	folder, _ := t.files.(boundedFolder)
	return tree{boundedFolder{t.name(name), folder.roots}, t.name(name)}
}

// workspacesOf returns the workspaces that a problem lies in: the one in use, and that of the nearest judge.yaml above it.
func workspacesOf(absolute, inUse string) (roots []string) {
	if root, err := filepath.Abs(inUse); inUse != "" && err == nil && isWithin(root, absolute) {
		roots = append(roots, root)
	}
	for dir := absolute; dir != filepath.Dir(dir); {
		if dir = filepath.Dir(dir); exists(filepath.Join(dir, "judge.yaml")) {
			return append(roots, dir)
		}
	}
	return roots
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func isWithin(root, path string) bool {
	inside, err := filepath.Rel(root, path)
	return err == nil && filepath.IsLocal(inside)
}

func (b boundedFolder) check(name string) error {
	target, err := realPath(filepath.Join(b.dir, name))
	if err == nil && !slices.ContainsFunc(b.roots, func(root string) bool { return isWithin(root, target) }) {
		return errLinkLeaves
	}
	return err
}

func (b boundedFolder) Open(name string) (fs.File, error) {
	if err := b.check(name); err != nil {
		return nil, err
	}
	return diskFolder(b.dir).Open(name)
}

// Stat owns up to a folder outside, so that a walk is refused there, and does not pass it by in silence.
func (b boundedFolder) Stat(name string) (fs.FileInfo, error) {
	info, err := diskFolder(b.dir).Stat(name)
	if err == nil && !info.IsDir() {
		err = b.check(name)
	}
	return info, err
}
