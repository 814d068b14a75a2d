package lms

import (
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/archive"
)

// maxProjectParts is how many files and folders one student's work may be thought to have at its top.
const maxProjectParts = 12

// claimPlain finds the level of folders at which each name is a student's.
// Unless told that it is a class, it may find the top to be one student's work.
func claimPlain(items []*item, isClass bool, isSource sourceTest) (claims []*claim, oneSubmission bool) {
	claims = claimLevel(items, "", isSource)
	if !isClass && isOneSubmission(claims) {
		return nil, true
	}
	// If no level has several students, the innermost wrapper is the only one.
	for wrapper := ""; ; {
		folder, ok := onlyFolder(claims, wrapper)
		if !ok {
			return claims, false
		}
		wrapper += folder + "/"
		inner := claimLevel(items, wrapper, isSource)
		_, goesOn := onlyFolder(inner, wrapper)
		if isOneSubmission(inner) || !goesOn && countStudents(inner) < 2 {
			return claims, false
		}
		claims = inner
	}
}

// claimLevel gives each name in the wrapper to a student, so that anna.c, anna.pdf and anna/ are all anna's.
func claimLevel(items []*item, wrapper string, isSource sourceTest) (claims []*claim) {
	var documents []*claim
	students := map[string]bool{}
	for _, item := range items {
		rest, inside := strings.CutPrefix(item.name, wrapper)
		top, file, nested := strings.Cut(rest, "/")
		if !inside || isAppleDouble(rest) || isClassJunk(top) {
			continue
		}
		found := &claim{item: item, id: top, file: file, loose: !nested && !item.isFolder}
		if found.loose {
			found.id, found.file = stemOf(top, isSource), top
		}
		if found.loose && isClassDocument(top) {
			documents = append(documents, found)
			continue
		}
		students[found.id] = true
		claims = append(claims, found)
	}
	return append(claims, slices.DeleteFunc(documents, func(c *claim) bool { return !students[c.id] })...)
}

// stemOf takes the extensions off anna.tar.gz and anna.c.txt, but leaves kiss.anna.
func stemOf(name string, isSource sourceTest) string {
	extension := path.Ext(name)
	isLong := slices.Contains([]string{".docx", ".pptx", ".xlsx", ".html", ".ipynb", ".pages", ".class", ".jpeg", ".tbz2"}, strings.ToLower(extension))
	if len(extension) > len(".zip") && !isLong && !isSource(name) {
		return name
	}
	stem := strings.TrimSuffix(name, extension)
	if inner := path.Ext(stem); strings.EqualFold(inner, ".tar") || strings.EqualFold(extension, ".txt") && isSource(stem) {
		return strings.TrimSuffix(stem, inner)
	}
	return stem
}

// onlyFolder returns the one folder of a level, if at most documents lie beside it.
func onlyFolder(claims []*claim, wrapper string) (folder string, ok bool) {
	for _, c := range claims {
		top, _, nested := strings.Cut(strings.TrimPrefix(c.name, wrapper), "/")
		switch {
		case c.isLooseDocument():
		case !nested || folder != "" && top != folder:
			return "", false
		default:
			folder = top
		}
	}
	return folder, folder != ""
}

func (c *claim) isLooseDocument() bool {
	return c.loose && (archive.IsDocument(c.file) || slices.Contains([]string{".txt", ".md", ".html"}, strings.ToLower(path.Ext(c.file))))
}

func countStudents(claims []*claim) int {
	ids := map[string]bool{}
	for _, c := range claims {
		ids[c.id] = true
	}
	return len(ids)
}

// isOneSubmission looks for main.c, src/, a header or a project file among a
// few names, or for one program beside documents of other names.
func isOneSubmission(claims []*claim) bool {
	ownNames := []string{"main", "__main__", "program", "src", "source", "include", "cmakelists", "pom", "cargo"}
	ownFolders := []string{"bin", "build", "debug", "doc", "docs", "lib", "obj", "out", "release", "target", "test", "tests", "x64", "__pycache__"}
	ownExtensions := []string{".h", ".hpp", ".sln", ".cbp", ".iml", ".vcxproj", ".csproj", ".lpi", ".mod"}
	hasSign, folders := false, map[string]bool{}
	for _, c := range claims {
		id, extension := strings.ToLower(c.id), strings.ToLower(path.Ext(c.file))
		switch {
		case slices.Contains(ownNames, id), c.loose && slices.Contains(ownExtensions, extension):
			hasSign = true
		case !c.loose && !slices.Contains(ownFolders, id), c.loose && extension == ".zip":
			folders[id] = true
		}
	}
	others := slices.DeleteFunc(slices.Clone(claims), (*claim).isLooseDocument)
	hasSign = hasSign || len(others) == 1 && others[0].loose && len(folders) == 0 && countStudents(claims) > 1
	return hasSign && len(folders) < 2 && countStudents(claims) <= maxProjectParts
}
