package runner

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// useSlots is a judging whose runs each hold a slot, with a pause after each. It returns the time that it took.
func useSlots(ctx context.Context, s *slots, workers, runs int, each time.Duration) time.Duration {
	start := time.Now()
	ctx, leave := s.join(ctx)
	defer leave()
	var all sync.WaitGroup
	for range workers {
		all.Go(func() {
			for range runs / workers {
				release, err := s.acquire(ctx, 1)
				if err != nil {
					return
				}
				time.Sleep(each)
				release()
				time.Sleep(time.Millisecond)
			}
		})
	}
	all.Wait()
	return time.Since(start)
}

// The clock is synctest's, so these times are exact.
func TestSleepersDelayAQuickProgramByOneRun(t *testing.T) {
	const timeOut = 3 * time.Second
	for _, jobs := range []int{1, 2, 8} {
		synctest.Test(t, func(t *testing.T) {
			ctx, stop := context.WithCancel(t.Context())
			s := newSlots(jobs)
			var sleepers sync.WaitGroup
			for range 3 {
				sleepers.Go(func() { useSlots(ctx, s, jobs, 104, timeOut) })
			}
			time.Sleep(10 * time.Second)
			if took := useSlots(ctx, s, jobs, 104, 5*time.Millisecond); took > timeOut+time.Second {
				t.Errorf("with %d jobs, it took %s", jobs, took)
			}
			stop()
			sleepers.Wait()
			if s.free != jobs || len(s.waiting) > 0 {
				t.Errorf("%d of %d slots are free at the end, and %d requests wait", s.free, jobs, len(s.waiting))
			}
			time.Sleep(betweenRuns)
		})
	}
}

func TestAJudgingThatStallsLosesItsPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlots(1)
		go func() {
			time.Sleep(2*time.Second - time.Millisecond)
			s.join(t.Context())
		}()
		if took := useSlots(t.Context(), s, 1, 2, 2*time.Second); took > 4*time.Second+2*betweenRuns {
			t.Errorf("it took %s", took)
		}
	})
}

func TestARunAloneWaitsForAllSlots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlots(2)
		release, err := s.acquire(t.Context(), 1)
		must(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if _, err := s.acquire(ctx, 2); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		release()
		_, err = s.acquire(t.Context(), 2)
		must(t, err)
	})
}

func TestAFurtherWorkerWaitsForAnIdleSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := newSlots(2), time.Now()
		for _, busy := range []time.Duration{time.Second, time.Minute} {
			ctx, _ := s.join(t.Context())
			release, err := s.acquire(ctx, 1)
			must(t, err)
			defer time.AfterFunc(busy, release).Stop()
		}
		if s.awaitRoom(nil); time.Since(start) < time.Second || time.Since(start) > time.Second+roomInterval {
			t.Errorf("it waited for %s, and a slot was free after 1s", time.Since(start))
		}
	})
}
