package runner

import (
	"bytes"
	"context"
	"encoding/gob"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/judge/judge/internal/fingerprint"
	"github.com/judge/judge/problems"
)

// keptResults hold what an earlier judging of a hand-in found out, and gather what this one does. Only the
// outcomes of runs and builds are kept, each under a key that covers all it depends on. Points, doubts
// and most hints are worked out from them anew, as in a first judging.
type keptResults struct {
	keys  *TestKeys
	parts map[*Program]string // the key of each build of the program, with the problem's checker

	results      table[keptResult]
	failedBuilds table[string] // their logs
	memoryChecks table[checkedRun]
	tracedRuns   table[tracedRun]
	traced       table[bool] // by the test alone
	hints        table[keptHints]

	ran atomic.Bool
}

// storedResults is their form in bytes. It needs no migration, since every key covers the judge itself.
type storedResults struct {
	Results      map[string]keptResult
	FailedBuilds map[string]string
	MemoryChecks map[string]checkedRun
	TracedRuns   map[string]tracedRun
	Traced       map[string]bool
	Hints        map[string]keptHints
}

// loadKept takes damaged data for none.
func loadKept(keys *TestKeys, data []byte) *keptResults {
	var stored storedResults
	if data != nil && gob.NewDecoder(bytes.NewReader(data)).Decode(&stored) != nil {
		stored = storedResults{}
	}
	k := &keptResults{keys: keys}
	k.results.earlier, k.failedBuilds.earlier, k.memoryChecks.earlier = stored.Results, stored.FailedBuilds, stored.MemoryChecks
	k.tracedRuns.earlier, k.traced.earlier, k.hints.earlier = stored.TracedRuns, stored.Traced, stored.Hints
	return k
}

func (k *keptResults) encode() (whole, failedBuilds []byte) {
	if k.sameTests() { // A test that is shown again then has its hints back.
		k.memoryChecks.keepAll()
		k.tracedRuns.keepAll()
		k.traced.keepAll()
	}
	encode := func(stored storedResults) []byte {
		var data bytes.Buffer
		_ = gob.NewEncoder(&data).Encode(stored) // It is plain data.
		return data.Bytes()
	}
	if len(k.failedBuilds.now) > 0 {
		failedBuilds = encode(storedResults{FailedBuilds: k.failedBuilds.now})
	}
	return encode(storedResults{k.results.now, k.failedBuilds.now, k.memoryChecks.now, k.tracedRuns.now, k.traced.now, k.hints.now}), failedBuilds
}

// sameTests reports whether the tests gave just the results that were kept. The program is then not run for hints either.
func (k *keptResults) sameTests() bool {
	return k != nil && !k.results.missed() && len(k.results.now) == len(k.results.earlier)
}

// attach lets a built program use the kept results.
func (k *keptResults) attach(ctx context.Context, r *Runner, program *Program) error {
	if k == nil {
		return nil
	}
	var helpers string
	for _, h := range program.evaluator.helpers() {
		key, err := r.builder.BuildKey(ctx, &h.built.submission.Input)
		if err != nil {
			return err
		}
		helpers += key
	}
	k.parts, program.kept = map[*Program]string{}, k
	for _, part := range append(slices.Collect(maps.Values(program.suites)), program) {
		key, err := r.builder.BuildKey(ctx, &part.submission.Input)
		if err != nil {
			return err
		}
		var failure string
		if !part.Built() {
			failure = part.Build.Log // It is the result of the suite's cases.
		}
		k.parts[part] = fingerprint.Texts(key, failure, helpers)
	}
	return nil
}

// runKey covers a run of the program on some tests, made in a way that is named.
func (p *Program) runKey(way string, tests ...problems.Test) string {
	texts := []string{way, p.kept.parts[p.partFor(tests[0])]}
	for _, test := range tests {
		texts = append(texts, p.kept.keys.byName[test.Name])
	}
	return fingerprint.Texts(texts...)
}

// A table holds the outcomes of one kind. Those that this judging does not ask for are dropped.
type table[T any] struct {
	mutex        sync.Mutex
	earlier, now map[string]T
	miss         bool
}

func (t *table[T]) get(key string) (value T, found bool) {
	t.mutex.Lock()
	value, found = t.earlier[key]
	t.miss = t.miss || !found
	t.mutex.Unlock()
	if found {
		t.put(key, value)
	}
	return value, found
}

func (t *table[T]) put(key string, value T) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.now == nil {
		t.now = map[string]T{}
	}
	t.now[key] = value
}

func (t *table[T]) missed() bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.miss
}

func (t *table[T]) keepAll() {
	all := map[string]T{}
	maps.Copy(all, t.earlier)
	maps.Copy(all, t.now)
	t.now = all
}
