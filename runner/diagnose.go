package runner

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/kit"
	"github.com/judge/judge/internal/units"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/compare"
)

const (
	// A diagnosis reads at most this many passed tests, and as many failed ones.
	maxEvidence = 300
	// With more mistakes than this that fit, naming any would be a guess.
	maxSuspects = 3
	largestRead = 1 << 20
)

// evidence is a program's result on a test whose input the reference accepts.
type evidence struct {
	test   problems.Test
	input  []byte
	result TestResult
}

// A diagnosis compares what a program did with what the problem knows of mistakes.
// Time-outs and the like are no evidence: a correct program can have them.
type diagnosis struct {
	problem                *problems.Problem
	passed, wrong, crashed []evidence
}

func diagnose(problem *problems.Problem, tests []problems.Test, results []TestResult) []Hint {
	failed := func(t TestResult) bool { return t.Verdict == WrongAnswer || t.Verdict == RuntimeError }
	if problem.Kit.Reference == nil || !slices.ContainsFunc(results, failed) {
		return nil
	}
	d := diagnosis{problem: problem}
	lists := map[Verdict]*[]evidence{Accepted: &d.passed, WrongAnswer: &d.wrong, RuntimeError: &d.crashed}
	for i, test := range tests {
		list := lists[results[i].Verdict]
		if list == nil || len(*list) == maxEvidence || test.Input.Size > largestRead {
			continue
		}
		input, err := test.Input.Bytes()
		if err == nil {
			input, err = problem.Kit.Reference.Clean(input)
		}
		if err == nil {
			*list = append(*list, evidence{test, input, results[i]})
		}
	}
	for _, method := range []func() []Hint{d.doubtAnswers, d.matchMistakes, d.shareRules} {
		if hints := method(); len(hints) > 0 {
			return hints
		}
	}
	return nil
}

// doubtAnswers keeps a program from being blamed for a test's wrong answer.
func (d diagnosis) doubtAnswers() []Hint {
	for _, e := range d.wrong {
		if output, err := d.problem.Kit.Reference.Solve(e.input); err == nil && d.explains(output, e) && !d.accepts(output, e) {
			return []Hint{{"answer-differs-from-reference", fmt.Sprintf(
				"On %s the program prints what the reference solution does, so the fault may be in %s.", e.test.Name, e.test.Answer.Name)}}
		}
	}
	return nil
}

func (d diagnosis) matchMistakes() []Hint {
	if len(d.wrong) == 0 {
		return nil
	}
	suspects := slices.DeleteFunc(slices.Clone(d.problem.Kit.Mistakes), func(mistake kit.Mistake) bool {
		return slices.ContainsFunc(slices.Concat(d.wrong, d.passed), func(e evidence) bool {
			output, err := mistake.Solve(e.input)
			return err != nil || !d.explains(output, e)
		})
	})
	if len(suspects) > maxSuspects {
		return nil
	}
	scope := fmt.Sprintf("On the %s that it gets wrong", units.Count(len(d.wrong), "test"))
	if len(d.passed) > 0 {
		scope += fmt.Sprintf(" and the %d that it passes", len(d.passed))
	}
	var hints []Hint
	for i, mistake := range suspects {
		text := fmt.Sprintf("%s, the program behaves as if %s. %s", scope, mistake.Behaviour, mistake.Hint)
		if i > 0 {
			text = fmt.Sprintf("Its output would also be the same if %s. %s", mistake.Behaviour, mistake.Hint)
		}
		hints = append(hints, Hint{mistake.ID, text})
	}
	return hints
}

// explains reports whether the program printed this output.
func (d diagnosis) explains(output []byte, e evidence) bool {
	if e.result.Verdict == Accepted {
		return d.accepts(output, e)
	}
	digest, err := compare.DigestOf(bytes.NewReader(output))
	return err == nil && digest == e.result.digest
}

func (d diagnosis) accepts(output []byte, e evidence) bool {
	answer, err := d.problem.OpenAnswer(e.test)
	if err != nil {
		return false
	}
	defer answer.Close()
	difference, err := ruleOf(d.problem.Comparison).First(answer, bytes.NewReader(output))
	return err == nil && difference == nil
}

// shareRules names the rules that most failed tests have and most passed ones lack.
func (d diagnosis) shareRules() []Hint {
	failed := slices.Concat(d.wrong, d.crashed)
	inFailed, inPassed := d.testsPerRule(failed), d.testsPerRule(d.passed)
	// contrast is the difference of the two shares, times both counts.
	contrast := func(rule kit.Rule) int { return inFailed[rule.ID]*len(d.passed) - inPassed[rule.ID]*len(failed) }
	rules := slices.DeleteFunc(slices.Clone(d.problem.Kit.Rules), func(rule kit.Rule) bool {
		return 3*inFailed[rule.ID] < 2*len(failed) || 3*contrast(rule) <= len(failed)*len(d.passed)
	})
	if len(rules) == 0 {
		return nil
	}
	slices.SortStableFunc(rules, func(a, b kit.Rule) int { return cmp.Compare(contrast(b), contrast(a)) })
	lines := []string{"The failing tests have something in common, which may or may not be the cause:"}
	for _, rule := range rules[:min(len(rules), 3)] {
		lines = append(lines, fmt.Sprintf("%s: in %d of %d failing tests, and %d of %d passing",
			rule.Text, inFailed[rule.ID], len(failed), inPassed[rule.ID], len(d.passed)))
	}
	return []Hint{{"shared-rules", strings.Join(lines, "\n")}}
}

func (d diagnosis) testsPerRule(tests []evidence) map[string]int {
	counts := map[string]int{}
	for _, e := range tests {
		steps, _ := d.problem.Kit.Reference.Trace(e.input) // The input is valid.
		for rule := range kit.CountRules(steps) {
			counts[rule]++
		}
	}
	return counts
}
