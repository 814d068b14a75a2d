package problems

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/fault"
)

const maxFiles = 200_000

// readTests pairs each NAME.in, at any depth, with its NAME.ans or NAME.out.
func readTests(folder tree) ([]Test, error) {
	found, err := findTestFiles(folder)
	if err != nil {
		return nil, err
	}
	var tests []Test
	for _, name := range slices.SortedFunc(maps.Keys(found), compareNaturally) {
		files := found[name]
		switch {
		case files.input == "" && files.answer != "":
			return nil, fault.Inputf("%s has no input: add %s.in beside it, or remove it", folder.name(files.answer), path.Base(name))
		case files.input == "":
			continue // Such as a.out.
		case files.answer == "" && files.output == "":
			return nil, fault.Inputf("%s has no answer: add %s.ans beside it, or remove it", folder.name(files.input), path.Base(name))
		}
		test := Test{Name: name}
		if group, _, nested := strings.Cut(name, "/"); nested {
			test.Group = group
		}
		if test.Input, err = folder.file(files.input); err != nil {
			return nil, err
		}
		if test.Answer, err = folder.file(cmp.Or(files.answer, files.output)); err != nil {
			return nil, err
		}
		tests = append(tests, test)
	}
	if len(tests) == 0 {
		return nil, fault.Inputf("%s holds no tests: a test is a file NAME.in with NAME.ans or NAME.out beside it", folder.path)
	}
	return tests, nil
}

type testFiles struct{ input, answer, output string }

func findTestFiles(folder tree) (map[string]testFiles, error) {
	found := map[string]testFiles{}
	seen := 0
	err := fs.WalkDir(folder.files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch seen++; {
		case err != nil:
			return fault.File(folder.name(name), err)
		case seen > maxFiles:
			return fault.Inputf("%s holds more than %d files, which is the limit: name the folder of the tests itself", folder.path, maxFiles)
		case name != "." && entry.IsDir() && isLitter(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || isLitter(entry.Name()):
			return nil
		}
		extension := path.Ext(name)
		base := strings.TrimSuffix(name, extension)
		files := found[base]
		switch strings.ToLower(extension) {
		case ".in":
			files.input = name
		case ".ans":
			files.answer = name
		case ".out":
			files.output = name
		default:
			return nil
		}
		found[base] = files
		return nil
	})
	return found, err
}

// compareNaturally puts "2" before "10".
func compareNaturally(a, b string) int {
	for restA, restB := a, b; restA != "" && restB != ""; {
		numberA, numberB := leadingDigits(restA), leadingDigits(restB)
		if numberA == "" || numberB == "" {
			if restA[0] != restB[0] {
				return cmp.Compare(restA[0], restB[0])
			}
			restA, restB = restA[1:], restB[1:]
		} else {
			valueA, valueB := strings.TrimLeft(numberA, "0"), strings.TrimLeft(numberB, "0")
			if order := cmp.Or(cmp.Compare(len(valueA), len(valueB)), cmp.Compare(valueA, valueB)); order != 0 {
				return order
			}
			restA, restB = restA[len(numberA):], restB[len(numberB):]
		}
		if order := cmp.Compare(min(len(restA), 1), min(len(restB), 1)); order != 0 {
			return order
		}
	}
	return cmp.Compare(a, b)
}

func leadingDigits(text string) string {
	end := 0
	for end < len(text) && '0' <= text[end] && text[end] <= '9' {
		end++
	}
	return text[:end]
}
