package unittests

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/internal/text/lexer"
	"github.com/judge/judge/runner/internal/lang"
)

// quoteHeaders lets #include "list.h" find a header in any folder, the suite's first, and <unity.h> the suite's.
func (b *suiteBuild) quoteHeaders() {
	var flags []string
	for i, file := range slices.Concat(b.files, b.Files) {
		flag := "-iquote" + path.Dir(file.Name)
		if i < len(b.files) && path.Dir(file.Name) != "." {
			flag = "-I" + path.Dir(file.Name)
		} else if strings.HasPrefix(path.Base(file.Name), "unity") {
			flag = "-idirafter" + path.Dir(file.Name)
		}
		if lang.HasExtension(file.Name, b.Language.Companions) && !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	b.Language, _ = b.Language.WithCompilerFlags(flags...)
}

// surround has a file compiled through another, so that it keeps its line numbers.
func (b *suiteBuild) surround(file lang.File, before, after []byte) {
	dir, base := path.Split(file.Name)
	wrapper := dir + "judge-" + base
	b.Put(file)
	b.Put(lang.File{Name: wrapper, Content: fmt.Appendf(nil, "%s#include \"%s\"\n%s", before, base, after)})
	b.Sources = append(slices.DeleteFunc(b.Sources, func(name string) bool { return name == file.Name }), wrapper)
}

func adaptUnity(b *suiteBuild) error {
	const test = `\bvoid\s+((?:test|spec|should)\w*)\s*\(\s*(?:void\s*)?\)\s*\{`
	if !slices.ContainsFunc(b.files, func(f lang.File) bool { return path.Base(f.Name) == "unity.c" }) {
		return b.missing("Unity's sources")
	}
	tests, err := b.tests(`(?m)^\s*RUN_TEST\s*\(|[{;]\s*RUN_TEST\s*\(|` + test)
	if err != nil {
		return err
	}
	b.HideMains()
	b.compileAll()
	b.quoteHeaders()
	// A generated runner has a RUN_TEST of its own, so ours is written in its place.
	isRunner := func(name string) bool { return strings.HasSuffix(strings.ToLower(name), "_runner.c") }
	b.Sources = slices.DeleteFunc(b.Sources, isRunner)
	for _, file := range slices.DeleteFunc(tests, func(f lang.File) bool { return isRunner(f.Name) }) {
		code, after := lexer.Code(file.Name, string(file.Content)), driver("events.h.txt")
		if !strings.Contains(code, "RUN_TEST") {
			if len(tests) > 1 && slices.ContainsFunc(tests, func(f lang.File) bool { return !isRunner(f.Name) && bytes.Contains(f.Content, []byte("RUN_TEST")) }) {
				continue // Another file runs these.
			}
			after = append(after, "int main(void) {\nUNITY_BEGIN();\n"...)
			for _, found := range regexp.MustCompile(test).FindAllStringSubmatch(code, -1) {
				after = fmt.Appendf(after, "JUDGE_TEST(%s);\n", found[1])
			}
			after = append(after, "return UNITY_END();\n}\n"...)
		}
		file.Content = regexp.MustCompile(`\bRUN_TEST\b`).ReplaceAll(file.Content, []byte("JUDGE_TEST"))
		if b.suite.RunIgnored {
			file.Content = regexp.MustCompile(`\bTEST_IGNORE\s*\(\s*\)`).ReplaceAll(file.Content, []byte("(void)0"))
		}
		b.surround(file, driver("unity.h.txt"), after)
		b.dropIncluded(file)
	}
	return nil
}

// dropIncluded leaves a source that the tests include to be compiled only there.
func (b *suiteBuild) dropIncluded(test lang.File) {
	b.Sources = slices.DeleteFunc(b.Sources, func(name string) bool {
		return lang.Pattern(`(?m)^\s*#\s*include\s*"(?:[^"]*/)?` + regexp.QuoteMeta(path.Base(name)) + `"`).Matches(test.Content)
	})
}

// FlagsFile holds GoogleTest's filter, which may be too long for an argument.
const FlagsFile = "judge-flags"

// GoogleTestFlags is the content of [FlagsFile].
func GoogleTestFlags(cases []string) string {
	if len(cases) == 0 {
		return ""
	}
	return "--gtest_filter=" + strings.Join(cases, ":") + "\n"
}

// HasGoogleTest looks where compilers do.
func HasGoogleTest() bool {
	return slices.ContainsFunc([]string{"/usr", "/usr/local", "/opt/homebrew", os.Getenv("CONDA_PREFIX")}, func(prefix string) bool {
		_, err := os.Stat(filepath.Join(prefix, "include", "gtest", "gtest.h"))
		return prefix != "" && err == nil
	})
}

func adaptGoogleTest(b *suiteBuild) error {
	if !HasGoogleTest() {
		return b.missing("GoogleTest")
	}
	b.HideMains()
	c, inC := b.Language, []string{}
	if b.ID == "c" { // The tests are C++, and the program stays C.
		b.ID, b.Language, inC = "cpp", b.forTests("cpp", b.own["cpp"]), slices.Clone(b.Sources)
		b.Language.BuildEnv = slices.Concat(c.BuildEnv, b.Language.BuildEnv) // for the problem's headers
	}
	if len(b.Language.Build) == 0 {
		return b.missing("a C++ compiler")
	}
	tests, err := b.tests(`\b(?:TYPED_)?TEST(?:_F|_P)?\s*\(`)
	if err != nil {
		return err
	}
	b.Drop(func(f lang.File) bool {
		return strings.Contains("/"+f.Name, "/gtest/") || strings.Contains("/"+f.Name, "/gmock/")
	})
	b.compileAll()
	libraries := []string{"-lgtest_main", "-lgtest"}
	for _, file := range tests {
		if b.dropIncluded(file); bytes.Contains(file.Content, []byte("gmock/")) {
			libraries = []string{"-lgtest_main", "-lgmock", "-lgtest"}
		}
	}
	b.surround(tests[0], nil, slices.Concat(driver("events.h.txt"), driver("googletest.cpp.txt")))
	objects, err := b.compileApart(c, inC)
	if err != nil {
		return err
	}
	b.quoteHeaders()
	last := len(b.Language.Build) - 1
	b.Language.Build = append(slices.Clone(b.Language.Build[:last]), slices.Concat(b.Language.Build[last], objects, libraries))
	b.Language.Run = append(slices.Clone(b.Language.Run), "--gtest_flagfile="+FlagsFile)
	return nil
}

// compileApart takes those of some C files that are still sources out of the C++ build, and compiles them before it.
func (b *suiteBuild) compileApart(c lang.Language, names []string) (objects []string, err error) {
	var commands []lang.Command
	for _, name := range names {
		at := slices.Index(b.Sources, name)
		if at < 0 {
			continue
		}
		if len(c.Build) != 1 || !slices.Contains(c.Build[0], "{sources}") || !slices.Contains(c.Build[0], "{exe}") {
			return nil, fault.Inputf("GoogleTest can test C only if C's build is one command, with the words {sources} and {exe}")
		}
		b.Sources, objects = slices.Delete(b.Sources, at, at+1), append(objects, name+".o")
		commands = append(commands, c.Build[0].Replace("{sources}", "-c", name).Replace("{exe}", name+".o"))
	}
	b.Language.Build = slices.Concat(commands, b.Language.Build)
	return objects, nil
}
