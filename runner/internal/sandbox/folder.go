package sandbox

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// A folder that holds more, or nests deeper, has passed its disk limit.
const (
	maxEntries = 8192
	maxDepth   = 32
	entrySize  = 4096
)

var (
	// ErrNotRegular is Open's error for a link, a FIFO, a folder and the like.
	ErrNotRegular = errors.New("not a regular file")

	errCrowded = errors.New("too many files and folders")
)

// An Entry is a regular file in a job's folder.
type Entry struct {
	Name string // relative, with slashes
	Size int64
}

// Open opens a file that the last job left. It never follows a link or waits on a FIFO.
func (b *Box) Open(name string) (*os.File, error) {
	info, err := lstatDirectly(b.folder, path.Clean(name))
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, ErrNotRegular
	}
	if info.Mode().Perm()&0o400 == 0 {
		_ = b.folder.Chmod(name, 0o600) // If this fails, so does the open.
	}
	return b.folder.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// lstatDirectly gives ErrNotRegular if the way to name leads through a link or a
// folder that the program has locked.
func lstatDirectly(folder *os.Root, name string) (fs.FileInfo, error) {
	if dir := path.Dir(name); dir != "." && dir != name {
		if info, err := lstatDirectly(folder, dir); err != nil {
			return nil, err
		} else if !info.IsDir() {
			return nil, ErrNotRegular
		}
	}
	info, err := folder.Lstat(name)
	if errors.Is(err, fs.ErrPermission) {
		return nil, ErrNotRegular
	}
	return info, err
}

// List returns the regular files that the last job left under dir, by name.
// It never follows a link.
func (b *Box) List(dir string) ([]Entry, error) {
	if info, err := lstatDirectly(b.folder, path.Clean(dir)); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var files []Entry
	err := walk(b.folder, dir, func(name string, info fs.FileInfo) {
		if info.Mode().IsRegular() {
			files = append(files, Entry{name, info.Size()})
		}
	})
	slices.SortFunc(files, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return files, err
}

// A jobFolder is the folder of a running job.
type jobFolder struct {
	root   *os.Root
	placed map[string]int64 // sizes of the files that it held at the start
}

// passedLimit returns the limit that the folder's content has passed, if any.
func (f jobFolder) passedLimit(limits Limits) Limit {
	var total, largest int64
	err := walk(f.root, ".", func(name string, info fs.FileInfo) {
		total += max(info.Size(), entrySize)
		if info.Mode().IsRegular() && info.Size() > f.placed[name] {
			largest = max(largest, info.Size())
		}
	})
	switch {
	case largest > limits.FileSize:
		return OutputLimit
	case total > limits.Disk, errors.Is(err, errCrowded), errors.Is(err, syscall.EACCES):
		return DiskLimit // A folder that we may not read could hide anything.
	}
	return NoLimit
}

// walk copes with a program that is changing the folder meanwhile.
func walk(folder *os.Root, top string, visit func(name string, info fs.FileInfo)) error {
	seen := 0
	for pending := []string{top}; len(pending) > 0; pending = pending[1:] {
		dir := pending[0]
		entries, err := readDir(folder, dir)
		if errors.Is(err, syscall.EACCES) {
			return err
		}
		if seen += len(entries); seen > maxEntries || strings.Count(dir, "/") >= maxDepth {
			return errCrowded
		}
		for _, entry := range entries {
			info, err := entry.Info()
			if errors.Is(err, syscall.EACCES) {
				return err
			} else if err != nil {
				continue
			}
			name := path.Join(dir, entry.Name())
			visit(name, info)
			if info.IsDir() {
				pending = append(pending, name)
			}
		}
	}
	return nil
}

func readDir(root *os.Root, name string) ([]fs.DirEntry, error) {
	dir, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	return dir.ReadDir(maxEntries + 1)
}

// A placer fills an empty folder. It opens everything to all users, since the
// program may run as another. The folders above are private.
type placer struct {
	folder *os.Root
	made   map[string]bool // folders
	buffer []byte
}

// place returns the file's size.
func (p *placer) place(file File) (int64, error) {
	folder := p.folder
	if err := p.makeParents(path.Clean(file.Name)); err != nil {
		return 0, err
	}
	if file.Open == nil {
		return 0, folder.Symlink(file.Target, file.Name)
	}
	source, err := file.Open()
	if err != nil {
		return 0, err
	}
	defer source.Close()
	target, err := folder.OpenFile(file.Name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return 0, err
	}
	if p.buffer == nil {
		p.buffer = make([]byte, 32<<10)
	}
	// Files would bring buffers of their own, and Go's build cache has hundreds.
	size, err := io.CopyBuffer(struct{ io.Writer }{target}, struct{ io.Reader }{source}, p.buffer)
	return size, errors.Join(err, target.Chmod(0o666), target.Close())
}

func (p *placer) makeParents(name string) error {
	dir := path.Dir(name)
	if dir == "." || dir == name || p.made[dir] {
		return nil
	}
	if err := p.makeParents(dir); err != nil {
		return err
	}
	if err := p.folder.Mkdir(dir, 0o777); err != nil && !errors.Is(err, fs.ErrExist) { // It may, where case does not count.
		return err
	}
	p.made[dir] = true
	return p.folder.Chmod(dir, 0o777)
}

// A hostFolder gives jobs a plain temporary folder, where there are no mounts.
type hostFolder struct{ dir string }

func (h hostFolder) folder() string      { return filepath.Join(h.dir, "box") }
func (h hostFolder) path(m Mount) string { return m.Dir }

func (h hostFolder) emptyFolder(Limits) (*os.Root, error) {
	if err := removeTree(h.folder()); err != nil {
		return nil, err
	}
	if err := os.Mkdir(h.folder(), 0o700); err != nil {
		return nil, err
	}
	return os.OpenRoot(h.folder())
}
