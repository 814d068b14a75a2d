//go:build linux && (amd64 || arm64)

package sandbox

import (
	"testing"
	"time"
)

func TestWaits(t *testing.T) {
	const step = 20 * time.Millisecond
	for _, c := range []struct {
		name string
		// delays gives each living thread's delay at a search.
		delays func(search int) map[int]time.Duration
		want   time.Duration
	}{
		{"one thread gets its turn every 100 ms", func(i int) map[int]time.Duration {
			return map[int]time.Duration{1: time.Duration(i/5) * 95 * time.Millisecond}
		}, 950 * time.Millisecond},
		{"one process after another, each waiting half the time", func(i int) map[int]time.Duration {
			return map[int]time.Duration{i: step / 2}
		}, 500 * time.Millisecond},
		{"50 threads take turns, each after waiting since the start", func(i int) map[int]time.Duration {
			return map[int]time.Duration{i: time.Duration(i) * step}
		}, time.Second},
	} {
		var w waits
		for i := 1; i <= 50; i++ {
			w.add(c.delays(i), time.Unix(0, 0).Add(time.Duration(i)*step))
		}
		if w.total() != c.want {
			t.Errorf("%s: waited %s, want %s", c.name, w.total(), c.want)
		}
	}
}
