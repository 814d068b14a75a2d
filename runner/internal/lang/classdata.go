package lang

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"slices"
	"strings"

	"github.com/judge/judge/runner/internal/sandbox"
)

// Class-data sharing lets javac map its own classes, parsed already, from an archive. A program is run without one:
// it would change the identity hashes of objects, which show in the order of a HashSet, and in a default toString.

//go:embed Sample.java
var sampleJava []byte

const archiveName = "classes.jsa"

// withArchive also keeps the JVM from saying, among the compiler's messages, that an archive does not fit.
func (c Command) withArchive(dir string) Command {
	return slices.Insert(slices.Clone(c), 1, "-J-XX:SharedArchiveFile="+dir+"/"+archiveName, "-J-Xlog:cds*=off")
}

// compileWithArchive leaves to a build without it any failure that is not javac's verdict on a source.
func (b *Builder) compileWithArchive(ctx context.Context, s *Input, toolchain *Toolchain, view sandbox.View) (build, error) {
	const ownSharing, sourceError Pattern = `(?i)-J\S*(?:share|agent|module)`, `\.java:\d+: error: `
	commands := s.Language.Build
	if !s.Language.Precompile || len(commands) != 1 || commands[0].tool() != "javac" || toolchain.tools["java"] == "" ||
		ownSharing.Matches([]byte(strings.Join(commands[0], " "))) || commands[0].Uses("prepared") {
		return build{}, errBuildPlainly
	}
	key := cacheKey([]string{archiveName, string(sampleJava), toolchain.identity})
	archive := b.prepareIfRepeated(key, archiveName, true, func(dir string) (int64, error) { return b.dumpClasses(ctx, toolchain, view, dir) })
	if archive.dir == "" {
		return build{}, errBuildPlainly
	}
	faster := *s
	faster.Language.Build = []Command{commands[0].withArchive("{prepared}")}
	built, err := b.compile(ctx, &faster, toolchain, view, archive)
	if failure, failed := errors.AsType[*Failure](err); failed && !failure.outOfTime && !sourceError.Matches(failure.whole) {
		return build{}, errBuildPlainly
	}
	return built, err
}

// dumpClasses ends with a build that fails unless this JVM takes the archive.
func (b *Builder) dumpClasses(ctx context.Context, toolchain *Toolchain, view sandbox.View, dir string) (size int64, err error) {
	b.progress("preparing javac's classes, which takes a while the first time")
	w, err := b.newBuildBox(Language{}, toolchain, view, prepareLimits())
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, w.box.Close()) }()
	javac := Command(strings.Fields("javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g -J-Duser.language=en -encoding UTF-8 -proc:none -d " + tempFolder + " Sample.java"))
	files := []File{{"Sample.java", sampleJava}}
	for _, command := range []Command{
		slices.Concat(javac, Command{"-J-XX:DumpLoadedClassList=classes"}),
		{"java", "-Xshare:dump", "-Xmx1g", "-XX:SharedClassListFile=classes", "-XX:SharedArchiveFile=" + archiveName},
		slices.Concat(javac.withArchive("."), Command{"-J-Xshare:on"}),
	} {
		if err = w.run(ctx, command, files, nil); err == nil {
			files, err = w.collect()
		}
		if err != nil {
			return 0, err
		}
	}
	for _, file := range files {
		if file.Name == archiveName {
			return int64(len(file.Content)), writeForAll(dir, archiveName, bytes.NewReader(file.Content))
		}
	}
	return 0, nil
}
