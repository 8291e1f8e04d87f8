package config

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
)

const tokenCure = "copy the token from the Bot page at https://discord.com/developers/applications"

// BotToken returns the token, without "Bot ", reading its file if need be.
// Only the commands that talk to Discord call it, so a backup needs no access to the token.
func (c Config) BotToken() (string, error) {
	if c.Token != "" {
		return c.Token, nil
	}
	if c.TokenFile == "" {
		// Notepad adds the ending, and Windows hides it.
		if _, err := os.Stat(dotenvFile + ".txt"); err == nil {
			return "", errors.New("there is no token, but there is a file .env.txt: rename it to .env")
		}
		return "", errors.New("there is no token: " + tokenCure + " and set DISCORD_TOKEN to it, or save DISCORD_TOKEN=... in a file named .env in the working folder")
	}
	text, err := readText(c.TokenFile)
	if err != nil {
		return "", fmt.Errorf("cannot read the token file %s: %w; set DISCORD_TOKEN_FILE or %s to a readable file that holds only the token", shownPath(c.TokenFile), err, keyTokenFile)
	}
	token, err := parseToken(text)
	if err != nil {
		return "", fmt.Errorf("the token file %s %w", shownPath(c.TokenFile), err)
	}
	return token, nil
}

// People copy the token along with its variable or its header's scheme.
var (
	tokenAssignment = regexp.MustCompile(`^(?i)(?:export\s+)?DISCORD_TOKEN\s*=`)
	tokenScheme     = regexp.MustCompile(`^(?i)Bot(?:[\s\p{Zs}]|$)`)
)

func parseToken(s string) (string, error) {
	s = unquote(tokenAssignment.ReplaceAllString(unquote(s), ""))
	s = unquote(tokenScheme.ReplaceAllString(s, ""))
	if s == "" {
		return "", errors.New("is empty: " + tokenCure)
	}
	// Whether it is a real token is for Discord to say.
	if strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(quotes+"<>", r) }) {
		return "", errors.New("holds a space, a stray quote or another character that no token has: " + tokenCure)
	}
	return s, nil
}
