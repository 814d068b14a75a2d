package lang

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/runner/internal/sandbox"
)

// Class-data sharing lets a JVM map the JDK's own classes, parsed already, from a file. No student's class is in it.

//go:embed Warm.java
var warmUp []byte

const archiveName = "classes.jsa"

// An object's identity hash depends on how many the JVM has drawn before, which an archive changes. It shows
// in the order of a HashSet of enums, for one. A program that could see it, or has a jar, is run without.
const seesHashes Pattern = `java/util/(?:(?:Weak|Identity|concurrent/Concurrent)?Hash|Properties|stream/Collectors)|[hH]ashCode|\x00\x04hash|\APK`

// archiveFlags also keep the JVM from printing, among the program's output, that an archive does not fit.
// To move the archive to a random address would touch all its pages, which count as memory.
func archiveFlags(dir string) []string {
	return []string{"-XX:SharedArchiveFile=" + filepath.Join(dir, archiveName), "-Xlog:cds*=off", "-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0"}
}

// takesArchive is false for a command that has its own ideas of sharing, or of which classes there are.
func (c Command) takesArchive(tool string) bool {
	return c.tool() == tool && !Pattern(`(?i)share|agent|module|bootclasspath|preview|compressed| -p | @`).Matches([]byte(strings.Join(c, " ")))
}

// withArchive returns the input with javac told of the archive, and its folder, if there is one.
func (b *Builder) withArchive(ctx context.Context, s *Input, toolchain *Toolchain, view sandbox.View) (*Input, preparedFolder) {
	if !s.Language.Precompile || len(s.Language.Build) != 1 || !s.Language.Build[0].takesArchive("javac") || toolchain.tools["java"] == "" {
		return s, preparedFolder{}
	}
	dir := b.classArchive(ctx, toolchain, view, true)
	if dir == "" {
		return s, preparedFolder{}
	}
	faster, flags := *s, archiveFlags("{prepared}")
	for i := range flags {
		flags[i] = "-J" + flags[i]
	}
	faster.Language.Build = []Command{slices.Insert(slices.Clone(s.Language.Build[0]), 1, flags...)}
	return &faster, preparedFolder{dir: dir}
}

// archiveForRuns returns the folder of the archive, if there is one and the built program cannot tell.
func (b *Builder) archiveForRuns(ctx context.Context, s *Input, built build, toolchain *Toolchain, view sandbox.View) string {
	run := s.Language.Run
	if !s.Language.Precompile || s.Command != nil || !run.takesArchive("java") || !slices.Equal(run[max(len(run)-3, 0):], Command{"-cp", "{dir}", "{class}"}) ||
		slices.ContainsFunc(built.Files, func(f File) bool { return seesHashes.Matches(f.Content) }) {
		return ""
	}
	return b.classArchive(ctx, toolchain, view, false)
}

// classArchive returns a folder that lasts as long as the sandbox, since a program may outlive anything in the cache.
// The archive is made for a toolchain's second build. If that fails, as before Java 15, the cache notes that there is none.
func (b *Builder) classArchive(ctx context.Context, toolchain *Toolchain, view sandbox.View, building bool) string {
	key := cacheKey([]string{archiveName, string(warmUp), toolchain.identity})
	if dir := toolchain.archive.Load(); dir != nil {
		return *dir
	}
	lock := b.preparing.of(key)
	if !lock.TryLock() {
		return "" // It is faster to do without.
	}
	defer lock.Unlock()
	made, found := b.cache.loadBuild(key)
	if !found {
		if !building || !b.cache.metBefore(key) {
			return ""
		}
		b.progress("preparing the JDK's classes, which takes a while the first time")
		var err error
		if made.Files, err = b.dumpClasses(ctx, toolchain, view); err != nil && !errors.As(err, new(*Failure)) {
			return ""
		}
		b.cache.storeBuild(key, made)
	}
	var dir string
	if len(made.Files) == 1 {
		var err error
		if dir, err = b.sandbox.TempDir(); err != nil || writeForAll(dir, archiveName, bytes.NewReader(made.Files[0].Content)) != nil {
			return ""
		}
	}
	toolchain.archive.Store(&dir)
	return dir
}

// dumpClasses ends with a run that fails unless this JVM takes the archive, and all its flags.
func (b *Builder) dumpClasses(ctx context.Context, toolchain *Toolchain, view sandbox.View) (files []File, err error) {
	w, err := b.newBuildBox(Language{}, toolchain, view, prepareLimits())
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, w.box.Close()) }()
	java := Command{"java", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx512m", "-Duser.language=en", "-Duser.country=US"}
	files = []File{{"Warm.java", warmUp}}
	for _, command := range []Command{
		{"javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-proc:none", "-d", "warm", "Warm.java"},
		slices.Concat(java, Command{"-XX:+UseSerialGC", "-XX:DumpLoadedClassList=classes", "-cp", "warm", "Warm", "-encoding", "UTF-8", "-proc:none", "-d", tempFolder, "Warm.java"}),
		slices.Concat(java, Command{"-Xshare:dump", "-XX:SharedClassListFile=classes", "-XX:SharedArchiveFile=" + archiveName}),
		slices.Concat(java, Command{"-XX:+UseSerialGC", "-Xshare:on"}, archiveFlags("."), Command{"-cp", "warm", "Warm"}),
	} {
		if err := w.run(ctx, command, files, nil); err != nil {
			return nil, err
		}
		if files, err = w.collect(); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(files, func(f File) bool { return f.Name != archiveName }), nil
}
