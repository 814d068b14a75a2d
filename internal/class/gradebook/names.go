package gradebook

import (
	"strings"
	"unicode"

	"github.com/judge/judge/internal/fingerprint"
)

// The names of a book's files, in a folder or in an archive.
const (
	GradesFile  = "grades.csv"
	ResultsFile = "results.json"
	IndexFile   = "index.html"
	FeedbackDir = "feedback"
)

const longestPageName = 60 // in characters, of at most four bytes

// NamePages gives each student a file that every system can hold, and that no other student has.
func (b *Book) NamePages() {
	uses := map[string]int{}
	for _, student := range b.Students {
		uses[strings.ToLower(safeName(student.ID))]++
	}
	for i, student := range b.Students {
		name := safeName(student.ID)
		if uses[strings.ToLower(name)] > 1 || name == "" || isDevice(name) {
			name += "-" + fingerprint.Texts(student.ID)[:8]
		}
		b.Students[i].Feedback = FeedbackDir + "/" + strings.TrimPrefix(name, "-") + ".html"
	}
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
