package lang

import (
	"bytes"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/runner/internal/sandbox"
)

// A header is precompiled from the very #include lines with which a source starts, in their order, and under
// the same flags. The compiler is then where it would be after those lines, and their guards skip them.

const (
	headerName  = "judge-includes.h"
	mostHeaders = 32
)

const (
	// A backslash or a trigraph may join lines, and a lone CR may end one: the list stops at any of them.
	leadingInclude = `\A(?:[ \t]|\r?\n|//[^\\\r\n]*\r?\n|/\*(?:[^*\\]|\*+[^*/\\])*\*+/)*` +
		`#[ \t]*include[ \t]*<([a-z_]+|(?:assert|ctype|float|limits|math|stdint|stdio|stdlib|string|time)\.h)>[ \t]*(?://[^\\\r\n]*)?\r?\n`
	// Any other flag might show the compiler a student's file in place of a standard header.
	harmlessFlag = `^-(?:[OgDUl].*|std=.*|W[^,]*|w|pthread|pedantic(?:-errors)?|static|pipe|fno-[\w=,-]+|fsanitize=.*|ftrivial-auto-var-init=.*|I\{prepared\})$`
)

// leadingHeaders returns the standard headers that a source includes before anything else.
func leadingHeaders(source []byte) (names []string) {
	include := regexp.MustCompile(leadingInclude)
	for len(names) < mostHeaders {
		match := include.FindSubmatch(source)
		if match == nil || bytes.Contains(match[0], []byte("??/")) {
			break
		}
		names, source = append(names, string(match[1])), source[len(match[0]):]
	}
	return names
}

// sharedHeaders are those with which every source starts.
func (s *Input) sharedHeaders() (shared []string) {
	for i, name := range s.Sources {
		at := slices.IndexFunc(s.Files, func(f File) bool { return f.Name == name })
		if at < 0 || !slices.Contains([]string{".cpp", ".cc", ".cxx", ".c++"}, name[max(strings.LastIndex(name, "."), 0):]) {
			return nil
		}
		own := leadingHeaders(s.Files[at].Content)
		for i > 0 && (len(own) > len(shared) || !slices.Equal(own, shared[:len(own)])) {
			own = own[:len(own)-1]
		}
		shared = own
	}
	return shared
}

// headerCommand is the build command with the header for its source, or nil unless that is one plain call of g++.
func (l Language) headerCommand(toolchain *Toolchain) (command Command) {
	if !l.Precompile || len(l.Build) != 1 || !Pattern(`^[cg]\+\+\S* \(`).Matches([]byte(toolchain.Version)) || !isCCompiler(l.Build[0].tool()) {
		return nil
	}
	if slices.ContainsFunc(l.BuildEnv, func(s Setting) bool { return strings.Contains(string(s), "PATH=") }) {
		return nil
	}
	command = Command{l.Build[0][0]}
	harmless := regexp.MustCompile(harmlessFlag)
	for _, word := range l.Build[0][1:] {
		if harmless.MatchString(word) {
			command = append(command, word)
		} else if !slices.Contains([]string{"-o", "{exe}", "{sources}", "{stack_flag}"}, word) {
			return nil
		}
	}
	return append(command, "-c", "-x", "c++-header", "{prepared}/"+headerName, "-o", "{prepared}/"+headerName+".gch")
}

// precompiledHeader returns one for the sources' own list of headers, once that list has been met
// before, or else one that is at hand for a start of the list.
func (b *Builder) precompiledHeader(ctx context.Context, s *Input, toolchain *Toolchain, view sandbox.View) preparedFolder {
	language := s.Language
	command := language.headerCommand(toolchain)
	if command == nil {
		return preparedFolder{}
	}
	names := s.sharedHeaders()
	for count := len(names); count > 0; count-- {
		text := "#include <" + strings.Join(names[:count], ">\n#include <") + ">\n"
		language.Prepare = Prepare{About: "a header", Files: map[string]string{preparedName + "/" + headerName: text}, Command: command}
		fill := func(dir string) (int64, error) { return b.runRecipe(ctx, language, toolchain, view, dir) }
		if header := b.prepareIfRepeated(preparedKey(language, toolchain), headerName, count == len(names), fill); header.dir != "" {
			return header
		}
	}
	return preparedFolder{}
}

// compileWithHeader leaves each failure, and each message that would tell of the header, to a build without it.
func (b *Builder) compileWithHeader(ctx context.Context, s *Input, toolchain *Toolchain, view sandbox.View) (build, error) {
	if header := b.precompiledHeader(ctx, s, toolchain, view); header.dir != "" {
		faster := *s
		faster.Language, _ = s.Language.WithCompilerFlags("-include", "{prepared}/"+headerName)
		built, err := b.compile(ctx, &faster, toolchain, view, header)
		failure, failed := errors.AsType[*Failure](err)
		if failed && failure.outOfTime || !failed && !bytes.Contains(built.wholeLog, []byte(headerName)) {
			return built, err
		}
	}
	return build{}, errBuildPlainly
}
