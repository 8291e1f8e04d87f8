package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"
)

// dotenvFile is read from the working folder if it is there.
const dotenvFile = ".env"

var (
	// ourLine finds our variables, also as a shell, cmd.exe or PowerShell would set them.
	ourLine = regexp.MustCompile(`^(?i)(?:export\s+|set\s+|\$env:)?(DISCORD_TOKEN(?:_FILE)?|PEGMINE_\w+)\b[\s\p{Zs}]*([=:]?)(.*)`)
	comment = regexp.MustCompile(`\s#.*`)
)

// readDotenv returns the file's variables that the real ones leave unset. Only the
// values of settings are parsed, so no other can stop the bot.
func readDotenv(given []variable) ([]variable, error) {
	// A folder of this name is a Python environment.
	if info, err := os.Stat(dotenvFile); err != nil || info.IsDir() {
		return nil, nil //nolint:nilerr // the file is optional, and the working folder may be closed to this user
	}
	isSet := func(name string) bool {
		return slices.ContainsFunc(given, func(v variable) bool { return v.name == name || isToken(v.name) && isToken(name) })
	}
	text, err := readText(dotenvFile)
	if errors.Is(err, fs.ErrPermission) && isSet(tokenVariable) {
		return nil, nil // it belongs to a supervisor, which has passed it on
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s in the working folder: %w", dotenvFile, err)
	}
	var variables []variable
	for i, line := range strings.Split(text, "\n") {
		match := ourLine.FindStringSubmatch(trim(line))
		if match == nil || isSet(strings.ToUpper(match[1])) {
			continue
		}
		v := variable{name: strings.ToUpper(match[1]), source: fmt.Sprintf("%s line %d: ", dotenvFile, i+1)}
		switch {
		case v.name == fileVariable || settingOf(v.name) >= 0:
			if v.text, err = dotenvValue(match[2], match[3]); err != nil {
				return nil, fmt.Errorf("%s%q %w", v.source, v.name, err)
			}
		case match[2] != "": // its name may be a misspelt setting
			v.text = unquote(comment.ReplaceAllString(match[3], ""))
		}
		if v.text != "" {
			variables = append(variables, v)
		}
	}
	return variables, nil
}

// isToken holds for both ways to give the token, which are one setting.
func isToken(name string) bool { return strings.HasPrefix(name, tokenVariable) }

// dotenvValue reads what follows a name. Its errors are its own, because the parser's quote the value.
func dotenvValue(sign, written string) (string, error) {
	if sign == "" {
		return "", errors.New("has no = after it: write NAME=value")
	}
	bare := trim(comment.ReplaceAllString(written, ""))
	single, double := strings.HasPrefix(bare, "'"), strings.HasPrefix(bare, `"`)
	if !single && !double {
		written = bare // the parser would cut at the last #, not the first
	}
	// The parser would silently drop parts of a password or a Windows path.
	if !single && strings.Contains(bare, "$") || double && strings.Contains(bare, `\`) {
		return "", errors.New(`holds a $ or a \, which is not expanded here: write the value out, in single quotes`)
	}
	parsed, err := godotenv.Unmarshal("value=" + trim(written))
	if err != nil || len(parsed) != 1 {
		return "", errors.New("cannot be read: close its quotes on the same line, and put nothing after them")
	}
	return unquote(parsed["value"]), nil
}
