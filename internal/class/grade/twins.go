package grade

import (
	"slices"
	"sync"
)

// twins lets hand-ins with the very same files be built once. Each still has its own runs.
// A build that succeeds is found in the runner's cache, and one that fails is kept here.
type twins struct {
	repeated map[string]bool // by the sum of the files

	mutex  sync.Mutex
	failed map[twinKey][]byte
}

type twinKey struct {
	files   string
	problem int
}

// setApart returns the students who can start at once, and those who wait for the builds of these.
func (t *twins) setApart(students []int, handIns [][]handIn) (first, later []int) {
	t.repeated, t.failed = map[string]bool{}, map[twinKey][]byte{}
	seen := map[string]bool{}
	for _, i := range students {
		open := slices.DeleteFunc(slices.Clone(handIns[i]), func(h handIn) bool { return !h.isOpen() })
		if slices.ContainsFunc(open, func(h handIn) bool { return seen[h.filesSum] }) {
			later = append(later, i)
		} else {
			first = append(first, i)
		}
		for _, h := range open {
			t.repeated[h.filesSum], seen[h.filesSum] = seen[h.filesSum], true
		}
	}
	return first, later
}

func (t *twins) failedBuilds(h handIn, problem int) []byte {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.failed[twinKey{h.filesSum, problem}]
}

func (t *twins) noteFailedBuilds(h handIn, problem int, failed []byte) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.repeated[h.filesSum] && failed != nil {
		t.failed[twinKey{h.filesSum, problem}] = failed
	}
}
