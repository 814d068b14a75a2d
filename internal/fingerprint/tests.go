package fingerprint

import (
	"fmt"
	"reflect"

	"github.com/judge/judge/problems"
)

// Each of these takes out what cannot matter, so that a field that is added later counts until it is named here.

// Conditions covers what every run on a problem depends on, besides the built program and the test.
func Conditions(problem *problems.Problem) (string, error) {
	p := exportedPart(*problem) // The rest scores the results, and validates new inputs.
	p.Tests, p.Groups, p.Suites, p.Requires, p.TimeFactor = nil, nil, nil, nil, 0
	p.Allow, p.Source, p.Languages = nil, nil, nil // They decide what is built.
	own := &p.Programs
	own.Reference, own.Generator, own.Validator, own.Grader, own.Mistakes = problems.Program{}, problems.Program{}, problems.Program{}, problems.Program{}, nil
	sum, err := Problem(&p)
	cleansInputs := p.Kit.Reference != nil && !p.Kit.Sandboxed
	return Texts(sum, fmt.Sprint(cleansInputs)), err
}

// Tests covers what a run takes from each test: not its name, its group or its points.
func Tests(problem *problems.Problem) (sums []string, err error) {
	suites := make([]string, len(problem.Suites))
	for i, suite := range problem.Suites {
		suite.Points, suite.CasePoints = nil, nil
		if suites[i], err = digest(reflect.ValueOf(suite)); err != nil {
			return nil, err
		}
	}
	for _, test := range problem.Tests {
		t, suite := exportedPart(test), ""
		t.Name, t.Group, t.Points, t.Input.Name, t.Answer.Name = "", "", 0, "", ""
		if t.Unit == nil {
			t.Hidden = false // Only a suite's hidden cases have a run of their own.
		} else {
			suite, t.Unit = suites[t.Unit.Suite], new(*t.Unit)
			t.Unit.Suite = 0 // Its place among the suites does not count.
		}
		sum, err := digest(reflect.ValueOf(t))
		if err != nil {
			return nil, err
		}
		sums = append(sums, Texts(sum, suite))
	}
	return sums, nil
}

// Reference covers what tells whether a new input is valid, and what its answer is.
func Reference(problem *problems.Problem) (string, error) {
	own := problem.Programs
	programs := []problems.Program{own.Reference, own.Validator, own.Generator}
	if problem.Kit.Borrowed {
		for _, example := range problem.Examples {
			programs = append(programs, problems.Program{Files: example.Files()})
		}
	}
	sum, err := digest(reflect.ValueOf(programs))
	if format := problem.Kit.Format; format != nil {
		sum += format.String()
	}
	return Texts(sum, fmt.Sprint(problem.Kit.Reference != nil)), err
}

// Mistakes covers the known mistakes, with what is said of them.
func Mistakes(problem *problems.Problem) (string, error) {
	return digest(reflect.ValueOf(problem.Programs.Mistakes))
}

func exportedPart[T any](whole T) (part T) {
	for field, value := range reflect.ValueOf(whole).Fields() {
		if field.IsExported() {
			reflect.ValueOf(&part).Elem().FieldByIndex(field.Index).Set(value)
		}
	}
	return part
}
