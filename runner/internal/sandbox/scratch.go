package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// A scratch is one sandbox's temporary folder. Its lock dies with the process,
// which is how a later judge tells what is abandoned.
type scratch struct {
	dir  string
	lock *flock.Flock
}

const (
	scratchPrefix = "judge-scratch-"
	lockName      = "lock"
)

func newScratch() (*scratch, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	if parent, err = filepath.EvalSymlinks(parent); err != nil {
		return nil, err
	}
	prefix := fmt.Sprintf("%s%d-", scratchPrefix, max(os.Getuid(), 0))
	sweepScratch(parent, prefix)

	dir, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return nil, err
	}
	s := &scratch{dir: dir, lock: flock.New(filepath.Join(dir, lockName))}
	if err := s.lock.Lock(); err != nil {
		return nil, errors.Join(err, s.remove())
	}
	// The mark follows the lock, so that nobody sweeps a folder that is still being made.
	if err := os.Mkdir(filepath.Join(dir, "locked"), 0o700); err != nil {
		return nil, errors.Join(err, s.remove())
	}
	return s, nil
}

func (s *scratch) remove() error {
	return errors.Join(s.lock.Close(), removeTree(s.dir))
}

// sweepScratch is best effort: what it cannot remove harms no run.
func sweepScratch(parent, prefix string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		info, err := entry.Info()
		if err != nil || !ownedByUs(info) {
			continue
		}
		dir := filepath.Join(parent, entry.Name())
		if _, err := os.Lstat(filepath.Join(dir, "locked")); err != nil && time.Since(info.ModTime()) < time.Minute {
			continue
		}
		old := &scratch{dir: dir, lock: flock.New(filepath.Join(dir, lockName))}
		if free, _ := old.lock.TryLock(); free {
			_ = old.remove()
		}
	}
}
