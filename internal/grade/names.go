package grade

import (
	"strings"
	"unicode"

	"github.com/judge/judge/internal/fingerprint"
	"github.com/judge/judge/internal/lms"
)

const longestPageName = 60 // in characters, of at most four bytes

// pageNames gives each student a file that every system can hold, and that no other student has.
func pageNames(students []lms.Student) []string {
	uses := map[string]int{}
	for _, student := range students {
		uses[strings.ToLower(safeName(student.ID))]++
	}
	names := make([]string, len(students))
	for i, student := range students {
		name := safeName(student.ID)
		if uses[strings.ToLower(name)] > 1 || name == "" || isDevice(name) {
			name += "-" + fingerprint.Texts(student.ID)[:8]
		}
		names[i] = feedbackDir + "/" + strings.TrimPrefix(name, "-") + ".html"
	}
	return names
}

func safeName(id string) string {
	words := strings.FieldsFunc(id, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	name := []rune(strings.Join(words, "-"))
	return string(name[:min(len(name), longestPageName)])
}

// isDevice tells the names that Windows keeps for itself, whatever their extension.
func isDevice(name string) bool {
	switch strings.TrimRight(strings.ToLower(name), "0123456789") {
	case "con", "prn", "aux", "nul", "com", "lpt":
		return true
	}
	return false
}
