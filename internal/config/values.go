package config

import (
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

const (
	// maxShards would serve some forty million servers.
	maxShards = 16384
	// maxLink is the longest URL that Discord takes in a link button.
	maxLink = 512
)

func invalid(text, cure string) error {
	return fmt.Errorf("cannot be %s: %s", shown(text, "this value"), cure)
}

func oneOf(text string, words ...string) bool { return slices.Contains(words, strings.ToLower(text)) }

func isOff(text string) bool { return oneOf(text, "off", "no", "none", "false", "disabled") }

// plain undoes what a keyboard may do to a word or a number: full-width forms
// and a closing full stop.
func plain(s string) string { return strings.TrimSuffix(width.Fold.String(s), ".") }

func parsePath(s string) (string, error) {
	rest, ok := strings.CutPrefix(s, "~/")
	if !ok {
		return s, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", errors.New("starts with ~, but there is no home folder: give the full path")
	}
	return filepath.Join(home, rest), nil
}

var (
	postgresScheme = regexp.MustCompile(`^(?i)postgres(?:ql)?://`)
	// Taken for a path, one of these would become a file's name, password and all.
	otherDSN = regexp.MustCompile(`(?i)^[a-z][a-z0-9+]+:|://|:.*@|\b(?:host|dbname|user|password)\s*=`)
)

// ParseDatabase tidies the name of a database. Its error continues a sentence
// that starts with where the name was given.
func ParseDatabase(s string) (string, error) {
	s = unquote(s)
	if scheme := postgresScheme.FindString(s); scheme != "" {
		return strings.ToLower(scheme) + s[len(scheme):], nil
	}
	if otherDSN.MatchString(s) {
		return "", errors.New("is not a database that Pegmine knows: give the plain path of a SQLite file, or postgres://user:password@host:5432/database")
	}
	return parsePath(s)
}

// webURL returns nil unless s is an http or https URL with no credentials.
func webURL(s string) *url.URL {
	u, err := url.Parse(s)
	if err != nil || !oneOf(u.Scheme, "http", "https") || u.Hostname() == "" || strings.Contains(s, " ") || u.User != nil {
		return nil
	}
	return u
}

var apiVersion = regexp.MustCompile(`(?i)(?:/+v\d+)?/*$`)

func parseAPIURL(s string) (string, error) {
	u := webURL(s)
	if u == nil || strings.ContainsAny(s, "?#@") {
		return "", invalid(s, "write it like https://discord.com/api, with no password or query")
	}
	return u.Scheme + "://" + u.Host + apiVersion.ReplaceAllString(u.EscapedPath(), ""), nil
}

func parseLink(s string) (string, error) {
	if isOff(s) {
		return "", nil
	}
	u := webURL(s)
	if u == nil || len(u.String()) > maxLink {
		return "", invalid(s, fmt.Sprintf("write it like https://example.org/privacy, in at most %d characters", maxLink))
	}
	return u.String(), nil
}

// A comma before three digits could be a decimal or a thousands mark, so it is refused.
var decimal = regexp.MustCompile(`^\+?(?:\d{1,9}|\d{0,9}(?:\.\d{1,9}|,\d{1,2}))$`)

func parseRate(s string) (float64, error) {
	s = plain(s)
	if isOff(s) {
		return 0, nil
	}
	if !decimal.MatchString(s) {
		return 0, invalid(s, "give a number such as 5 or 2.5, or 0 for no limit")
	}
	return strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
}

func parseLevel(s string) (slog.Level, error) {
	s = plain(s)
	switch strings.ToLower(s) {
	case "debug":
		return slog.LevelDebug, nil
	case "info":
		return slog.LevelInfo, nil
	case "warn", "warning":
		return slog.LevelWarn, nil
	case "error":
		return slog.LevelError, nil
	}
	return 0, invalid(s, "use debug, info, warn or error")
}

func parseFormat(s string) (LogFormat, error) {
	s = plain(s)
	format := LogFormat(strings.ToLower(s))
	if format != LogText && format != LogJSON {
		return "", invalid(s, "use text or json")
	}
	return format, nil
}

// parseOff reads a switch, and reports whether it is off.
func parseOff(s string) (bool, error) {
	s = plain(s)
	switch {
	case isOff(s) || s == "0":
		return true, nil
	case oneOf(s, "on", "yes", "true", "enabled", "1"):
		return false, nil
	}
	return false, invalid(s, "use on or off")
}

var hostName = regexp.MustCompile(`^[A-Za-z0-9._-]*$`)

// parseAddress keeps a bare port on loopback: reaching further is asked for by name.
func parseAddress(s string) (string, error) {
	s = plain(s)
	// A bare 0 is meant as off, though the system would read it as any port.
	if isOff(s) || s == "0" {
		return "", nil
	}
	host, port, err := net.SplitHostPort(s)
	if err != nil {
		host, port = "127.0.0.1", s
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if _, notIP := netip.ParseAddr(host); err != nil || notIP != nil && !hostName.MatchString(host) {
		return "", invalid(s, "give a port up to 65535 such as 9090, a host and port such as 0.0.0.0:9090, or off")
	}
	return net.JoinHostPort(host, strconv.FormatUint(number, 10)), nil
}

func parseShardCount(s string) (int, error) {
	s = plain(s)
	if oneOf(s, "auto") {
		return 0, nil
	}
	n, err := strconv.Atoi(s)
	if err != nil || n < 0 || n > maxShards {
		return 0, invalid(s, fmt.Sprintf("give a whole number from 1 to %d, or auto", maxShards))
	}
	return n, nil
}

var shardRange = regexp.MustCompile(`^(\d{1,9})(?: *(?:\p{Pd}|\.\.) *(\d{1,9}))?$`)

func parseShardRange(s string) ([]int, error) {
	s = plain(s)
	if oneOf(s, "all", "auto") {
		return nil, nil
	}
	refusal := invalid(s, fmt.Sprintf("give the first and last shard such as 0-3, one shard such as 4, or all; the highest is %d", maxShards-1))
	m := shardRange.FindStringSubmatch(s)
	if m == nil {
		return nil, refusal
	}
	first, _ := strconv.Atoi(m[1]) // nine digits always fit
	last := first
	if m[2] != "" {
		last, _ = strconv.Atoi(m[2])
	}
	if last < first || last >= maxShards {
		return nil, refusal
	}
	shards := make([]int, last-first+1)
	for i := range shards {
		shards[i] = first + i
	}
	return shards, nil
}

func parsePublicKey(s string) (ed25519.PublicKey, error) {
	if oneOf(s, "auto") {
		return nil, nil
	}
	key, err := hex.DecodeString(s)
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, errors.New("is not 64 hexadecimal digits: copy the Public Key from the application's General Information page, or use auto")
	}
	return key, nil
}
