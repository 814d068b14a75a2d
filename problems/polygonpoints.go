package problems

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

type polygonTest struct {
	Points float64 `xml:"points,attr"`
	Group  string  `xml:"group,attr"`
	Sample bool    `xml:"sample,attr"`
}

type polygonGroup struct {
	Name         string  `xml:"name,attr"`
	Points       float64 `xml:"points,attr"`
	Policy       string  `xml:"points-policy,attr"`
	Dependencies []struct {
		Group string `xml:"group,attr"`
	} `xml:"dependencies>dependency"`
}

// subtasks returns nil for a testset without points. The tests are its own, in its order.
func (set polygonTestset) subtasks(tests []Test) (*subtask, error) {
	root := &subtask{worth: math.Inf(1), rule: sumOfParts}
	groups := map[string]*subtask{"": root}
	for i, entry := range set.Tests {
		if !inRange(entry.Points, 0, maxPoints) {
			return nil, fmt.Errorf("test %d must have from 0 to 1e9 points", i+1)
		}
		if groups[entry.Group] == nil {
			groups[entry.Group] = &subtask{name: entry.Group, rule: sumOfParts}
			root.parts = append(root.parts, groups[entry.Group])
		}
		group := groups[entry.Group]
		group.worth += entry.Points
		group.parts = append(group.parts, &subtask{name: tests[i].Name, isTest: true, worth: entry.Points})
	}
	for _, entry := range set.Groups {
		if err := entry.applyTo(groups); err != nil {
			return nil, fmt.Errorf("the group %q %w", entry.Name, err)
		}
	}
	if root.best() == 0 {
		return nil, nil
	}
	checked := map[*subtask]bool{}
	if i := slices.IndexFunc(root.parts, func(t *subtask) bool { return t.leadsToLoop(checked) }); i >= 0 {
		return nil, fmt.Errorf("the dependencies of the group %q go round in a circle: remove one", root.parts[i].name)
	}
	return root, nil
}

func (g polygonGroup) applyTo(groups map[string]*subtask) error {
	group := groups[g.Name]
	switch {
	case g.Name == "" || !inRange(g.Points, 0, maxPoints):
		return errors.New("must have a name, and from 0 to 1e9 points")
	case group == nil && g.Points > 0:
		return errors.New("has points and no tests: add some, or remove it")
	case group == nil:
		return nil
	case g.Policy == "complete-group":
		if group.rule = allOrNothing; g.Points > 0 {
			group.worth = g.Points
		}
	case g.Policy != "each-test" && g.Policy != "":
		return errors.New("must have the points-policy each-test or complete-group")
	case g.Points > 0 && group.worth == 0:
		return errors.New("scores each test, and they have no points: give them some, or make it a complete-group")
	}
	for _, dependency := range g.Dependencies {
		if dependency.Group == "" || groups[dependency.Group] == nil {
			return fmt.Errorf("depends on %q, which has no tests: add some, or remove the dependency", dependency.Group)
		}
		group.requires = append(group.requires, groups[dependency.Group])
	}
	return nil
}

// leadsToLoop notes in checked the subtasks that it has entered (false) and left (true).
func (t *subtask) leadsToLoop(checked map[*subtask]bool) bool {
	if left, entered := checked[t]; entered {
		return !left
	}
	checked[t] = false
	checked[t] = !slices.ContainsFunc(t.requires, func(other *subtask) bool { return other.leadsToLoop(checked) })
	return !checked[t]
}
