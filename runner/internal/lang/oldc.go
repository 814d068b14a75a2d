package lang

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// An oldForm is C that gcc 13 and clang 14 warn of, and that later ones refuse.
type oldForm struct {
	name    string
	message string // a pattern for the end of the compiler's line
}

func oldForms() []oldForm {
	return []oldForm{
		{"a call of an undeclared function", `\[-Wimplicit-function-declaration\]`},
		{"a declaration without a type", `\[-W(?:implicit-int|declaration-missing-parameter-type)\]|parameter names \(without types\) in function declaration`},
		{"a pointer of the wrong type", `\[-Wincompatible-(?:function-)?pointer-types\]|pointer type mismatch in conditional expression`},
		{"a mix of pointer and integer", `\[-Wint-conversion\]|pointer/integer type mismatch in conditional expression`},
		{"a return that does not fit its function", `(?:with (?:a|no) value, in function returning|function '\w+' should (?:not )?return a value).*`},
	}
}

// findOldForms names those that a log has at a severity, such as "error", each with its first place.
func findOldForms(log []byte, severity string) (found []string) {
	if !bytes.Contains(log, []byte(": "+severity+": ")) {
		return nil
	}
	for _, form := range oldForms() {
		line := regexp.MustCompile(`(?m)^(?:\./)?(\S.*?:\d+):\d+: ` + severity + `: .*(?:` + form.message + `)\r?$`)
		if match := line.FindSubmatch(log); match != nil {
			found = append(found, fmt.Sprintf("%s: %s", match[1], form.name))
		}
	}
	return found
}

// onAnyVersion builds C and C++ so that the result is the same on old and new compilers.
func (compile compiler) onAnyVersion(s *Input) (build, error) {
	built, err := compile(s)
	if s.Language.Syntax != SyntaxC || s.Language.decidesOnWarnings() {
		return built, err
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		relaxed, flags := *s, s.relaxingFlags(failure.whole)
		if relaxed.Language, ok = s.Language.WithCompilerFlags(flags...); ok && flags != nil {
			built, err = compile(&relaxed)
		}
	}
	if err != nil {
		return build{}, err
	}
	old := findOldForms(built.wholeLog, "warning")
	if s.Strict && len(old) > 0 {
		return build{}, &Failure{Log: fmt.Sprintf("%s\n%s, which standard C does not allow", built.Log, old[0])}
	}
	for _, form := range old {
		built.Repairs = append(built.Repairs, form+" was accepted, which standard C does not allow")
	}
	return built, nil
}

// relaxingFlags make a compiler accept what its log shows that an older one would.
func (s *Input) relaxingFlags(log []byte) []string {
	switch {
	case bytes.Contains(log, []byte("[-Wtemplate-body]")): // Before gcc 15, a template that is not used may have errors.
		return []string{"-Wno-template-body"}
	case s.Strict || findOldForms(log, "error") == nil:
		return nil
	case Pattern(`(?m)\d+ errors? generated\.\r?$`).Matches(log): // clang
		return strings.Fields(`-Wno-unknown-warning-option -Wno-error=implicit-function-declaration -Wno-error=implicit-int
			-Wno-error=incompatible-pointer-types -Wno-error=incompatible-function-pointer-types -Wno-error=int-conversion
			-Wno-error=return-type -Wno-error=return-mismatch`)
	case slices.ContainsFunc(s.Sources, func(name string) bool { return !HasExtension(name, []string{".c"}) }):
		return nil // In C++ the flag would forgive much more.
	}
	return []string{"-fpermissive"}
}

// decidesOnWarnings reports whether the user's own flags say what becomes of old C.
func (l Language) decidesOnWarnings() bool {
	const flag Pattern = `(?m)^(?:-Werror|-pedantic-errors|-W(?:no-)?error=(?:implicit|incompatible|int-conv|return-mismatch).*|-fpermissive|-ansi|-std=(?:c|gnu)(?:89|90))$`
	return flag.Matches([]byte(strings.Join(slices.Concat(l.Build...), "\n")))
}

// WithCompilerFlags adds flags to each build command that is gcc or clang, and reports whether there is one.
func (l Language) WithCompilerFlags(flags ...string) (_ Language, added bool) {
	l.Build = slices.Clone(l.Build)
	for i, command := range l.Build {
		if isCCompiler(command.tool()) {
			l.Build[i], added = slices.Concat(command, flags), true
		}
	}
	return l, added
}

func isCCompiler(tool string) bool {
	return Pattern(`(?:^|-)(?:gcc|clang|cc|(?:g|clang|c)\+\+)(?:-[\d.]+)?(?:\.exe)?$`).Matches([]byte(filepath.Base(tool)))
}
