package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	prefix       = "PEGMINE_"
	testPrefix   = "PEGMINE_TEST_"
	fileVariable = "PEGMINE_CONFIG"
)

type environment struct {
	values  layer
	file    string
	ignored []string
}

// readEnvironment treats an empty variable as unset, because that is how
// Compose passes on one that it was not given.
func readEnvironment(environ []string) (environment, error) {
	env := environment{values: layer{}}
	// Sorted backwards, the upper-case spelling comes last and wins.
	for _, pair := range slices.Backward(slices.Sorted(slices.Values(environ))) {
		name, text, _ := strings.Cut(pair, "=")
		name, text = strings.ToUpper(trim(name)), unquote(text)
		if text == "" {
			continue
		}
		known := slices.IndexFunc(settings, func(s setting) bool { return s.variable == name })
		switch {
		case known >= 0:
			env.values[settings[known].key] = entry{text: text, where: name}
		case name == fileVariable:
			env.file = text
		case strings.HasPrefix(name, prefix) && !strings.HasPrefix(name, testPrefix):
			// Only a near miss stops the start: Kubernetes makes up PEGMINE_PORT
			// and the like for a service named pegmine.
			if meant, ok := misspelt(name); ok {
				return environment{}, fmt.Errorf("the variable %+q is not a setting: did you mean %s?", name, meant)
			}
			env.ignored = append(env.ignored, name)
		}
	}
	slices.Sort(env.ignored)
	return env, nil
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
