package problems

// An Outcome is how a program did on one test, as far as its score goes.
type Outcome struct {
	Verdict string // AC, WA, TLE or RTE, as the graders of ICPC packages spell them
	// Score and Multiplier are what a checker gave for an accepted output, if anything.
	Score, Multiplier *float64
}

// A Grade is the result of a whole problem, or of one of its groups.
type Grade struct {
	Name    string // of the group, such as "secret/group1"
	Verdict string // as in an Outcome; a package may accept a program that fails some tests
	Score   float64
	Groups  []Grade
}

// A Marker supplies what a grade is made from.
type Marker struct {
	// Outcome is asked only about the tests that count, in their order.
	Outcome func(Test) (Outcome, error)
	// Grader runs the problem's Programs.Grader, and returns what it prints.
	Grader func(args []string, input []byte) ([]byte, error)
}

// Grade scores a program by the problem's rules.
func (p *Problem) Grade(marker Marker) (Grade, error) {
	grade, passed := Grade{Verdict: "AC"}, map[string]bool{}
	for _, test := range p.Tests {
		outcome, err := marker.Outcome(test)
		if err != nil {
			return Grade{}, err
		}
		if passed[test.Name] = outcome.Verdict == "AC"; grade.Verdict == "AC" {
			grade.Verdict = outcome.Verdict
		}
	}
	grade.Score = p.Score(func(test string) bool { return passed[test] })
	return grade, nil
}

// MaxScore is the best score that a program can get.
func (p *Problem) MaxScore() float64 { return p.Score(func(string) bool { return true }) }
