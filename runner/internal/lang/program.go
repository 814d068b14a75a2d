package lang

import (
	"cmp"
	"debug/elf"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/runner/internal/sandbox"
)

// ReportFile is what {report} stands for.
const ReportFile = "judge-report.xml"

// A Program is a built submission, in a folder of its own.
type Program struct {
	View sandbox.View // for the boxes that run it
	Log  string
	// Repairs say what was done to make it build.
	Repairs []string
	// Folder is what each run must find in its own folder.
	Folder []File

	box              atomic.Pointer[sandbox.Box] // that it was built in, until it is taken
	started          atomic.Pointer[start]       // the last time
	language         Language
	toolchain        *Toolchain
	main, class      string
	command, wrapper Command
	sources          []string
}

// A start is a command line, with what it was made for.
type start struct {
	box       *sandbox.Box
	memory    units.Size
	args, env []string
}

// Command returns the arguments and the environment that start the program in a box.
func (p *Program) Command(box *sandbox.Box, memory units.Size) (args, env []string) {
	last := p.started.Load()
	if last == nil || last.box != box || last.memory != memory {
		last = &start{box: box, memory: memory}
		last.args, last.env = p.expandCommand(box, memory)
		p.started.Store(last)
	}
	return slices.Clone(last.args), slices.Clone(last.env)
}

func (p *Program) expandCommand(box *sandbox.Box, memory units.Size) (args, env []string) {
	dir := p.Dir(box)
	number := func(n units.Size) []string { return []string{strconv.FormatInt(int64(n), 10)} }
	mib := max(memory/units.MiB, 1)
	stack := min(mib, 1024) // The most that Java takes.
	v := values{
		"dir": {dir}, "exe": {filepath.Join(dir, ProgramName())}, "main": {filepath.Join(dir, p.main)}, "class": {p.class},
		"memory_mib": number(mib), "heap_mib": number(heapFor(memory) / units.MiB),
		"stack_mib": number(stack), "stack_kib": number(stack * 1024),
		"heap_hex": {strconv.FormatInt(int64(heapFor(memory)), 16)},
	}
	args = p.toolchain.resolve(v.expand(p.language.Run...))
	if p.command != nil {
		v["run"], v["main"], v["sources"], v["report"] = args, []string{p.main}, p.sources, []string{ReportFile}
		args = p.toolchain.resolve(v.expand(p.command...))
	}
	if p.wrapper != nil {
		args = slices.Concat(p.toolchain.resolve(p.wrapper), args)
	}
	return args, p.toolchain.environment(box.Folder(), v.environment(p.language.Env))
}

// heapFor gives a garbage collector room to work in, beside a program that holds all that it may.
func heapFor(memory units.Size) units.Size { return max(memory+memory/8, 16*units.MiB) }

// ResidentLimit is how large the program's processes may grow under a memory limit, which is on its own data.
func (p *Program) ResidentLimit(memory units.Size) units.Size {
	footprint := p.language.Footprint
	if footprint == 0 && !p.language.Run.Uses("heap_mib") {
		return memory
	}
	// A language that was added with a heap and no footprint needs one all the same.
	return heapFor(memory) + cmp.Or(footprint, 64*units.MiB)
}

// Dir is the program's folder as a box shows it.
func (p *Program) Dir(box *sandbox.Box) string { return box.Path(p.View.Mounts[0]) }

// StaticSize is the memory that an ELF program's code and global variables
// take when all is in use. For any other program it is 0.
func (p *Program) StaticSize() (size units.Size) {
	file, err := elf.Open(filepath.Join(p.View.Mounts[0].Dir, ProgramName()))
	if err != nil {
		return 0
	}
	defer file.Close()
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_LOAD {
			size += units.Size(min(segment.Memsz, 1<<46)) // so that the sum cannot overflow
		}
	}
	return size
}

// buildView leaves out the program's own folder.
func (p *Program) buildView() sandbox.View {
	return sandbox.View{Toolchain: p.View.Toolchain, Hidden: p.View.Hidden}
}

func (p *Program) closeBox() error {
	if box := p.box.Swap(nil); box != nil {
		return box.Close()
	}
	return nil
}

// TakeBox returns a box for the program's runs, which the caller must close.
func (p *Program) TakeBox(s *sandbox.Sandbox) (*sandbox.Box, error) {
	if box := p.box.Swap(nil); box != nil {
		return box, nil
	}
	return s.NewBox(p.View)
}

// Remove deletes the program's folder.
func (p *Program) Remove() error {
	return errors.Join(p.closeBox(), os.RemoveAll(p.View.Mounts[0].Dir))
}

// ProgramName is what {exe} stands for. No student's file is likely to have it.
func ProgramName() string {
	if runtime.GOOS == "windows" {
		return "judge-program.exe"
	}
	return "judge-program"
}
