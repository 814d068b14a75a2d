package catalogue

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/fingerprint"
	"github.com/judge/judge/problems"
)

// A Snapshot is the workspace at one moment. Nothing in it changes, so a request that takes one sees one course.
type Snapshot struct {
	// Settings are judge.yaml as it last could be read.
	Settings *config.Config

	// SettingsFault says why the file cannot be read now, if it cannot.
	SettingsFault error
	// NeedRestart names the keys that have changed in the file, and keep their old values in Settings.
	NeedRestart []string
	// Faults say why problems cannot be read now. One that could be before keeps that version.
	Faults map[string]error

	entries       map[string]Entry
	sources       map[string]source // of the last try to read each problem
	settingsStamp string
	replaced      chan struct{}
}

// A source is what a problem was read from.
type source struct {
	stamp    string
	settings *config.Config
}

func emptySnapshot(settings *config.Config) *Snapshot {
	return &Snapshot{Settings: settings, Faults: map[string]error{}, entries: map[string]Entry{}, sources: map[string]source{}, replaced: make(chan struct{})}
}

// successor is a copy that may be changed, until it is published.
func (s *Snapshot) successor() *Snapshot {
	next := *s
	next.Faults, next.entries, next.sources, next.replaced = maps.Clone(s.Faults), maps.Clone(s.entries), maps.Clone(s.sources), make(chan struct{})
	return &next
}

func (s *Snapshot) forget(name string) {
	delete(s.Faults, name)
	delete(s.entries, name)
	delete(s.sources, name)
}

// Replaced is closed when there is a newer snapshot.
func (s *Snapshot) Replaced() <-chan struct{} { return s.replaced }

// An Entry is one problem. Its time limit is 0 while that is being derived.
type Entry struct {
	*problems.Problem
	// Fingerprint covers the judge's release, the languages and all else that can change
	// a report, except the limits, which a worker takes from the server.
	Fingerprint  string
	whole, marks string          // the sums of all that can change a report, and a mark
	large        []problems.File // those that are not held in memory
	programs     *programs
}

// programs are a problem's own, as the runner has loaded them.
type programs struct {
	users   sync.WaitGroup
	release func() error
}

// VersionWith names all that can change a mark under some limits, whatever the judge's release.
func (e Entry) VersionWith(limits problems.Limits) string {
	return fingerprint.Texts(e.marks, fmt.Sprintf("%d", limits))
}

// Version is VersionWith the problem's own limits.
func (e Entry) Version() string { return e.VersionWith(e.Limits) }

// OldVersion is Version as the first release worked it out, with the hints too.
func (e Entry) OldVersion() string { return fingerprint.Texts(e.whole, fmt.Sprintf("%d", e.Limits)) }

// Holds tells whether the problem has not been read again since an entry was taken.
func (s *Snapshot) Holds(e Entry) bool { return s.entries[e.Name].programs == e.programs }

// Entries returns all problems by name, even those that have no time limit yet.
func (s *Snapshot) Entries() (entries []Entry) {
	for _, name := range slices.Sorted(maps.Keys(s.entries)) {
		entries = append(entries, s.entries[name])
	}
	return entries
}

// Entry finds one of the Entries.
func (s *Snapshot) Entry(name string) (Entry, bool) {
	entry, found := s.entries[name]
	return entry, found
}

// Problems returns those that can be offered, by name.
func (s *Snapshot) Problems() (ready []*problems.Problem) {
	for _, entry := range s.Entries() {
		if entry.Limits.Time != 0 {
			ready = append(ready, entry.Problem)
		}
	}
	return ready
}

// Problem finds one of the Problems.
func (s *Snapshot) Problem(name string) (*problems.Problem, bool) {
	if entry, found := s.entries[name]; found && entry.Limits.Time != 0 {
		return entry.Problem, true
	}
	return nil, false
}

// Version is what a result records of its problem, if that has not changed since. It is empty for one that is not served.
func (s *Snapshot) Version(name string) string {
	if entry, found := s.entries[name]; found && entry.Limits.Time != 0 {
		return entry.Version()
	}
	return ""
}
