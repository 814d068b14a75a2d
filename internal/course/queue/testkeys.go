package queue

import (
	"sync"

	"github.com/judge/judge/internal/course/catalogue"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner"
)

// testKeys spares each judging the reading of all its problem's tests. It holds the latest version of each problem.
type testKeys struct {
	mutex  sync.Mutex
	byName map[string]*versionKeys
}

type versionKeys struct {
	version, onDisk string
	limits          problems.Limits
	keys            runner.TestKeys
}

// of also goes by the files on disk, since keys that were read during an edit fit no version.
func (t *testKeys) of(entry catalogue.Entry, limits problems.Limits, onDisk string) *runner.TestKeys {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.byName == nil {
		t.byName = map[string]*versionKeys{}
	}
	if held := t.byName[entry.Name]; held == nil || held.version != entry.Fingerprint || held.limits != limits || held.onDisk != onDisk {
		t.byName[entry.Name] = &versionKeys{version: entry.Fingerprint, onDisk: onDisk, limits: limits}
	}
	return &t.byName[entry.Name].keys
}
