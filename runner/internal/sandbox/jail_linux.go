//go:build linux && (amd64 || arm64)

package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	namespaceFlags = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET |
		unix.CLONE_NEWIPC | unix.CLONE_NEWUTS
	// cgroupHeadroom is for page tables, pipes and the launcher. The cgroup is
	// only a backstop: the limit itself is held against the resident size.
	cgroupHeadroom = 32 << 20
	clearRefs      = "/proc/self/clear_refs"
)

// A jail is a box with a launcher, at any level.
type jail struct {
	host     *linuxHost
	view     View
	plain    hostFolder
	remote   *remote
	cgroup   *cgroup
	guest    int
	buffer   []byte
	spares   spares
	jobs     int
	landlock *landlockRules // at the level Landlock
	root     *os.Root       // the launcher's, at the level Full
	disk     int64          // size of the folder that is mounted, or 0
	renewed  bool           // the launcher has replaced the last job's, which it does not if the program would not start
}

func newJail(host *linuxHost, dir string, view View) (*jail, error) {
	for _, mount := range view.Mounts {
		if _, err := os.Stat(mount.Dir); err != nil {
			return nil, err
		}
	}
	j := &jail{host: host, view: view.withSecrets(dir), plain: hostFolder{dir}, buffer: make([]byte, 64<<10)}
	if host.level != None {
		j.guest = host.identity.newGuest()
	}
	if host.level == User {
		if err := view.checkModes(); err != nil {
			return nil, err
		}
		if err := j.admitGuest(); err != nil {
			return nil, err
		}
	}
	var err error
	if j.cgroup, err = host.cgroups.newCgroup(); err != nil {
		return nil, fmt.Errorf("cannot make a cgroup: %w", err)
	}
	if host.level == Landlock {
		if j.landlock, err = newLandlockRules(host.landlockABI, j.view); err != nil {
			return nil, errors.Join(err, j.close())
		}
	}
	if err := j.launch(); err != nil {
		return nil, errors.Join(err, j.close())
	}
	return j, nil
}

// launch starts the launcher, and applies all confinement that jobs can share.
func (j *jail) launch() (err error) {
	level := j.host.level
	var flags uintptr
	if level == Full {
		flags = namespaceFlags
	}
	if j.remote, err = startRemote(flags); err != nil {
		return err
	}
	if level == Full {
		if err := j.host.identity.mapIDs(j.remote.pid); err != nil {
			return fmt.Errorf("cannot map user ids: %w", err)
		}
	}
	s := &j.remote.script
	if j.host.resetsPeak {
		s.writeFile("reset the peak memory", clearRefs, "5")
	} else {
		s.add("read the peak memory", unix.SYS_GETRUSAGE, unix.RUSAGE_SELF, uintptr(unsafe.Pointer(&j.remote.page.inherited)))
	}
	s.add("leave the terminal", unix.SYS_SETSID)
	s.add("adopt orphans", unix.SYS_PRCTL, unix.PR_SET_CHILD_SUBREAPER, 1)
	s.add("name the launcher", unix.SYS_PRCTL, unix.PR_SET_NAME, s.text("launcher")) // "pkill judge" must spare it.
	s.add("set the umask", unix.SYS_UMASK, 0o022)
	j.cgroup.join(s)
	if level == Full {
		s.add("name the box", unix.SYS_SETHOSTNAME, s.text("box"), 3)
		buildRoot(s, j.plain.dir, j.view)
	}
	if level != None {
		if j.guest != 0 {
			prepareGuest(s, level)
		}
		s.add("forbid new privileges", unix.SYS_PRCTL, unix.PR_SET_NO_NEW_PRIVS, 1)
		filter := programFilter(level, j.host.fixedLimits(), j.remote.page.cookie)
		s.installFilter(store(s, filter...), len(filter), filterFlags())
	}
	if err := j.remote.call(); err != nil {
		return err
	}
	if level == Full {
		j.root, err = os.OpenRoot(fmt.Sprintf("/proc/%d/root", j.remote.pid))
	}
	return err
}

func (j *jail) restart() error {
	if err := j.endLauncher(); err != nil {
		return err
	}
	return j.launch()
}

func (j *jail) folder() string {
	if j.host.level == Full {
		return boxFolder
	}
	return j.plain.folder()
}

func (j *jail) path(m Mount) string {
	switch j.host.level {
	case Full:
		return filepath.Join(mountsDir, m.Name)
	case User:
		return filepath.Join(j.plain.dir, "mount-"+m.Name)
	}
	return j.plain.path(m)
}

func (j *jail) emptyFolder(limits Limits) (*os.Root, error) {
	if j.remote == nil {
		return nil, errLauncherGone
	}
	if j.host.level != Full {
		folder, err := j.plain.emptyFolder(limits)
		if err == nil && j.host.level == User {
			if err := folder.Chown(".", j.guest, j.guest); err != nil {
				return nil, errors.Join(err, folder.Close())
			}
		}
		return folder, err
	}
	if j.disk != limits.Disk || !j.renewed {
		if err := j.mountFolder(limits.Disk); err != nil {
			return nil, err
		}
	}
	j.renewed = false
	if err := j.remote.await(); err != nil {
		return nil, err
	}
	return j.root.OpenRoot(boxFolder[1:])
}

