package queue

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/judge/judge/internal/course/store"
)

// Rejudge queues submissions to the record's problem again, behind all others, and returns the record's id.
// Each keeps its result until there is a new score. It passes over those that are being rejudged already, and
// those whose problem has gone; one in its first judging only starts again, as does any that is running if the record asks for every test.
// If that leaves none, the id is 0.
func (q *Queue) Rejudge(ctx context.Context, record store.Rejudge, submissions ...store.Submission) (id int64, err error) {
	// Neither a second click nor a closed tab may leave half of a class out of the record.
	q.rejudging.Lock()
	defer q.rejudging.Unlock()
	ctx, record.Started = context.WithoutCancel(ctx), time.Now()
	var ids []int64
	var only int64 // the user, if there is just one
	for i, submission := range submissions {
		if ids = append(ids, submission.ID); i == 0 {
			only = submission.UserID
		} else if submission.UserID != only {
			only = 0
		}
	}
	for batch := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(ids))), batchSize) {
		err := q.write(ctx, func(c *change) error {
			queued, err := q.queueAgain(ctx, c, batch, record.EveryTest)
			if err == nil && len(queued) > 0 && id == 0 {
				id, err = c.StartRejudge(ctx, record, only)
			}
			for i := 0; err == nil && i < len(queued); i++ {
				err = c.JoinRejudge(ctx, id, queued[i])
			}
			return err
		})
		if err != nil {
			return 0, err
		}
	}
	return id, nil
}

// queueAgain returns those that had a result.
func (q *Queue) queueAgain(ctx context.Context, c *change, ids []int64, everyTest bool) (queued []int64, err error) {
	for _, id := range ids {
		task, err := c.Lock(ctx, id)
		if err == nil && everyTest {
			err = c.ForgetResults(ctx, id)
		}
		switch {
		case err != nil && !errors.Is(err, store.ErrNotFound):
			return nil, err
		case err != nil || task.Version == "" || task.Status == store.Queued || task.Status == store.Running && task.Judged && !everyTest:
			continue
		case task.Status == store.Done:
			task.Lane, queued = laneRejudge, append(queued, id)
		}
		task.Failures = 0
		if err := q.enqueue(ctx, c, task, route{}); err != nil {
			return nil, err
		}
	}
	return queued, nil
}
