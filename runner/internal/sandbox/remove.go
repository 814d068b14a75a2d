package sandbox

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
)

// removeTree also removes folders that a program made unreadable, or nested
// deeper than we have descriptors.
func removeTree(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	if runtime.GOOS == "windows" {
		return removeByName(dir)
	}
	if info, err := os.Lstat(dir); err == nil && info.IsDir() {
		_ = os.Chmod(dir, 0o700)
		if top, err := os.OpenRoot(dir); err == nil {
			_ = errors.Join(flatten(top), top.Close()) // What is left shows below.
		}
	}
	return os.RemoveAll(dir)
}

// flatten unlocks every folder beneath top, and moves it up into top.
func flatten(top *os.Root) error {
	for pending := []string{"."}; len(pending) > 0; pending = pending[1:] {
		entries, err := fs.ReadDir(top.FS(), pending[0])
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if !entry.IsDir() {
				continue
			}
			name, flat := path.Join(pending[0], entry.Name()), rand.Text()
			if err := errors.Join(top.Chmod(name, 0o700), top.Rename(name, flat)); err != nil {
				return err
			}
			pending = append(pending, flat)
		}
	}
	return nil
}

// removeByName does without the call that os.RemoveAll makes, which Wine lacks.
func removeByName(name string) error {
	info, err := os.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && info.IsDir() {
		entries, _ := os.ReadDir(name)
		for _, entry := range entries {
			_ = removeByName(filepath.Join(name, entry.Name())) // What is left shows below.
		}
	}
	return os.Remove(name)
}
