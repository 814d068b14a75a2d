// Package fingerprint sums up what a verdict depends on, to tell whether an old one still holds.
package fingerprint

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
	"reflect"
	"regexp"
	"slices"

	"github.com/judge/judge/internal/authoring"
	"github.com/judge/judge/problems"
)

// Problem covers all that can change a report: tests, limits, points, programs and
// included code. It is the same wherever the problem lies, and whatever its statement says.
func Problem(problem *problems.Problem) (string, error) {
	p := *problem
	p.Title, p.Statement, p.Dirs, p.Warnings, p.Examples = "", "", nil, nil, nil
	p.Tests = slices.Clone(p.Tests)
	for i := range p.Tests {
		p.Tests[i].Input.Name, p.Tests[i].Answer.Name = "", ""
	}
	return digest(reflect.ValueOf(p))
}

// Marks is Problem without what only explains a result: the known mistakes, the programs
// that make tests, descriptions, and what is hidden. While it is the same, a mark stands.
func Marks(problem *problems.Problem) (string, error) {
	p := *problem
	own := &p.Programs
	own.Generator, own.Validator, own.Mistakes = problems.Program{}, problems.Program{}, nil
	if reference := own.Reference.Files; !p.HasUnlearntCases() {
		own.Reference = problems.Program{}
		// Code that calls a student's may do so by the name of the reference's file.
		hasDriver := slices.ContainsFunc(p.Includes, func(i problems.Include) bool { return i.Driver.Name != "" })
		if len(reference) > 0 && (hasDriver || len(p.Suites) > 0) {
			own.Reference.Files = []problems.File{{Name: reference[0].Name}}
		}
	}
	p.TimeFactor = 0 // The limit that it gives is what counts.
	p.Groups, p.Tests, p.Requires = slices.Clone(p.Groups), slices.Clone(p.Tests), slices.Clone(p.Requires)
	for i := range p.Groups {
		p.Groups[i].About, p.Groups[i].Hidden = "", false
	}
	for i, test := range p.Tests {
		p.Tests[i].Hidden = test.Hidden && test.Unit != nil // A suite's hidden cases have a run of their own.
	}
	for i := range p.Requires {
		p.Requires[i].About = ""
	}
	return Problem(&p)
}

// Files covers their names, their order and their content.
func Files(files []problems.File) (string, error) { return digest(reflect.ValueOf(files)) }

// Texts covers some fingerprints and settings together.
func Texts(texts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", texts))
	return hex.EncodeToString(sum[:16])
}

// Judge covers the running program, since another release may correct a verdict.
func Judge() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	// Go's build ID ends with a sum of the whole file, which would take us 40 ms.
	head, err := io.ReadAll(io.LimitReader(file, 32<<10))
	if id := regexp.MustCompile(`(?:Go\x00\x00|Go build ID: ")((?:[\w-]{20}/){3}[\w-]{20})`).FindSubmatch(head); id != nil || err != nil {
		return Texts(fmt.Sprintf("%s", id)), err
	}
	return Files([]problems.File{{Open: func() (io.ReadCloser, error) { return os.Open(path) }}})
}

func digest(value reflect.Value) (string, error) {
	sum := hasher{sha256.New()}
	err := sum.add(value)
	return hex.EncodeToString(sum.Sum(nil)[:16]), err
}

// An emptyKit stands for a problem's loaded programs, which do not count. Even an empty field
// changes a sum, so it has those of the first release, whatever is added to the real one.
type emptyKit struct {
	Reference, Generator, Shrinker *struct{}
	Rules, Mistakes                []struct{}
	Accepts                        func()
}

// A hasher walks by reflection, so that no field that is added later can be forgotten.
type hasher struct{ hash.Hash }

func (s hasher) add(value reflect.Value) error {
	if value.CanInterface() {
		if file, ok := reflect.TypeAssert[problems.File](value); ok {
			return s.addFile(file)
		}
		if program, ok := reflect.TypeAssert[problems.Program](value); ok {
			return s.add(reflect.ValueOf(program.Files)) // Its name is a path of this host.
		}
		if value.Type() == reflect.TypeFor[authoring.Programs]() {
			return s.add(reflect.ValueOf(emptyKit{}))
		}
	}
	var parts []reflect.Value
	switch value.Kind() {
	case reflect.Func:
	case reflect.Struct:
		for i := range value.NumField() {
			// Until it is set, a field with this tag leaves stored fingerprints as they are.
			if field := value.Type().Field(i); field.Tag.Get("fingerprint") != "omitempty" {
				parts = append(parts, value.Field(i))
			} else if !value.Field(i).IsZero() {
				parts = append(parts, reflect.ValueOf(field.Name), value.Field(i))
			}
		}
	case reflect.Slice, reflect.Array:
		fmt.Fprint(s, value.Kind() == reflect.Slice && value.IsNil()) // No flags are not the default flags.
		for i := range value.Len() {
			parts = append(parts, value.Index(i))
		}
	case reflect.Map:
		byText := func(a, b reflect.Value) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) }
		for _, key := range slices.SortedFunc(slices.Values(value.MapKeys()), byText) {
			parts = append(parts, key, value.MapIndex(key))
		}
	case reflect.Pointer, reflect.Interface:
		if !value.IsNil() {
			parts = append(parts, value.Elem())
		}
	default:
		fmt.Fprintf(s, "%#v,", value)
	}
	fmt.Fprintf(s, "%d(", len(parts))
	for _, part := range parts {
		if err := s.add(part); err != nil {
			return err
		}
	}
	return nil
}

func (s hasher) addFile(file problems.File) error {
	content := sha256.New()
	if file.Open != nil {
		reader, err := file.Open()
		if err != nil {
			return err
		}
		defer reader.Close()
		if _, err := io.Copy(content, reader); err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	fmt.Fprintf(s, "%q%x", file.Name, content.Sum(nil))
	return nil
}
