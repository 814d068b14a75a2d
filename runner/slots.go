package runner

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

const (
	// Judgings whose use differs by less than this are served in order of arrival.
	useStep = time.Second
	// betweenRuns is how long a judging keeps its place while it asks for nothing.
	betweenRuns  = 250 * time.Millisecond
	roomInterval = 25 * time.Millisecond
)

// slots lets a number of builds and tests run at a time. A free one goes to the judging that has
// held them for the least time, so that no program's time-outs keep a quick program waiting.
type slots struct {
	mutex       sync.Mutex
	count, free int
	waiting     []*request // in order of arrival
	judgings    map[*judging]bool
}

// A judging is an account of the slots that one program has had.
type judging struct {
	used     time.Duration
	requests int // that wait or hold
	idleAt   time.Time
}

func (j *judging) rank() time.Duration { return j.used.Truncate(useStep) }

type request struct {
	of      *judging
	count   int
	granted chan struct{}
}

type judgingKey struct{}

func newSlots(count int) *slots {
	return &slots{count: count, free: count, judgings: map[*judging]bool{}}
}

// join charges what is acquired under the returned context to one judging, until it leaves.
func (s *slots) join(ctx context.Context) (_ context.Context, leave func()) {
	j := &judging{idleAt: time.Now()}
	s.change(func() { s.judgings[j] = true })
	return context.WithValue(ctx, judgingKey{}, j), func() { s.change(func() { delete(s.judgings, j) }) }
}

func (s *slots) acquire(ctx context.Context, count int) (release func(), err error) {
	j, joined := ctx.Value(judgingKey{}).(*judging)
	if !joined {
		j = &judging{}
	}
	r := &request{j, count, make(chan struct{})}
	s.change(func() { s.waiting, j.requests = append(s.waiting, r), j.requests+1 })
	resume := pauseBudget(ctx)
	select {
	case <-r.granted:
	case <-ctx.Done():
	}
	resume()
	start := time.Now()
	release = func() {
		s.change(func() {
			if i := slices.Index(s.waiting, r); i >= 0 {
				s.waiting = slices.Delete(s.waiting, i, i+1)
			} else {
				s.free += count
			}
			j.used, j.requests, j.idleAt = j.used+time.Since(start)*time.Duration(count), j.requests-1, time.Now()
		})
	}
	if ctx.Err() != nil {
		release()
		return nil, ctx.Err()
	}
	return release, nil
}

// awaitRoom holds a judging's further workers back while the other judgings keep all slots busy. Each needs
// a box of its own, which costs as much as five quick tests. At first, a slot may be free only between two runs.
func (s *slots) awaitRoom(done <-chan struct{}) {
	for start := time.Now(); ; {
		s.mutex.Lock()
		room := len(s.judgings) < s.count || s.free > 0 && time.Since(start) >= betweenRuns
		s.mutex.Unlock()
		if room {
			return
		}
		select {
		case <-done:
			return
		case <-time.After(roomInterval):
		}
	}
}

// change grants what can be granted afterwards.
func (s *slots) change(do func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	do()
	for len(s.waiting) > 0 {
		next := slices.MinFunc(s.waiting, func(a, b *request) int { return cmp.Compare(a.of.rank(), b.of.rank()) })
		if s.free < next.count {
			return
		}
		if s.free-s.keptFrom(next.of) < next.count {
			time.AfterFunc(betweenRuns, func() { s.change(func() {}) })
			return
		}
		s.free -= next.count
		s.waiting = slices.DeleteFunc(s.waiting, func(r *request) bool { return r == next })
		close(next.granted)
	}
}

// keptFrom counts the judgings that come before one, and are between two runs. Without
// a slot kept for it, each test of a quick program would wait for another's time-out.
func (s *slots) keptFrom(j *judging) (kept int) {
	for other := range s.judgings {
		if other.requests == 0 && other.rank() < j.rank() && time.Since(other.idleAt) < betweenRuns {
			kept++
		}
	}
	return kept
}
