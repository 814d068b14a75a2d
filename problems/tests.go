package problems

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/fault"
)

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
