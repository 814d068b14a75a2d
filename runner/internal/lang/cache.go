package lang

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
)

// inUse is how long after its last use a folder of the cache may still be
// needed by another judge. A build is one file, and can go at any time.
const inUse = 15 * time.Minute

const (
	sealName      = ".seal"
	largestHeader = 128 << 20 // precompiled
)

// A cache keeps builds and prepared folders. Entries appear and vanish by
// renaming, and builds carry checksums, so any number of judges can share it,
// and a damaged entry is only a miss.
type cache struct {
	dir   string
	limit int64
	added atomic.Int64 // bytes since the last trim
}

// A build is what a successful build leaves.
type build struct {
	Files []File `json:"-"`
	Log   string
	Class string
	// Repairs say what the compiler was made to accept.
	Repairs []string

	wholeLog []byte
}

// A buildIndex is the first file of a stored build. It repeats the others'
// names, since the checksums of a zip cover only content.
type buildIndex struct {
	Build build
	Names []string
}

func namesOf(files []File) (names []string) {
	for _, file := range files {
		names = append(names, file.Name)
	}
	return names
}

// cacheKey hashes all that an entry depends on.
func cacheKey[T any](inputs T) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(inputs) // The inputs are plain data.
	return hex.EncodeToString(hash.Sum(nil))
}

func (c *cache) loadBuild(key string) (build, bool) {
	path := filepath.Join(c.dir, "build-"+key)
	archive, err := zip.OpenReader(path)
	if err != nil {
		return build{}, false
	}
	defer archive.Close()
	var files []File
	for _, entry := range archive.File {
		reader, err := entry.Open()
		if err != nil || !filepath.IsLocal(entry.Name) {
			return build{}, false
		}
		content, err := io.ReadAll(reader)
		if err != nil {
			return build{}, false
		}
		files = append(files, File{entry.Name, content})
	}
	var index buildIndex
	if len(files) == 0 || json.Unmarshal(files[0].Content, &index) != nil || !slices.Equal(index.Names, namesOf(files[1:])) {
		return build{}, false
	}
	index.Build.Files = files[1:]
	touch(path)
	return index.Build, true
}

// storeBuild is best effort: a full cache must not fail a judging.
func (c *cache) storeBuild(key string, b build) {
	file, err := os.CreateTemp(c.dir, "partial-")
	if err != nil {
		return
	}
	defer os.Remove(file.Name())
	facts, err := json.Marshal(buildIndex{b, namesOf(b.Files)})
	archive := zip.NewWriter(file)
	var size int64
	for _, f := range append([]File{{"build.json", facts}}, b.Files...) {
		entry, entryErr := archive.CreateHeader(&zip.FileHeader{Name: f.Name, Method: zip.Store})
		if entryErr == nil {
			_, entryErr = entry.Write(f.Content)
		}
		err, size = errors.Join(err, entryErr), size+int64(len(f.Content))
	}
	if errors.Join(err, archive.Close(), file.Close()) == nil && os.Rename(file.Name(), filepath.Join(c.dir, "build-"+key)) == nil {
		c.grew(size)
	}
}

// findFolder removes one that is damaged.
func (c *cache) findFolder(key string) (path string, found bool) {
	path = filepath.Join(c.dir, "prepared-"+key)
	if _, err := os.Stat(path); err == nil {
		if sealed, err := os.ReadFile(filepath.Join(path, sealName)); err == nil && string(sealed) == sealOf(path) {
			touch(path)
			return path, true
		}
		c.remove(path)
	}
	return path, false
}

// lockFor lets one of all the judges make a folder. Its file is cleared away like an abandoned one.
func (c *cache) lockFor(key string) *flock.Flock {
	return flock.New(filepath.Join(c.dir, "partial-"+key))
}

// metBefore notes that something is wanted. What is wanted only once is not worth preparing.
func (c *cache) metBefore(key string) bool {
	_, met := c.loadBuild(cacheKey("met" + key))
	if !met {
		c.storeBuild(cacheKey("met"+key), build{})
	}
	return met
}

// hasRoom keeps half of the cache for builds, since a folder in use cannot be removed.
func (c *cache) hasRoom() bool {
	room := c.limit / 2
	for _, entry := range c.entries() {
		if entry.busy {
			room -= entry.size
		}
	}
	return room > largestHeader
}

// folder returns a prepared folder, which fill makes if it is not there.
func (c *cache) folder(key string, fill func(dir string) (size int64, err error)) (string, error) {
	path, found := c.findFolder(key)
	if found {
		return path, nil
	}
	partial, err := os.MkdirTemp(c.dir, "partial-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	size, err := fill(partial)
	if err := errors.Join(err, os.Chmod(partial, 0o755), writeForAll(partial, sealName, strings.NewReader(sealOf(partial)))); err != nil {
		return "", err
	}
	if err := os.Rename(partial, path); err != nil {
		if _, statErr := os.Stat(path); statErr != nil { // Else another judge was faster.
			return "", err
		}
	}
	c.grew(size)
	return path, nil
}

// sealOf sums up the names and sizes of a folder's files. It tells a folder that
// a crash or a cleaner has damaged, on which right programs would fail to build.
func sealOf(dir string) string {
	sizes := map[string]int64{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != sealName {
			if info, err := entry.Info(); err == nil {
				sizes[name] = info.Size()
			}
		}
		return nil
	})
	return cacheKey(sizes)
}

func touch(path string) { _ = os.Chtimes(path, time.Now(), time.Now()) }

// grew trims only now and then, since that reads the whole cache.
func (c *cache) grew(size int64) {
	if c.added.Add(size+4096) > c.limit/16 {
		c.trim()
	}
}

type cacheEntry struct {
	path string
	size int64
	used time.Time
	busy bool
}

// trim removes the entries that have gone unused for longest, down to the limit.
func (c *cache) trim() {
	if c.added.Swap(0) == 0 {
		return
	}
	entries := c.entries()
	slices.SortFunc(entries, func(a, b cacheEntry) int { return b.used.Compare(a.used) })
	room := c.limit
	for _, entry := range entries {
		if entry.busy {
			room -= entry.size
		}
	}
	for _, entry := range entries {
		switch abandoned := strings.HasPrefix(filepath.Base(entry.path), "partial-"); {
		case entry.busy:
		case abandoned || entry.size > room:
			c.remove(entry.path)
		default:
			room -= entry.size
		}
	}
}

// remove renames first, which takes a folder out of use at once. What is left if we are killed is cleared later.
func (c *cache) remove(path string) {
	doomed := filepath.Join(c.dir, "partial-"+cacheKey(path+time.Now().String()))
	if os.Rename(path, doomed) == nil {
		_ = os.RemoveAll(doomed)
	}
}

// entries lists only what the cache itself has named.
func (c *cache) entries() []cacheEntry {
	ours := regexp.MustCompile(`^((build|prepared|time)-[0-9a-f]{64}|partial-[0-9a-f]+)$`)
	listing, _ := os.ReadDir(c.dir)
	var entries []cacheEntry
	for _, item := range listing {
		info, err := item.Info()
		if err != nil || !ours.MatchString(item.Name()) {
			continue
		}
		entry := cacheEntry{path: filepath.Join(c.dir, item.Name()), used: info.ModTime()}
		entry.busy = !strings.HasPrefix(item.Name(), "build-") && time.Since(entry.used) < inUse
		_ = filepath.WalkDir(entry.path, func(_ string, d fs.DirEntry, _ error) error {
			if d != nil {
				if info, err := d.Info(); err == nil {
					entry.size += info.Size()
				}
			}
			return nil
		})
		entries = append(entries, entry)
	}
	return entries
}
