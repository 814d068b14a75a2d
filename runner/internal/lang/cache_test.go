package lang

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"
)

func TestDamagedBuildIsOnlyAMiss(t *testing.T) {
	c, key := &cache{dir: t.TempDir(), limit: 1 << 30}, cacheKey("key")
	stored := build{Files: []File{{"a.py", []byte("one")}, {"lib/b.py", []byte("two")}}, Log: "a warning", Class: "A"}
	c.storeBuild(key, stored)
	if got, ok := c.loadBuild(key); !ok || !reflect.DeepEqual(got, stored) {
		t.Fatalf("loaded %q, %v", got, ok)
	}
	path := filepath.Join(c.dir, "build-"+key)
	whole, err := os.ReadFile(path)
	must(t, err)
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:i]} {
			must(t, os.WriteFile(path, damaged, 0o600))
			if got, ok := c.loadBuild(key); ok && !reflect.DeepEqual(got, stored) {
				t.Fatalf("with damage at byte %d, loaded %q", i, got)
			}
		}
	}
}

func TestCacheKeepsToItsLimit(t *testing.T) {
	c := &cache{dir: t.TempDir(), limit: 350_000}
	entries := []struct {
		name string
		age  time.Duration
		kept bool
	}{
		{"build-" + cacheKey(1), time.Minute, true},
		{"build-" + cacheKey(2), 2 * time.Minute, false},
		{"prepared-" + cacheKey(3), 3 * time.Minute, true}, // Another judge may be using it.
		{"partial-4", 4 * time.Minute, true},
		{"prepared-" + cacheKey(5), time.Hour, false},
		{"partial-6", time.Hour, false},
		{"build-notes.txt", time.Hour, true}, // not ours
	}
	for _, entry := range entries {
		path, used := filepath.Join(c.dir, entry.name), time.Now().Add(-entry.age)
		must(t, os.WriteFile(path, make([]byte, 100_000), 0o600))
		must(t, os.Chtimes(path, used, used))
	}
	c.grew(100_000)
	for _, entry := range entries {
		if _, err := os.Stat(filepath.Join(c.dir, entry.name)); (err == nil) != entry.kept {
			t.Errorf("%.12s, %s old: %v; want kept: %v", entry.name, entry.age, err, entry.kept)
		}
	}
}
