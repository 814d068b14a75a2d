package runner

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/authoring"
	"github.com/judge/judge/problems"
)

const (
	// The search for a smaller failing input starts no run after so many, or after this time.
	smallestRuns = 150
	smallestTime = 2 * time.Second
	// It starts from no larger test, and shows no larger text.
	largestStart = 256 << 10
	shownBytes   = 600
	shownLines   = 20
)

// smallestStart returns the index of the smallest test with a wrong answer, a crash or a flood, or -1.
func smallestStart(tests []problems.Test, results []TestResult) int {
	start := -1
	for i, test := range tests {
		if !slices.Contains([]Verdict{WrongAnswer, RuntimeError, OutputLimitExceeded}, results[i].Verdict) || !isSample(test) || test.Flags != nil || test.Input.Size > largestStart {
			continue
		}
		if start < 0 || tests[start].Hidden && !test.Hidden || tests[start].Hidden == test.Hidden && bySize(test, tests[start]) < 0 {
			start = i
		}
	}
	return start
}

// smallestInput shrinks a failed test. Where anything goes wrong it gives nothing, except to say that the reference is broken.
func (e *explanation) smallestInput(ctx context.Context, test problems.Test, verdict Verdict) (none keptHints) {
	problem := e.program.problem
	s := shrinking{runner: e.runner, program: e.program, shrinker: problem.Kit.Shrinker, verdict: verdict}
	if shaped, ok := s.shrinker.(*formatShrinker); ok && !test.Hidden {
		s.shrinker = shaped.public()
	}
	if !test.Hidden {
		s.barred = hiddenInputs(problem)
	}
	input, err := readInput(problem, test)
	if err == nil {
		input, err = problem.Kit.Reference.Clean(input)
	}
	if err == nil {
		err = checkReference(problem, test, input)
	}
	if authoring.IsBroken(err) && ctx.Err() == nil {
		return keptHints{Hints: []Hint{{ID: "broken-reference", Private: true, Text: "No smaller input was looked for, since " + firstLine(err.Error())}}}
	} else if err != nil {
		return none
	}
	smallest, minimal := s.shrink(ctx, input)
	opening, origin := "Shrunk from ", ", this is the smallest input found on which the program fails"
	switch {
	case smallest == nil && !minimal:
		smallest, opening, origin = s.try(ctx, input), "The program fails on the input of ", ", and the search for a smaller one was cut short"
	case smallest == nil:
		smallest, opening, origin = s.try(ctx, input), "The input of ", " is the smallest found on which the program fails"
	case !minimal:
		origin = " for a moment, this is a smaller input on which the program fails"
	}
	if smallest == nil || len(smallest.input) > shownBytes || bytes.Count(smallest.input, []byte("\n")) > shownLines {
		return none
	}
	if shaped, ok := s.shrinker.(*formatShrinker); ok && shaped.guesses() && !bytes.Equal(smallest.input, input) {
		origin += " (inferred from the tests, so check that the statement allows it)"
	}
	if s.try(ctx, smallest.input) == nil {
		return none // The program fails by chance, so the input shows nothing.
	}
	return keptHints{Opening: opening, Rest: origin + ":" + smallest.describe(problem), Input: wordsOf(smallest.input), Shrunk: !bytes.Equal(smallest.input, input)}
}

type shrinking struct {
	runner   *Runner
	program  *Program
	shrinker authoring.Shrinker
	verdict  Verdict
	// barred are the inputs that must not be shown, by their words.
	barred map[string]bool
}

// A counterexample is an input with its answer, and the program's failure on it.
type counterexample struct {
	input, answer []byte
	result        TestResult
}

// shrink returns nil if it finds nothing simpler that fails. Its time starts once the problem's programs are built.
func (s shrinking) shrink(ctx context.Context, input []byte) (smallest *counterexample, minimal bool) {
	var deadline time.Time
	tried := map[string]bool{}
	for found := true; found; {
		found = false
		for candidate := range s.shrinker.Simpler(input) {
			if len(tried) == 0 {
				deadline = time.Now().Add(smallestTime)
			}
			if len(tried) == smallestRuns || time.Now().After(deadline) || ctx.Err() != nil {
				return smallest, false
			}
			if tried[string(candidate)] || s.barred[wordsOf(candidate)] {
				continue
			}
			tried[string(candidate)] = true
			if failure := s.try(ctx, candidate); failure != nil {
				smallest, input, found = failure, candidate, true
				break
			}
		}
	}
	return smallest, true
}

func (s shrinking) try(ctx context.Context, input []byte) *counterexample {
	answer, err := s.program.problem.Kit.Reference.Solve(input)
	if err != nil {
		return nil
	}
	test := problems.Test{Name: "a smaller input", Input: problems.NewFile("input", input), Answer: problems.NewFile("answer", answer)}
	results, err := batch{runner: s.runner, program: s.program, tests: []problems.Test{test}}.evaluate(ctx)
	if err != nil || results[0].Verdict != s.verdict || results[0].Detail == nil || results[0].doubt != "" && !results[0].weakDoubt {
		return nil
	}
	return &counterexample{input, answer, results[0]}
}

// hiddenInputs returns the words of the hidden inputs that are short enough to be shown.
func hiddenInputs(problem *problems.Problem) map[string]bool {
	inputs := map[string]bool{}
	for _, test := range problem.Tests {
		if test.Hidden && test.IsPlain() && test.Input.Size <= 4*shownBytes {
			input, _ := readInput(problem, test) // Judging reports one that cannot be read.
			inputs[wordsOf(input)] = true
		}
	}
	return inputs
}

func wordsOf(input []byte) string { return strings.Join(strings.Fields(string(input)), " ") }

func (c *counterexample) describe(problem *problems.Problem) string {
	text, result := quoted(string(c.input)), "\nResult: "+c.result.Message
	if len(c.input) == 0 {
		text = " an empty one"
	} else if !bytes.HasSuffix(c.input, []byte("\n")) {
		text += "\n(with no line break at its end)"
	}
	switch {
	case c.result.Verdict != WrongAnswer || problem.Interactive():
		return text + result
	case !problem.ComparesOutput():
		text += "\nOne right output:"
	default:
		text += "\nExpected:"
	}
	text += quoted(string(c.answer)) + "\nIts output:" + quoted(c.result.Detail.Output)
	if c.result.explained || wordsOf(c.answer) == wordsOf([]byte(c.result.Detail.Output)) { // The two texts do not show it.
		text += result
	}
	return text
}

// quoted sets the start of a text off, on lines of its own.
func quoted(text string) string {
	if text == "" {
		return " nothing"
	} else if strings.TrimSpace(text) == "" {
		return " only white space"
	}
	lines := strings.Split(strings.TrimSuffix(strings.ToValidUTF8(text[:min(len(text), shownBytes)], "?"), "\n"), "\n")
	if len(lines) > shownLines || len(text) > shownBytes {
		lines = append(lines[:min(len(lines), shownLines)], "…")
	}
	return "\n  " + strings.Join(lines, "\n  ")
}
