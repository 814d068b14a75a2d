package runner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/problems"
)

// missing describes the required files that the source lacks. Someone who names
// the source files one by one is testing a program, and is not asked for more.
func (s Source) missing(problem *problems.Problem) []string {
	var missing []string
	for _, required := range problem.Requires {
		if s.whole && !slices.ContainsFunc(s.names, required.Matches) {
			missing = append(missing, fmt.Sprintf("%s (%s)", required.About, strings.Join(required.Files, ", ")))
		}
	}
	return missing
}
