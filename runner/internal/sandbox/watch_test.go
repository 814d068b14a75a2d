package sandbox

import (
	"testing"
	"time"
)

func TestWatcherCheck(t *testing.T) {
	const second = time.Second
	limits := Limits{CPU: second, Wall: 2 * second, Memory: 100, Processes: 4}
	for _, c := range []struct {
		name          string
		now           usage
		wall, stalled time.Duration
		want          Limit
	}{
		{"at every limit", usage{cpu: second, memory: 100, processes: 4}, 2 * second, 0, NoLimit},
		{"cpu", usage{cpu: second + 1}, 0, 0, CPULimit},
		{"memory before cpu", usage{cpu: 2 * second, memory: 101}, 0, 0, MemoryLimit},
		{"processes", usage{processes: 5}, 0, 0, ProcessLimit},
		{"asleep", usage{}, 2*second + 1, 0, WallLimit},
		{"kept waiting", usage{waited: 9 * second}, 10 * second, 0, NoLimit},
		{"starved", usage{waited: 20 * second}, 21 * second, 0, Starvation},
		{"the judge was suspended", usage{}, time.Hour + second, time.Hour, NoLimit},
	} {
		w := watcher{limits: limits, stalled: c.stalled}
		if got := w.check(c.now, c.wall); got != c.want {
			t.Errorf("%s: got limit %d, want %d", c.name, got, c.want)
		}
	}
}
