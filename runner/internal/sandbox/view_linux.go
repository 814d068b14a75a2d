//go:build linux && (amd64 || arm64)

package sandbox

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// devices may be read and written by every program.
func devices() []string {
	return []string{"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"}
}

// systemPaths hold programs and libraries. They leave out /usr/src and the like,
// where containers keep their application, and all of /etc that is not needed.
func systemPaths() []string {
	paths := []string{
		"/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/alternatives",
		"/nix/store", "/gnu/store", "/home/linuxbrew/.linuxbrew",
	}
	for _, prefix := range []string{"/", "/usr/", "/usr/local/"} {
		for _, name := range []string{"bin", "lib", "lib64", "libexec", "include", "share"} {
			paths = append(paths, prefix+name)
		}
	}
	return paths
}

// A sight is a set of host paths with their symbolic links resolved.
type sight struct {
	// Each border reverses the nearest one around it, which comes earlier.
	borders []border
	links   []link // the names by which some of the paths were asked for
}

// A border is a path at which things come into sight, or go out of it.
type border struct {
	path  string
	shown bool
}

type link struct{ name, target string }

// withSecrets hides what no program may see, wherever it happens to be: the
// judge, which has the built-in answers in it, and the folders of other boxes.
func (v View) withSecrets(boxDir string) View {
	scratch := filepath.Dir(boxDir)
	v.Hidden = append(slices.Clone(v.Hidden), scratch, filepath.Dir(scratch))
	if self, err := os.Executable(); err == nil {
		v.Hidden = append(v.Hidden, self)
	}
	return v
}

// resolve lets the innermost path decide. One that is both shown and hidden is shown.
func resolve(shown, hidden []string) sight {
	var s sight
	wanted := map[string]bool{}
	for _, path := range hidden {
		if target, err := realPath(path); err == nil {
			wanted[target] = false
		}
	}
	for _, path := range shown {
		if target, err := realPath(path); err == nil {
			wanted[target] = true
			if name := filepath.Clean(path); filepath.IsAbs(name) && name != target {
				s.links = append(s.links, link{name, target})
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(wanted)) {
		if wanted[path] != s.shows(path) {
			s.borders = append(s.borders, border{path, wanted[path]})
		}
	}
	return s
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func (s sight) shows(path string) bool {
	for _, b := range slices.Backward(s.borders) {
		if within(path, b.path) {
			return b.shown
		}
	}
	return false
}

// wholePaths replaces each shown folder that holds something hidden by its
// other entries, for Landlock, which can only allow.
func (s sight) wholePaths() []string {
	var paths, pending []string
	for _, b := range s.borders {
		if b.shown {
			pending = append(pending, b.path)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		path := pending[0]
		switch {
		case !s.shows(path):
		case slices.ContainsFunc(s.borders, func(b border) bool { return !b.shown && within(b.path, path) }):
			entries, _ := os.ReadDir(path) // What cannot be listed stays out of sight.
			for _, entry := range entries {
				if entry.Type()&os.ModeSymlink == 0 {
					pending = append(pending, filepath.Join(path, entry.Name()))
				}
			}
		default:
			paths = append(paths, path)
		}
	}
	return paths
}

func within(path, dir string) bool {
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/")
}

func withinAny(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return within(path, dir) })
}
