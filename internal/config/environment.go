package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	prefix        = "PEGMINE_"
	testPrefix    = "PEGMINE_TEST_"
	fileVariable  = "PEGMINE_CONFIG"
	tokenVariable = "DISCORD_TOKEN"
)

type environment struct {
	values  layer
	file    string
	ignored []string
	dotenv  bool
}

// variable has an upper-case name and some text.
type variable struct {
	name, text string
	// source starts a message about it, unless it is a real variable.
	source string
}

// realVariables treats an empty variable as unset, because that is how
// Compose passes on one that it was not given.
func realVariables(environ []string) []variable {
	var variables []variable
	// Sorted backwards, the upper-case spelling comes last and wins.
	for _, pair := range slices.Backward(slices.Sorted(slices.Values(environ))) {
		name, text, _ := strings.Cut(pair, "=")
		if text = unquote(text); text != "" {
			variables = append(variables, variable{name: strings.ToUpper(trim(name)), text: text})
		}
	}
	return variables
}

// readEnvironment reads the real variables, and those of the .env file.
func readEnvironment(environ []string) (environment, error) {
	given := realVariables(environ)
	saved, err := readDotenv(given)
	if err != nil {
		return environment{}, err
	}
	env := environment{values: layer{}}
	for _, v := range append(saved, given...) {
		name, text := v.name, v.text
		known := settingOf(name)
		env.dotenv = env.dotenv || v.source != "" && (known >= 0 || name == fileVariable)
		switch {
		case known >= 0:
			env.values[settings[known].key] = entry{text: text, where: v.source + name}
		case name == fileVariable:
			env.file = text
		case strings.HasPrefix(name, prefix) && !strings.HasPrefix(name, testPrefix):
			// Only a near miss stops the start: Kubernetes makes up PEGMINE_PORT
			// and the like for a service named pegmine.
			if meant, ok := misspelt(name); ok {
				return environment{}, fmt.Errorf("%sthe variable %+q is not a setting: did you mean %s?", v.source, name, meant)
			}
			env.ignored = append(env.ignored, name)
		}
	}
	slices.Sort(env.ignored)
	return env, nil
}

// settingOf returns the index in settings of a variable, or -1.
func settingOf(variable string) int {
	return slices.IndexFunc(settings, func(s setting) bool { return s.variable == variable })
}

func misspelt(name string) (meant string, ok bool) {
	variables := []string{fileVariable}
	for _, s := range settings {
		variables = append(variables, s.variable)
	}
	name = strings.TrimPrefix(name, prefix)
	for _, variable := range variables {
		bare := strings.TrimPrefix(variable, prefix)
		suffix, extended := strings.CutPrefix(name, bare+"_")
		if levenshtein.ComputeDistance(name, bare) <= 2 {
			return variable, true
		}
		if extended && slices.Contains([]string{"URL", "PATH", "FILE"}, suffix) {
			meant, ok = variable, true
		}
	}
	return meant, ok
}
