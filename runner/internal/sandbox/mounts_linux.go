//go:build linux && (amd64 || arm64)

package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Where things are at the level Full.
const (
	boxFolder = "/box"
	mountsDir = "/judge"
)

// A rootBuilder scripts the file tree that programs see at the level Full: a
// read-only tmpfs that holds nothing but what is bound into it.
type rootBuilder struct {
	script *script
	root   string
	made   map[string]bool // paths of the new tree
	links  []string        // those that are links: nothing can be made in them
}

func buildRoot(s *script, root string, view View) {
	b := rootBuilder{script: s, root: root, made: map[string]bool{"/": true}}
	s.mount("make mounts private", "", "/", "", unix.MS_REC|unix.MS_PRIVATE, "")
	s.mount("mount the box's root", "tmpfs", root, "tmpfs", unix.MS_NOSUID, "mode=755")

	system := resolve(append(systemPaths(), view.Toolchain...), view.Hidden)
	b.show(system, func(path string) string { return path })
	for _, path := range devices() {
		b.bind(path, path)
	}
	for _, mount := range view.Mounts {
		sight := resolve([]string{mount.Dir}, view.Hidden)
		b.show(sight, func(path string) string {
			return filepath.Join(mountsDir, mount.Name, strings.TrimPrefix(path, sight.borders[0].path))
		})
	}
	for _, link := range append(system.links, []link{
		{"/dev/fd", "/proc/self/fd"}, {"/dev/stdin", "/proc/self/fd/0"},
		{"/dev/stdout", "/proc/self/fd/1"}, {"/dev/stderr", "/proc/self/fd/2"},
		{"/dev/shm", boxFolder}, {"/tmp", boxFolder},
	}...) {
		if !system.shows(link.name) { // Else the host's own is there.
			b.symlink(link)
		}
	}
	b.mkdir(boxFolder)
	b.mkdir("/proc")
	s.mount("mount /proc", "proc", root+"/proc", "proc", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, "hidepid=ptraceable")

	readOnly := unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NOSUID}
	s.add("make the box read-only", unix.SYS_MOUNT_SETATTR, currentDir, s.text(root), unix.AT_RECURSIVE, store(s, readOnly), unsafe.Sizeof(readOnly))
	here := s.text(".")
	s.add("enter the box", unix.SYS_CHDIR, s.text(root))
	s.add("make the box the root", unix.SYS_PIVOT_ROOT, here, here)
	s.add("drop the host's files", unix.SYS_UMOUNT2, here, unix.MNT_DETACH)
	s.add("enter the box", unix.SYS_CHDIR, s.text("/"))
}

// show puts each path of a sight where place says.
func (b *rootBuilder) show(s sight, place func(string) string) {
	for _, border := range s.borders {
		if border.shown {
			b.bind(border.path, place(border.path))
		} else {
			b.mask(border.path, place(border.path))
		}
	}
}

func (b *rootBuilder) mkdir(path string) {
	if b.made[path] {
		return
	}
	b.mkdir(filepath.Dir(path))
	b.made[path] = true
	b.script.add("make "+path, unix.SYS_MKDIRAT, currentDir, b.script.text(b.root+path), 0o755)
}

func (b *rootBuilder) bind(source, path string) {
	if isDir(source) {
		b.mkdir(path)
	} else {
		b.mkdir(filepath.Dir(path))
		b.script.add("make "+path, unix.SYS_MKNODAT, currentDir, b.script.text(b.root+path), unix.S_IFREG|0o644)
	}
	b.made[path] = true
	b.script.mount("show "+source, source, b.root+path, "", unix.MS_BIND|unix.MS_REC, "")
}

func (b *rootBuilder) mask(source, path string) {
	b.made[path] = true
	if isDir(source) {
		b.script.mount("hide "+path, "tmpfs", b.root+path, "tmpfs", 0, "mode=755")
	} else {
		b.script.mount("hide "+path, "/dev/null", b.root+path, "", unix.MS_BIND, "")
	}
}

func (b *rootBuilder) symlink(l link) {
	if b.made[l.name] || withinAny(l.name, b.links) {
		return
	}
	b.mkdir(filepath.Dir(l.name))
	b.links = append(b.links, l.name)
	b.script.add("link "+l.name, unix.SYS_SYMLINKAT, b.script.text(l.target), currentDir, b.script.text(b.root+l.name))
}

// mountFolder scripts a new tmpfs for the next job. It is a little larger than
// the limit, so that a program that fills it is seen to have passed the limit.
func mountFolder(s *script, disk int64, replace bool) {
	if replace {
		s.add("drop the last folder", unix.SYS_UMOUNT2, s.text(boxFolder), unix.MNT_DETACH)
	}
	options := fmt.Sprintf("mode=777,size=%d,nr_inodes=%d", disk+1<<20, maxEntries+16)
	s.mount("mount the folder", "tmpfs", boxFolder, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, options)
}

func (s *script) mount(purpose, source, target, kind string, flags uintptr, options string) {
	s.add(purpose, unix.SYS_MOUNT, s.text(source), s.text(target), s.text(kind), flags, s.text(options))
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
