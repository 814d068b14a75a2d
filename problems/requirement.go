package problems

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A Requirement is a file that is to be handed in beside the source.
type Requirement struct {
	About string   `yaml:"about"` // such as "a short documentation"
	Files []string `yaml:"files"` // patterns for its name, such as "*.pdf"; one match is enough
}

// Check refuses a requirement that nothing could meet.
func (r Requirement) Check() error {
	if strings.TrimSpace(r.About) == "" {
		return errors.New(`say what is required, as in "about: a short documentation"`)
	}
	if len(r.Files) == 0 {
		return fmt.Errorf(`say which names count as %s, as in 'files: ["*.pdf", "*.txt"]'`, r.About)
	}
	for _, pattern := range r.Files {
		if _, err := path.Match(pattern, ""); err != nil || pattern == "" || strings.ContainsAny(pattern, `/\`) {
			return fmt.Errorf(`%q is no pattern for a file's name: write one such as "*.pdf", without folders`, pattern)
		}
	}
	return nil
}

// Matches reports whether a file meets the requirement, in any folder and in any case.
func (r Requirement) Matches(name string) bool {
	fold := func(text string) string { return norm.NFC.String(strings.ToLower(text)) }
	return slices.ContainsFunc(r.Files, func(pattern string) bool {
		matched, _ := path.Match(fold(pattern), fold(path.Base(name))) // A bad pattern matches nothing.
		return matched
	})
}
