package runner

import (
	"fmt"
	"io"
	"strings"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/difference"
)

// maxDescribed is how many wrong outputs must bear a description out, and how many answers show the problem's words.
const maxDescribed = 30

// describeDifferences puts the wrong output of the given index into words, if the other wrong ones agree.
// A hidden test can keep a hint back, and adds nothing to one. Cosmetic says that there is no other failure.
func (e *explanation) describeDifferences(first int) (_ []Hint, cosmetic bool) {
	var answers strings.Builder
	for _, test := range e.tests[:min(len(e.tests), maxDescribed)] {
		if answer, _ := e.answerOf(test); !test.Hidden || e.tests[first].Hidden { // Else a program could probe a hidden answer for a word.
			answers.WriteString(clipText(answer) + "\n")
		}
	}
	words := difference.WordsOf(answers.String())
	form, answer, ok := e.describe(first, words)
	if !ok {
		return nil, false
	}
	examined, shown, agreeing, varied := 0, 0, 0, false
	for i, result := range e.results {
		if result.Verdict != WrongAnswer || e.tests[i].Unit != nil || e.tests[i].Check != nil || examined == maxDescribed {
			continue
		}
		other, otherAnswer, _ := e.describe(i, words)
		if otherAnswer == "" && result.printed != nil && result.printed.Whole == "" {
			continue // It is too large to say either way.
		}
		if examined++; other.ID == form.ID && other.Variant == form.Variant {
			agreeing, varied = agreeing+1, varied || otherAnswer != answer
			if !result.Hidden || e.tests[first].Hidden {
				shown++
			}
		}
	}
	if agreeing < examined && !form.Cosmetic || form.Common && !varied {
		return nil, false
	}
	text := fmt.Sprintf("On %s, %s", e.tests[first].Name, form.Text)
	if shown == 2 {
		text += " One more test fails in the same way."
	} else if shown > 2 {
		text += fmt.Sprintf(" %d more tests fail in the same way.", shown-1)
	}
	return []Hint{{ID: form.ID, Private: e.tests[first].Hidden, Text: text}}, form.Cosmetic && agreeing == examined
}

func (e *explanation) describe(i int, answers difference.Words) (form difference.Form, answer string, ok bool) {
	wrong := e.results[i].printed
	if wrong == nil || wrong.Whole == "" {
		return form, "", false
	}
	if answer, ok = e.answerOf(e.tests[i]); ok {
		rule := pass{problem: e.program.problem, test: e.tests[i]}.rule()
		form, ok = difference.Describe(difference.Pair{Want: answer, Got: wrong.Whole, Rule: rule, Answers: answers})
	}
	return form, answer, ok
}

// answerOf is false for a test without an answer of a size to describe.
func (e *explanation) answerOf(test problems.Test) (string, bool) {
	if test.Case != nil && test.Case.Stdout.Text != nil {
		test.Answer = problems.NewFile(test.Answer.Name, []byte(*test.Case.Stdout.Text))
	}
	if test.Answer.Open == nil || test.Answer.Size > largestDescribed {
		return "", false
	}
	file, err := e.program.problem.OpenAnswer(test)
	if err != nil {
		return "", false
	}
	defer file.Close()
	answer, err := io.ReadAll(file)
	return string(answer), err == nil
}
