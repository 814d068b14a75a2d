//go:build linux && (amd64 || arm64)

package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The Landlock versions that brought what we use.
const (
	abiRefer    = 2
	abiTruncate = 3
	abiSignals  = 6
)

const (
	accessReadFile = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_EXECUTE
	accessReadDir  = accessReadFile | unix.LANDLOCK_ACCESS_FS_READ_DIR
	accessDevice   = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_WRITE_FILE
	accessFirstABI = unix.LANDLOCK_ACCESS_FS_MAKE_SYM<<1 - 1
)

func landlockABI() (int, error) {
	abi, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0, fmt.Errorf("the kernel offers no Landlock: %w", errno)
	}
	return int(abi), nil
}

// landlockRules are the paths of one box's view, held open.
type landlockRules struct {
	abi   int
	rules []unix.LandlockPathBeneathAttr
}

func newLandlockRules(abi int, view View) (*landlockRules, error) {
	shown := slices.Concat(systemPaths(), view.Toolchain, []string{"/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"})
	for _, mount := range view.Mounts {
		shown = append(shown, mount.Dir)
	}
	l := &landlockRules{abi: abi}
	for _, path := range append(resolve(shown, view.Hidden).wholePaths(), devices()...) {
		if err := l.allow(path); err != nil {
			l.close()
			return nil, fmt.Errorf("cannot show %s: %w", path, err)
		}
	}
	return l, nil
}

func (l *landlockRules) allow(path string) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if errors.Is(err, unix.ENOENT) || errors.Is(err, unix.EACCES) {
		return nil // The program could not reach it either.
	} else if err != nil {
		return err
	}
	var access uint64 = accessReadFile
	if slices.Contains(devices(), path) {
		access = accessDevice
	} else if isDir(path) {
		access = accessReadDir
	}
	l.rules = append(l.rules, unix.LandlockPathBeneathAttr{Allowed_access: access, Parent_fd: int32(fd)})
	return nil
}

// ruleset makes the ruleset of one job, which may write to folder.
func (l *landlockRules) ruleset(folder string) (int, error) {
	attr := unix.LandlockRulesetAttr{Handled_access_fs: accessFirstABI}
	if l.abi >= abiRefer {
		attr.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if l.abi >= abiTruncate {
		attr.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if l.abi >= abiSignals {
		attr.Scoped = unix.LANDLOCK_SCOPE_SIGNAL | unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET
	}
	folderFD, err := unix.Open(folder, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return -1, err
	}
	defer unix.Close(folderFD)
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attr)), unsafe.Sizeof(attr), 0)
	if errno != 0 {
		return -1, fmt.Errorf("cannot make a Landlock ruleset: %w", errno)
	}
	own := unix.LandlockPathBeneathAttr{Allowed_access: attr.Handled_access_fs, Parent_fd: int32(folderFD)}
	for _, rule := range append(l.rules, own) {
		_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
		if errno != 0 {
			return -1, errors.Join(fmt.Errorf("cannot add a Landlock rule: %w", errno), unix.Close(int(ruleset)))
		}
	}
	return int(ruleset), nil
}

// restrict scripts the program's entry into the ruleset. Of the processes in
// /proc it keeps only itself: the command lines of others are not its business.
func (l *landlockRules) restrict(s *script) {
	self := unix.LandlockPathBeneathAttr{Allowed_access: accessReadDir, Parent_fd: rulesetFD + 1}
	s.add("open /proc/self", unix.SYS_OPENAT, currentDir, s.text("/proc/self"), unix.O_PATH)
	s.add("allow /proc/self", unix.SYS_LANDLOCK_ADD_RULE, rulesetFD, unix.LANDLOCK_RULE_PATH_BENEATH, store(s, self))
	s.add("enter the Landlock ruleset", unix.SYS_LANDLOCK_RESTRICT_SELF, rulesetFD)
	// The descriptor of /proc/self stays open: the rule lasts only while that folder is cached.
	s.add("close the Landlock ruleset", unix.SYS_CLOSE, rulesetFD)
	if l.abi < abiSignals {
		confineSignals(s)
	}
}

func (l *landlockRules) close() {
	for _, rule := range l.rules {
		_ = unix.Close(int(rule.Parent_fd))
	}
}
