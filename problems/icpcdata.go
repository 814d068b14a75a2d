package problems

import (
	"cmp"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/fault"
)

// maxGroupDepth also ends a loop of links.
const maxGroupDepth = 12

// groupSettings are a testdata.yaml or a test_group.yaml. A group inherits what it does not set.
type groupSettings struct {
	OnReject       string   `yaml:"on_reject"`
	Grading        string   `yaml:"grading"`
	GraderFlags    words    `yaml:"grader_flags"`
	AcceptScore    *float64 `yaml:"accept_score"`
	RejectScore    *float64 `yaml:"reject_score"`
	ValidatorFlags words    `yaml:"output_validator_flags"`
	ValidatorArgs  words    `yaml:"output_validator_args"`
	Args           words    `yaml:"args"`
}

// read returns the settings with those of some files laid over them.
func (inherited groupSettings) read(folder tree, files ...string) (groupSettings, error) {
	var own groupSettings
	for _, file := range files {
		if err := readForeignYAML(folder, file, &own); err != nil {
			return own, err
		}
		for _, score := range []*float64{own.AcceptScore, own.RejectScore} {
			if score != nil && (math.IsNaN(*score) || math.Abs(*score) > 1e9) {
				return own, fault.Inputf("%s: a score must be a number from -1e9 to 1e9", folder.name(file))
			}
		}
		if own.Grading == "custom" {
			return own, folder.unsupported(file, "a custom grader")
		} else if len(own.Args) > 0 {
			return own, folder.unsupported(file, "arguments for the submission")
		}
	}
	either := func(own, inherited words) words {
		if own != nil {
			return own
		}
		return inherited
	}
	return groupSettings{
		OnReject: cmp.Or(own.OnReject, inherited.OnReject), GraderFlags: either(own.GraderFlags, inherited.GraderFlags),
		AcceptScore: cmp.Or(own.AcceptScore, inherited.AcceptScore), RejectScore: cmp.Or(own.RejectScore, inherited.RejectScore, new(0.0)),
		ValidatorFlags: either(either(own.ValidatorArgs, own.ValidatorFlags), inherited.ValidatorFlags),
	}, nil
}

// icpcData gathers the tests of a package, in the order of their names.
type icpcData struct {
	folder tree
	tests  []Test
	flags  words // of the output validator
	seen   int
}

func (d *icpcData) readGroup(dir string, inherited groupSettings) (*scoreNode, error) {
	if err := d.folder.reachable(dir); err != nil {
		return nil, err
	}
	settings, err := inherited.read(d.folder, dir+"/testdata.yaml", dir+"/test_group.yaml")
	if err != nil {
		return nil, err
	}
	entries, err := fs.ReadDir(d.folder.files, dir)
	if err != nil {
		return nil, fault.File(d.folder.name(dir), err)
	}
	if d.seen += len(entries); d.seen > maxFiles || strings.Count(dir, "/") > maxGroupDepth {
		return nil, fault.Inputf("%s: more than %d files, or %d folders deep, which is the limit: does a link lead back to its own folder?", d.folder.name(dir), maxFiles, maxGroupDepth)
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int {
		return strings.Compare(strings.TrimSuffix(a.Name(), ".in"), strings.TrimSuffix(b.Name(), ".in"))
	})
	group := &scoreNode{name: path.Base(dir), flags: settings.GraderFlags, goesOn: settings.OnReject == "continue"}
	for _, entry := range entries {
		// Beside these two, data/ holds tests of the validators.
		if isLitter(entry.Name()) || dir == "data" && entry.Name() != "sample" && entry.Name() != "secret" {
			continue
		}
		node, err := d.readEntry(path.Join(dir, entry.Name()), settings)
		if err != nil {
			return nil, err
		}
		if node != nil && (node.test != "" || len(node.parts) > 0) { // An empty group has no score.
			group.parts = append(group.parts, node)
		}
	}
	return group, nil
}

func (d *icpcData) readEntry(name string, settings groupSettings) (*scoreNode, error) {
	if base, isInput := strings.CutSuffix(name, ".in"); isInput {
		return d.readTest(base, settings)
	}
	if path.Ext(name) == ".files" {
		return nil, d.folder.unsupported(name, "files for a test")
	}
	if base, isAnswer := strings.CutSuffix(name, ".ans"); isAnswer && !d.folder.has(base+".in") {
		return nil, fault.Inputf("%s has no input: add %s.in beside it, or remove it", d.folder.name(name), path.Base(base))
	}
	if info, err := fs.Stat(d.folder.files, name); err != nil {
		return nil, fault.File(d.folder.name(name), err)
	} else if !info.IsDir() {
		return nil, nil
	}
	return d.readGroup(name, settings)
}

func (d *icpcData) readTest(base string, inherited groupSettings) (*scoreNode, error) {
	settings, err := inherited.read(d.folder, base+".yaml")
	if err != nil {
		return nil, err
	}
	if len(d.tests) > 0 && !slices.Equal(settings.ValidatorFlags, d.flags) {
		return nil, d.folder.unsupported(base+".in", "validator flags that differ from test to test")
	}
	d.flags = settings.ValidatorFlags
	test := Test{Name: strings.TrimPrefix(base, "data/")}
	test.Group = path.Dir(test.Name)
	if test.Input, err = d.folder.file(base + ".in"); err != nil {
		return nil, err
	}
	if test.Answer, err = d.folder.file(base + ".ans"); err != nil {
		return nil, fault.Inputf("%s has no answer that can be used: %w", test.Input.Name, err)
	}
	d.tests = append(d.tests, test)
	return &scoreNode{test: test.Name, accepted: *settings.AcceptScore, rejected: *settings.RejectScore}, nil
}
