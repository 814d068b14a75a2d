package problems

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/judge/judge/problems/internal/tree"
)

func onDisk(dir string) tree.Folder { return tree.Folder{FS: diskFolder(dir), Path: dir} }

// A diskFolder is os.DirFS, but takes names that are not UTF-8, as old archives leave them.
type diskFolder string

func (d diskFolder) Open(name string) (fs.File, error) {
	// The flag means nothing to a file or a folder, and spares Go four system calls that set it and clear it.
	return os.OpenFile(filepath.Join(string(d), name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (d diskFolder) Stat(name string) (fs.FileInfo, error) {
	return os.Stat(filepath.Join(string(d), name))
}

var errLinkLeaves = errors.New("a link that leaves the problem's folder and its workspace: put a copy of what it points to in its place")

// A boundedFolder is a problem's. It may have come from somebody else, so its
// links may lead only into some roots, and not to the user's other files.
type boundedFolder struct {
	dir   string
	roots []string // with no links in them
}

// bounded lets links lead into dir itself, and into the other roots.
func bounded(dir string, roots ...string) tree.Folder {
	folder := boundedFolder{dir: dir}
	for _, root := range append([]string{dir}, roots...) {
		if resolved, err := realPath(root); err == nil {
			folder.roots = append(folder.roots, resolved)
		}
	}
	return tree.Folder{FS: folder, Path: dir}
}

// within returns a subfolder of a bounded tree, under the same bounds.
func within(t tree.Folder, name string) tree.Folder {
	folder, _ := t.FS.(boundedFolder)
	return tree.Folder{FS: boundedFolder{t.Name(name), folder.roots}, Path: t.Name(name)}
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

// A confinedFolder is somebody else's, so its links may not lead to the user's other files.
type confinedFolder struct{ root string }

func confine(dir string) tree.Folder {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, _ = filepath.EvalSymlinks(root) // The caller has seen the folder.
	}
	return tree.Folder{FS: confinedFolder{root}, Path: dir}
}

func (c confinedFolder) resolve(name string) (string, error) {
	target, err := filepath.EvalSymlinks(filepath.Join(c.root, name))
	if err != nil {
		return "", err
	}
	inside, err := filepath.Rel(c.root, target)
	if err != nil || !filepath.IsLocal(inside) {
		return "", tree.ErrLeaves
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
