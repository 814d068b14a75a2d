package lang

import (
	"regexp"
	"strings"
	"sync"
)

// siteFlag spares a Python program the module site, if it plainly uses nothing that site provides:
// installed packages, and names such as exit. That is a quarter or more of the interpreter's start.
// Comments and strings count as code, which errs on the safe side.
func siteFlag(files []File) []string {
	if len(files) != 1 || siteNames().Match(files[0].Content) {
		return nil
	}
	for line := range strings.Lines(strings.ReplaceAll(string(files[0].Content), "\r", "\n")) {
		// A backslash can put a "from" and its "import" on different lines.
		imports := strings.Contains(line, "import") || strings.Contains(line, "from") && strings.HasSuffix(line, "\\\n")
		if imports && !standardImport().MatchString(line) {
			return nil
		}
	}
	return []string{"-S"}
}

// siteNames are those that site defines, and the ways to reach them or a package without spelling it out.
var siteNames = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^.\w])(?:exit|quit|help|copyright|credits|license)\b|builtins|\b(?:eval|exec|breakpoint|modules)\b`)
})

// standardImport leaves out chance, clocks and threads, lest a second run be a second chance.
var standardImport = sync.OnceValue(func() *regexp.Regexp {
	const (
		module = `(?:__future__|array|bisect|cmath|collections|copy|dataclasses|decimal|enum|fractions|functools|heapq|` +
			`io|itertools|json|math|operator|os|pathlib|re|statistics|string|sys|typing)(?:\.\w+)*`
		renamed = module + `(?:\s+as\s+\w+)?`
	)
	return regexp.MustCompile(`^\s*(?:from\s+` + module + `\s+import\b[\w\s,*()]*|import\s+` + renamed + `(?:\s*,\s*` + renamed + `)*)\s*(?:#.*\n?)?$`)
})
