package lang

import "sync"

// keyedLocks are for a few keys, since none is ever removed.
type keyedLocks struct{ all sync.Map }

func (l *keyedLocks) of(key string) *sync.Mutex {
	mutex, _ := l.all.LoadOrStore(key, new(sync.Mutex))
	return mutex.(*sync.Mutex)
}
