//go:build linux && (amd64 || arm64)

package sandbox

import "time"

// waits is how long a job has been kept from a processor. No moment counts
// twice, so threads that queue behind each other earn no more than the CPU time
// that they spend on it.
type waits struct {
	delays  map[int]time.Duration // by thread, since its start
	longest time.Duration         // of those
	joined  time.Duration         // of the waits of all threads, where they do not overlap
	until   time.Time             // the end of the last that was counted
}

// add takes the delays of the living threads. The kernel adds a wait when it ends.
func (w *waits) add(delays map[int]time.Duration, now time.Time) {
	var latest time.Duration
	for thread, delay := range delays {
		delays[thread] = max(delay, w.delays[thread]) // One that has just ended reads as 0.
		latest, w.longest = max(latest, delay-w.delays[thread]), max(w.longest, delay)
	}
	if w.delays = delays; latest > 0 {
		w.joined, w.until = w.joined+min(latest, now.Sub(w.until)), now
	}
}

func (w *waits) total() time.Duration { return max(w.longest, w.joined) }
