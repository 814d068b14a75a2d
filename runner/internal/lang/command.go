package lang

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/text/shellword"
)

// A Command is a program and its arguments, with placeholders. No shell reads
// it, so a file's name is always one argument, whatever it holds.
type Command []string

// UnmarshalText splits a line at white space outside quotes.
func (c *Command) UnmarshalText(text []byte) (err error) {
	*c, err = shellword.Split(string(text))
	return err
}

// Replace puts some words in the place of each that is just old.
func (c Command) Replace(old string, words ...string) (replaced Command) {
	for _, word := range c {
		if word == old {
			replaced = append(replaced, words...)
		} else {
			replaced = append(replaced, word)
		}
	}
	return replaced
}

// tool is the program that the command needs on the host, if any.
func (c Command) tool() string {
	if len(c) == 0 || strings.Contains(c[0], "{") {
		return ""
	}
	return c[0]
}

// Uses reports whether the command has a placeholder.
func (c Command) Uses(name string) bool {
	return slices.ContainsFunc(c, func(word string) bool { return strings.Contains(word, "{"+name+"}") })
}

// values are what placeholders stand for. A word is repeated for each value of a list.
type values map[string][]string

func (v values) expand(words ...string) []string {
	var expanded []string
	for _, word := range words {
		var at []int
		if strings.Contains(word, "{") {
			at = shellword.Placeholder().FindStringIndex(word)
		}
		if at == nil {
			expanded = append(expanded, word)
			continue
		}
		replacements := []string{word[at[0]:at[1]]} // ${name} belongs to a shell.
		if word[at[0]] != '$' {
			replacements = v[word[at[0]+1:at[1]-1]]
		}
		// A word with spaces is a shell's script, which wants all of a list at once, and quoted.
		if name := word[at[0]:at[1]]; (name == "{sources}" || name == "{run}") && strings.Contains(word, " ") {
			replacements = []string{shellword.Join(replacements...)}
		}
		for _, replacement := range replacements {
			for _, rest := range v.expand(word[at[1]:]) {
				expanded = append(expanded, word[:at[0]]+replacement+rest)
			}
		}
	}
	return expanded
}

func (v values) environment(settings []Setting) []string {
	var env []string
	for _, setting := range settings {
		env = append(env, v.expand(string(setting))...)
	}
	return env
}

func (l Language) checkPlaceholders() error {
	building, running := shellword.BuildPlaceholders(), shellword.RunPlaceholders()
	for _, use := range []struct {
		key     string
		text    string
		allowed []string
	}{
		{"build", fmt.Sprint(l.Build, l.BuildEnv), building},
		{"prepare", fmt.Sprint(l.Prepare.Command), []string{"exe", "dir", "prepared"}},
		{"run", fmt.Sprint(l.Run, l.Env), running},
		{"dotnet.build", fmt.Sprint(l.Dotnet.Build, l.Dotnet.BuildEnv), slices.Concat(building, []string{"csc", "references"})},
		{"dotnet.run", fmt.Sprint(l.Dotnet.Run, l.Dotnet.Env), running},
	} {
		if err := shellword.CheckPlaceholders(use.text, use.allowed); err != nil {
			return fmt.Errorf("%s %w", use.key, err)
		}
	}
	if len(l.Run) > 0 && strings.HasPrefix(l.Run[0], "./") {
		return errors.New(`the program is not in the folder that it runs in: write run: "{exe}" or "{dir}/name"`)
	}
	return nil
}
