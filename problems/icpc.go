package problems

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/fault"
	"github.com/judge/judge/internal/strictyaml"
	"github.com/judge/judge/internal/suggest"
	"github.com/judge/judge/internal/units"
)

// An icpcManifest is the problem.yaml of any version of the format, as far as judging goes.
type icpcManifest struct {
	Version        string                     `yaml:"problem_format_version"`
	Name           yaml.Node                  `yaml:"name"`
	Type           words                      `yaml:"type"`
	Validation     words                      `yaml:"validation"`
	ValidatorFlags words                      `yaml:"validator_flags"`
	Constants      yaml.Node                  `yaml:"constants"`
	Grading        struct{ Objective string } `yaml:"grading"`
	Scoring        struct{ Objective string } `yaml:"scoring"`
	Limits         struct {
		Time        float64 `yaml:"time_limit"`
		Multiplier  float64 `yaml:"time_multiplier"`
		Multipliers struct {
			ToLimit float64 `yaml:"ac_to_time_limit"`
		} `yaml:"time_multipliers"`
		Memory float64 `yaml:"memory"`
		Output float64 `yaml:"output"`
	} `yaml:"limits"`
	Others map[string]yaml.Node `yaml:",inline"`
}

// words are a list, or a text with spaces between them. They are nil only if the key is absent.
type words []string

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = append(words{}, strings.Fields(node.Value)...)
		return nil
	}
	*w = words{}
	return node.Decode((*[]string)(w))
}

// readForeignYAML lets unknown keys pass, and a missing file too.
func readForeignYAML[T any](folder tree, name string, target *T) error {
	if info, err := fs.Stat(folder.files, name); err == nil && info.Size() > strictyaml.MaxSize {
		return fault.Inputf("%s: larger than 1 MiB, which is the limit for a settings file", folder.name(name))
	}
	text, err := folder.optionalText(name)
	if err != nil {
		return err
	}
	if err := yaml.Unmarshal([]byte(text), target); err != nil {
		line := cmp.Or(regexp.MustCompile(`line \d+`).FindString(err.Error()), "its start")
		return fault.Inputf("%s: %s is not as the problem package format wants it: mend the value or its indentation", folder.name(name), line)
	}
	return nil
}

func (m icpcManifest) legacy() bool { return m.Version == "" || strings.HasPrefix(m.Version, "legacy") }

func (m icpcManifest) is(kind string) bool {
	return slices.Contains(m.Type, kind) || slices.Contains(m.Validation, kind)
}

func loadICPC(name string, folder tree) (*Problem, error) {
	if err := folder.reachable(".", manifestName, ".timelimit", "domjudge-problem.ini", "data", "include", "output_validator", "output_validators"); err != nil {
		return nil, err
	}
	var m icpcManifest
	if err := readForeignYAML(folder, manifestName, &m); err != nil {
		return nil, err
	}
	if err := m.refuseUnsupported(folder); err != nil {
		return nil, err
	}
	p := &Problem{Name: name, Title: cmp.Or(m.title(), name), IO: IO{Kind: Stdin}, Warnings: m.unknownKeys(folder)}
	if err := m.setLimits(p, folder); err != nil {
		return nil, err
	}
	data := icpcData{folder: folder}
	root, err := data.readGroup("data", groupSettings{AcceptScore: new(1.0)})
	if err != nil && folder.has("data") {
		return nil, err
	}
	if p.Tests = data.tests; len(p.Tests) == 0 {
		return nil, fault.Inputf("%s holds no tests: generate them first, as the package's own tools do", folder.name("data"))
	}
	if !slices.ContainsFunc(p.Tests, func(t Test) bool { return strings.HasPrefix(t.Name, "secret/") }) {
		p.Warnings = append(p.Warnings, folder.name("data/secret")+" holds no tests, so only the samples are judged")
	}
	if p.weigh(); m.is("scoring") {
		p.scoring = root
	}
	if err := m.setValidator(p, folder, slices.Concat(m.ValidatorFlags, data.flags)); err != nil {
		return nil, err
	}
	for _, statement := range []string{"statement/problem.en.md", "statement/problem.en.tex", "problem_statement/problem.en.md", "problem_statement/problem.en.tex", "problem_statement/problem.tex"} {
		if p.Statement == "" {
			p.Statement, _ = folder.optionalText(statement) // Judging does not need it.
		}
	}
	return p, p.readJury(folder)
}

func (m icpcManifest) refuseUnsupported(folder tree) error {
	included, _ := fs.Glob(folder.files, "include/*/*")   // The pattern is valid.
	ini, _ := folder.optionalText("domjudge-problem.ini") // setLimits reports an error.
	kinds, known := slices.Concat(m.Type, m.Validation), strings.Fields("pass-fail scoring interactive multi-pass submit-answer default custom score")
	switch unknown := slices.IndexFunc(kinds, func(kind string) bool { return !slices.Contains(known, kind) }); {
	case unknown >= 0:
		return fault.Inputf("%s: unknown type or validation %q; %s", folder.name(manifestName), kinds[unknown], suggest.Among(kinds[unknown], known))
	case m.Grading.Objective == "min" || m.Scoring.Objective == "min":
		return folder.unsupported(manifestName, "a score that is better when lower")
	case regexp.MustCompile(`(?m)^\s*special_(run|compare)\s*=\s*['"]?\w`).MatchString(ini):
		return folder.unsupported("domjudge-problem.ini", "a program that is stored in a DOMjudge server")
	case !m.legacy() && m.Version != "2023-07-draft" && m.Version != "2025-09":
		return folder.unsupported(manifestName, "the format version "+strconv.Quote(m.Version))
	case m.is("multi-pass"), m.is("submit-answer"):
		return folder.unsupported(manifestName, "the type multi-pass or submit-answer")
	case m.is("score"):
		return folder.unsupported(manifestName, "scores from its validator")
	case m.is("scoring") && !m.legacy():
		return folder.unsupported(manifestName, "the scoring of the format "+m.Version)
	case len(m.Constants.Content) > 0:
		return folder.unsupported(manifestName, "constants")
	case len(included) > 0:
		return folder.unsupported("include", "included code")
	}
	return nil
}