func (j *jail) mountFolder(disk int64) error {
	s, err := j.remote.newScript()
	if err != nil {
		return err
	}
	mountFolder(s, disk, j.disk != 0)
	j.disk = disk
	return j.remote.send(requestCalls)
}

func (j *jail) start(job Job) (process, error) {
	s, err := j.remote.newScript()
	if err != nil {
		return nil, err
	}
	j.scriptProgram(s, job.Limits)
	s.add("start the program", unix.SYS_EXECVE, s.text(job.Args[0]), s.texts(job.Args), s.texts(job.Env))
	if j.disk != 0 { // The next job's folder is mounted while the judge reads this one's.
		s.afterProgram(func() { mountFolder(s, j.disk, true) })
	}
	return j.send(job)
}

// scriptProgram scripts all that a job's first process does before it executes the program.
func (j *jail) scriptProgram(s *script, limits Limits) {
	s.add("make a process group", unix.SYS_SETPGID, 0, 0)
	if j.landlock != nil {
		j.landlock.restrict(s)
	}
	if j.host.level != None {
		dropPrivileges(s, j.host.level, j.guest)
	}
	s.add("enter the folder", unix.SYS_CHDIR, s.text(j.folder()))
	j.scriptLimits(s, limits)
	s.add("tie the program to the launcher", unix.SYS_PRCTL, unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL))
	s.add("unblock signals", unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK, store(s, uint64(0)), 0, 8)
}

// send hands the launcher the script and the job's descriptors.
func (j *jail) send(job Job) (process, error) {
	if err := j.cgroup.limitMemory(job.Limits.Memory + job.Limits.Disk + cgroupHeadroom); err != nil {
		return nil, fmt.Errorf("cannot limit the cgroup's memory: %w", err)
	}
	if err := j.cgroup.limitProcesses(job.Limits.Processes); err != nil {
		return nil, fmt.Errorf("cannot limit the cgroup's processes: %w", err)
	}
	l := &launched{
		box: j, sent: time.Now(), tree: tree{launcher: j.remote.pid, memoryLimit: job.Limits.Memory, listsChildren: j.host.listsChildren},
		cpuBefore: j.cgroup.cpu(),
	}
	fds, err := j.openFDs(job, l)
	if err == nil {
		err = j.remote.send(requestProgram, fds...)
	}
	for _, fd := range fds {
		_ = unix.Close(fd)
	}
	if err != nil {
		l.closeOutlets()
		return nil, err
	}
	for _, outlet := range l.outlets {
		outlet.widen()
	}
	if j.jobs++; j.jobs > 1 { // Many boxes have only one.
		j.spares.refill(j.guest)
	}
	return l, nil
}

// openFDs returns stdin, stdout, stderr and any ruleset, or as many as it could open.
func (j *jail) openFDs(job Job, l *launched) ([]int, error) {
	fds, err := j.inputFDs(job)
	if err != nil {
		return fds, err
	}
	for _, sink := range []io.Writer{job.Stdout, job.Stderr}[len(fds)-1:] {
		if sink == nil { // Stderr joins stdout.
			end, err := unix.FcntlInt(uintptr(fds[1]), unix.F_DUPFD_CLOEXEC, 0)
			if err != nil {
				return fds, err
			}
			fds = append(fds, end)
			continue
		}
		outlet, end, err := j.spares.takeOutlet(j.guest)
		if err != nil {
			return fds, err
		}
		outlet.sink = sink
		l.outlets, fds = append(l.outlets, outlet), append(fds, end)
	}
	if j.landlock != nil {
		ruleset, err := j.landlock.ruleset(j.folder())
		if err != nil {
			return fds, err
		}
		fds = append(fds, ruleset)
	}
	return fds, nil
}

// inputFDs returns stdin, and stdout too if the job has a wire.
func (j *jail) inputFDs(job Job) (fds []int, err error) {
	if job.Wire == nil {
		stdin, err := sealedInput(&j.spares, job.Stdin, j.buffer)
		if err != nil {
			return nil, fmt.Errorf("cannot copy the input: %w", err)
		}
		return []int{stdin}, nil
	}
	for _, end := range []*os.File{job.Wire.In, job.Wire.Out} {
		fd, err := unix.FcntlInt(end.Fd(), unix.F_DUPFD_CLOEXEC, 0)
		if err != nil {
			return fds, err
		}
		fds = append(fds, fd)
		if err := sharePipe(fd, 0o666, j.guest); err != nil {
			return fds, err
		}
	}
	return fds, nil
}

func (j *jail) endLauncher() (err error) {
	if j.root != nil {
		err = j.root.Close()
	}
	if j.remote != nil {
		err = errors.Join(err, j.remote.close())
	}
	j.root, j.remote, j.disk = nil, nil, 0
	return err
}

func (j *jail) close() error {
	j.spares.close()
	if j.landlock != nil {
		j.landlock.close()
	}
	return errors.Join(j.endLauncher(), j.cgroup.remove())
}
