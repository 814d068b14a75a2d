package archive

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxNameLength is far beyond any file system's, and bounds the work for one name.
const maxNameLength = 4096

// nameless stands for a name of which nothing is left.
const nameless = "_"

// CleanName makes any name a relative path with slashes. It drops ".." without
// following it, so that a file cannot move into a neighbour's folder.
func CleanName(name string) string {
	name = slashed(name[max(0, len(name)-maxNameLength):])
	name = norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == unicode.ReplacementChar {
			return '_'
		}
		return r
	}, name))
	parts := slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool { return part == "" || part == "." || part == ".." || isDrive(part) })
	return cmp.Or(strings.Join(parts, "/"), nameless)
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func isDrive(part string) bool { return len(part) == 2 && part[1] == ':' }

func isRooted(name string) bool {
	first, _, nested := strings.Cut(slashed(name), "/")
	return nested && (first == "" || isDrive(first))
}

// IsLitter tells what systems, editors and compilers leave behind, by a relative
// path. Documents are not litter, since a problem may ask for one.
func IsLitter(name string) bool {
	folders, base := path.Split(name)
	lower := strings.ToLower(base)
	return IsGenerated(folders) || strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$") ||
		lower == "thumbs.db" || lower == "desktop.ini" ||
		hasExtension(base, ".exe .dll .o .obj .class .pyc .pdb .ilk .idb .pch .ipch .gch .sdf .suo .tlog .ppu")
}

// IsGenerated reports whether a relative path of folders leads into one that a tool has made.
func IsGenerated(folders string) bool {
	parent := ""
	for folder := range strings.SplitSeq(folders, "/") {
		switch folder {
		case ".", "..":
		case "__MACOSX", "__pycache__", "node_modules", "venv", "site-packages", "obj", "target", "CMakeFiles":
			return true
		case "Debug", "Release":
			if parent == "bin" || parent == "x64" || parent == "x86" {
				return true
			}
		default:
			if strings.HasPrefix(folder, ".") || strings.HasPrefix(folder, "cmake-build-") {
				return true
			}
		}
		parent = folder
	}
	return false
}

// IsDocument tells the files that are never source and never unpacked, though many are zips.
func IsDocument(name string) bool {
	return hasExtension(name, ".pdf .rtf .doc .docx .docm .dotx .xls .xlsx .xlsm .ppt .pptx .ppsx .vsdx .odt .ott .ods .odp .odg "+
		".pages .numbers .key .epub .xps .oxps .png .jpg .jpeg .gif .bmp .svgz .mp4 .mov .jar .war .apk .whl .egg .nupkg .npz .ggb .sb3")
}

// isProse tells text that alone is no reason to judge a submission.
func isProse(name string) bool { return hasExtension(name, ".txt .md .html .htm .tex") }

func hasArchiveName(name string) bool {
	return hasExtension(name, ".zip .7z .rar .tar .gz .tgz .bz2 .tbz2 .xz .txz")
}

func hasExtension(name, list string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension != "" && strings.Contains(list+" ", extension+" ") && !strings.Contains(extension, " ")
}