// title takes the English one of several.
func (m icpcManifest) title() string {
	title := m.Name.Value
	for i := 0; i+1 < len(m.Name.Content); i += 2 {
		if title == "" || m.Name.Content[i].Value == "en" {
			title = m.Name.Content[i+1].Value
		}
	}
	return title
}

func (m icpcManifest) unknownKeys(folder tree) (warnings []string) {
	harmless := strings.Fields("uuid version author credits source source_url license rights_owner embargo_until keywords languages allow_file_writing")
	for _, key := range slices.Sorted(maps.Keys(m.Others)) {
		if !slices.Contains(harmless, key) {
			warnings = append(warnings, folder.name(manifestName)+": the key "+strconv.Quote(key)+" is not known, and is ignored")
		}
	}
	return warnings
}

func (m icpcManifest) setLimits(p *Problem, folder tree) error {
	seconds := m.Limits.Time
	for _, source := range []struct{ file, pattern string }{{".timelimit", `([\d.]+)`}, {"domjudge-problem.ini", `(?m)^\s*timelimit\s*=\s*['"]?([\d.]+)`}} {
		text, err := folder.optionalText(source.file)
		if err != nil {
			return err
		}
		if match := regexp.MustCompile(source.pattern).FindStringSubmatch(text); match != nil && seconds == 0 {
			seconds, _ = strconv.ParseFloat(match[1], 64) // What is no number leaves the limit to be derived.
		}
	}
	memory, output := cmp.Or(m.Limits.Memory, 2048), cmp.Or(m.Limits.Output, 8)
	p.TimeFactor = cmp.Or(m.Limits.Multipliers.ToLimit, m.Limits.Multiplier, map[bool]float64{true: 5, false: 2}[m.legacy()])
	inRange := func(value, low, high float64) bool { return low <= value && value <= high }
	if seconds != 0 && !inRange(seconds, 0.001, 86400) || !inRange(memory, 1, 1<<20) || !inRange(output, 0.001, 1<<20) || !inRange(p.TimeFactor, 1, 1000) {
		return fault.Inputf("%s: a limit is out of range: times are in seconds, sizes in MiB, and multipliers 1 or more", folder.name(manifestName))
	}
	p.Limits = Limits{Time: Duration(seconds * float64(time.Second)), Memory: Size(memory * float64(units.MiB)), Output: Size(output * float64(units.MiB))}
	return nil
}

func (m icpcManifest) setValidator(p *Problem, folder tree, flags []string) error {
	var found []string
	if !m.legacy() || m.is("custom") {
		found = sourcesIn(folder, "output_validators")
		// The draft also puts the program's own folder inside output_validator.
		if inner := sourcesIn(folder, "output_validator"); len(inner) == 1 {
			found = append(found, inner[0])
		} else if len(inner) > 1 {
			found = append(found, "output_validator")
		}
	}
	if len(found) == 0 && len(sourcesIn(folder, "output_validators")) > 0 {
		p.Warnings = append(p.Warnings, folder.name("output_validators")+` is not used, since problem.yaml does not say "validation: custom"`)
	}
	switch {
	case len(found) == 0 && (m.is("custom") || m.is("interactive")):
		return fault.Inputf("%s asks for an output validator, and there is none: add it, or remove that setting", folder.name(manifestName))
	case len(found) == 0:
		p.Comparison = Comparison{Mode: "icpc", Flags: strings.Join(flags, " ")}
		if err := p.Comparison.Check(); err != nil {
			return fault.Inputf("%s: %w", folder.name(manifestName), err)
		}
		return nil
	case len(found) > 1:
		return folder.unsupported("output_validators", "several output validators")
	case folder.has(found[0]+"/build") || folder.has(found[0]+"/run"):
		return folder.unsupported(found[0], "a build or run script")
	}
	program, err := innerPath(found[0]).program(folder)
	if m.is("interactive") {
		p.Programs.Interactor = Checker{Program: program, Convention: ICPC, Flags: flags}
	} else {
		p.Programs.Checker = Checker{Program: program, Convention: ICPC, Flags: flags}
	}
	return err
}

// sourcesIn lists the files and folders in a folder that may be programs.
func sourcesIn(folder tree, dir string) (names []string) {
	entries, _ := fs.ReadDir(folder.files, dir) // The folder is optional.
	for _, entry := range entries {
		if !isLitter(entry.Name()) && !slices.Contains([]string{".h", ".hpp", ".yaml", ".md", ".txt", ".disabled"}, path.Ext(entry.Name())) {
			names = append(names, path.Join(dir, entry.Name()))
		}
	}
	return names
}
