package problems

import "slices"

// Score returns the points of a program that passes just the tests for which passed is true.
func (p *Problem) Score(passed func(test string) bool) (score float64) {
	if p.scoring != nil {
		score, _ = p.scoring.grade(passed)
		return score
	}
	for _, test := range p.Tests {
		if passed(test.Name) {
			score += test.Points
		}
	}
	return score
}

// A scoreNode is a test or a group, as the default grader of ICPC packages sees it.
type scoreNode struct {
	test               string
	accepted, rejected float64 // a test's two scores

	name   string
	parts  []*scoreNode
	flags  []string
	goesOn bool // after a part that is rejected
}

func (n *scoreNode) grade(passed func(string) bool) (score float64, accepted bool) {
	if n.test != "" && passed(n.test) {
		return n.accepted, true
	} else if n.test != "" {
		return n.rejected, false
	}
	var scores []float64
	all, some := true, false
	for _, part := range n.parts {
		score, accepted := part.grade(passed)
		if n.name != "data" || part.name != "sample" || !slices.Contains(n.flags, "ignore_sample") {
			scores, all, some = append(scores, score), all && accepted, some || accepted
		}
		if !accepted && !n.goesOn {
			break
		}
	}
	accepted = all || n.last("always_accept", "first_error", "worst_error", "no_errors") == "always_accept" ||
		some && slices.Contains(n.flags, "accept_if_any_accepted")
	if len(scores) == 0 {
		return 0, accepted
	}
	for _, part := range scores {
		score += part
	}
	switch n.last("sum", "avg", "min", "max") {
	case "avg":
		score /= float64(len(scores))
	case "min":
		score = slices.Min(scores)
	case "max":
		score = slices.Max(scores)
	}
	return score, accepted
}

// last returns which of some rival flags was given last.
func (n *scoreNode) last(rivals ...string) string {
	for _, flag := range slices.Backward(n.flags) {
		if slices.Contains(rivals, flag) {
			return flag
		}
	}
	return ""
}
