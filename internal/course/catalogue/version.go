package catalogue

import (
	"encoding/json"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/fingerprint"
	"github.com/judge/judge/runner"
)

// The parts of an entry's fingerprint, in order.
const (
	releasePart = iota
	settingsPart
	problemPart
	parts
)

func joinParts(release, settings, problem string) string {
	const length = 24 // The whole must fit into the name of a job's kind.
	return strings.Join([]string{fingerprint.Texts(release)[:length], settings[:length], problem[:length]}, ".")
}

// A Difference says why a worker cannot judge a problem, and what fixes that. The zero one is none.
type Difference struct{ Why, Fix string }

// Compare takes a problem's fingerprints on a worker, where it is empty if that lacks the problem, and on the server.
func Compare(workers, servers string) Difference {
	const copyProblem = "copy the server's problems and its judge.yaml here"
	const restart = ", and start the worker again; if the server is the one that is behind, restart that"
	own, wanted := strings.Split(workers, "."), strings.Split(servers, ".")
	switch {
	case workers == servers:
		return Difference{}
	case workers == "":
		return Difference{"this worker lacks problems of the server's", copyProblem}
	case len(own) != parts || len(wanted) != parts || own[releasePart] != wanted[releasePart]:
		return Difference{"this worker's release of judge is not the server's", "install the server's judge program here" + restart}
	case own[settingsPart] != wanted[settingsPart]:
		return Difference{"the languages or the build limits in this worker's judge.yaml are not the server's", "copy the server's judge.yaml here" + restart}
	}
	return Difference{"this worker has another version of problems than the server", copyProblem}
}

// release is the same for builds of one commit for different processors.
var release = sync.OnceValues(func() (string, error) {
	if info, ok := debug.ReadBuildInfo(); ok {
		if slices.Contains(info.Settings, debug.BuildSetting{Key: "vcs.modified", Value: "false"}) || info.Main.Sum != "" {
			return info.Main.Version, nil
		}
	}
	return fingerprint.Judge()
})

// sumSettings covers how programs are built and run, but not where a machine keeps its toolchains.
func sumSettings(settings *config.Config) (string, error) {
	languages := runner.Languages{}
	for id, language := range settings.Languages {
		language.Folders, language.Locate, language.Packages, language.Install = nil, nil, nil, ""
		languages[id] = language
	}
	text, err := json.Marshal(struct {
		Languages runner.Languages
		Build     runner.BuildLimits
	}{languages, settings.Build})
	return fingerprint.Texts(string(text)), err
}
