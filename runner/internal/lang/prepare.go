package lang

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/runner/internal/sandbox"
)

const (
	preparedName = "prepared"
	// A tool may rewrite its small files, such as an index. Large ones are only read.
	largestCopied = 4096
)

// A preparedFolder holds the result of a language's Prepare. With no dir, there is none.
type preparedFolder struct {
	dir      string
	writable bool
}

// prepare leaves the folder empty if the command fails: builds work without it, only slower.
func (b *Builder) prepare(ctx context.Context, s *Input, toolchain *Toolchain, view sandbox.View) (preparedFolder, error) {
	recipe := s.Language.Prepare
	wanted := recipe.When == "" || slices.ContainsFunc(s.Files, func(f File) bool { return recipe.When.Matches(f.Content) })
	if _, ok := toolchain.tools[recipe.Command.tool()]; !ok || !wanted {
		return preparedFolder{}, nil
	}
	key := preparedKey(s.Language, toolchain)
	if dir, found := b.cache.findFolder(key); found {
		return preparedFolder{dir, recipe.Writable}, nil
	}
	lock := b.cache.lockFor(key)
	defer lock.Close()
	_, _ = lock.TryLockContext(ctx, 20*time.Millisecond) // Without it, the work may only be done twice.
	dir, err := b.cache.folder(key, func(dir string) (int64, error) { return b.runRecipe(ctx, s.Language, toolchain, view, dir) })
	if _, failed := errors.AsType[*Failure](err); failed {
		return preparedFolder{}, nil
	}
	return preparedFolder{dir, recipe.Writable}, err
}

func preparedKey(l Language, toolchain *Toolchain) string {
	return cacheKey(struct {
		Recipe    Prepare
		Env       []Setting
		Toolchain string
	}{l.Prepare, l.BuildEnv, toolchain.identity})
}

// errBuildPlainly says that a build is to be made without what is only there to save time.
var errBuildPlainly = errors.New("no precompiled file serves this build")

// prepareIfRepeated returns the folder that holds a file, which it makes if it is wanted for the second time.
// It returns none while another build is making it, since to do without is faster than to wait. If
// a command fails, the folder stays empty, so that no later build tries again.
func (b *Builder) prepareIfRepeated(key, file string, wanted bool, fill func(dir string) (int64, error)) preparedFolder {
	dir, found := b.cache.findFolder(key)
	if !found && wanted && b.cache.metBefore(key) && b.cache.hasRoom() {
		lock := b.cache.lockFor(key)
		defer lock.Close()
		if locked, err := lock.TryLock(); locked || err != nil {
			_, _ = b.cache.folder(key, func(dir string) (int64, error) { // Builds work without it.
				size, err := fill(dir)
				if errors.As(err, new(*Failure)) {
					return 0, nil
				}
				return size, err
			})
		}
	}
	if !exists(filepath.Join(dir, file)) {
		return preparedFolder{}
	}
	return preparedFolder{dir: dir}
}

func prepareLimits() BuildLimits {
	return BuildLimits{Time: units.Duration(5 * time.Minute), Memory: 4 * units.GiB, Size: units.GiB}
}

func (b *Builder) runRecipe(ctx context.Context, l Language, toolchain *Toolchain, view sandbox.View, dir string) (size int64, err error) {
	b.progress("preparing %s for %s, which takes a while the first time", l.Prepare.About, l.Name)
	w, err := b.newBuildBox(l, toolchain, view, prepareLimits())
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, w.box.Close()) }()
	w.values["prepared"] = []string{filepath.Join(w.box.Folder(), preparedName)}
	var files []File
	for _, name := range slices.Sorted(maps.Keys(l.Prepare.Files)) {
		files = append(files, File{name, []byte(l.Prepare.Files[name])})
	}
	if err := w.run(ctx, l.Prepare.Command, files, nil); err != nil {
		return 0, err
	}
	entries, err := w.box.List(preparedName)
	for _, entry := range entries {
		file, openErr := w.box.Open(entry.Name)
		if openErr != nil {
			return 0, openErr
		}
		err = errors.Join(err, writeForAll(dir, strings.TrimPrefix(entry.Name, preparedName+"/"), file), file.Close())
		size += entry.Size
	}
	return size, err
}

func (p preparedFolder) mounts() []sandbox.Mount {
	if p.dir == "" {
		return nil
	}
	return []sandbox.Mount{{Name: preparedName, Dir: p.dir}}
}

// inside returns the folder's path for a build. For a tool that must write
// there, it also returns the files of a private copy, mostly links.
func (p preparedFolder) inside(box *sandbox.Box) (string, []sandbox.File, error) {
	private := filepath.Join(box.Folder(), tempFolder, preparedName)
	if p.dir == "" {
		return private, nil, nil
	}
	shared := box.Path(p.mounts()[0])
	if !p.writable {
		return shared, nil, nil
	}
	var files []sandbox.File
	err := fs.WalkDir(os.DirFS(p.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		file := sandbox.File{Name: tempFolder + "/" + preparedName + "/" + name, Target: filepath.Join(shared, name)}
		if info.Size() <= largestCopied || os.PathSeparator != '/' { // Links need a privilege on Windows.
			file.Open = func() (io.ReadCloser, error) { return os.Open(filepath.Join(p.dir, name)) }
		}
		files = append(files, file)
		return nil
	})
	return private, files, err
}
