// Package config reads the bot's settings: defaults, then an optional YAML
// file, then an optional .env file, then the environment. Each of its errors is
// one line that names the cause and the cure, and none repeats a token or a
// password.
package config

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
)

// defaultFile is read from the working folder if it is there and no other file is named.
const defaultFile = "config.yaml"

// Config is a complete set of settings. config.example.yaml describes each.
type Config struct {
	// Token and TokenFile are the two ways to give the token: see BotToken.
	Token     string
	TokenFile string
	// APIURL has no version and no trailing slash.
	APIURL string
	// Database is the path of a SQLite file or a postgres:// URL.
	Database         string
	PrivacyPolicyURL string
	// NoTiles keeps the boards in Unicode, and uploads no emoji.
	NoTiles bool
	// ClicksPerSecond is 0 for no limit.
	ClicksPerSecond float64
	LogLevel        slog.Level
	LogFormat       LogFormat
	// MonitoringAddress is host:port, or empty for no monitoring.
	MonitoringAddress string
	// ShardCount is 0 to follow Discord's recommendation.
	ShardCount int
	// Shards are the ones that this process runs, in order; nil means all.
	Shards []int
	// InteractionsAddress is host:port, or empty to use the gateway.
	InteractionsAddress string
	// PublicKey is nil if Discord is to be asked for it.
	PublicKey ed25519.PublicKey

	// File is the file that was read, if any.
	File string
	// Dotenv says that the .env file gave some of the settings.
	Dotenv bool
	// Ignored lists the PEGMINE_ variables that are not settings.
	Ignored []string
}

// LogFormat is how log records are written.
type LogFormat string

// The log formats.
const (
	LogText LogFormat = "text"
	LogJSON LogFormat = "json"
)

// Default returns the settings that apply when nothing is given.
func Default() Config {
	return Config{
		APIURL:          "https://discord.com/api",
		Database:        "pegmine.db",
		ClicksPerSecond: 5, // more than a hand keeps up through Discord's client
		LogLevel:        slog.LevelInfo,
		LogFormat:       LogText,
	}
}

// entry is a value as it was written.
type entry struct {
	text string
	// where starts a message about it: the variable, or the file, line and key.
	where string
}

// layer is what one source says, by key.
type layer map[string]entry

// Load reads the settings. The file is the one named, else PEGMINE_CONFIG, else
// config.yaml if there is one. environ is in the form of os.Environ.
//
// The token may be missing, since not every command needs it.
func Load(file string, environ []string) (Config, error) {
	env, err := readEnvironment(environ)
	if err != nil {
		return Config{}, err
	}
	c := Default()
	c.Ignored, c.Dotenv = env.ignored, env.dotenv
	if file == "" {
		file = env.file
	}
	optional := file == ""
	if optional {
		file = defaultFile
	}
	fromFile, err := readFile(file)
	switch {
	case err == nil:
		c.File = file
	case !optional || !errors.Is(err, fs.ErrNotExist):
		return Config{}, err
	}
	if err := c.apply(merge(fromFile, env.values)); err != nil {
		return Config{}, err
	}
	return c, nil
}

func merge(file, env layer) layer {
	merged := layer{}
	maps.Copy(merged, file)
	// The two ways to give the token are one setting.
	if env[keyToken].text != "" || env[keyTokenFile].text != "" {
		delete(merged, keyToken)
		delete(merged, keyTokenFile)
	}
	maps.Copy(merged, env)
	return merged
}

func (c *Config) apply(values layer) error {
	for _, s := range settings {
		e := values[s.key]
		if e.text == "" {
			continue
		}
		err := checkText(e.text)
		if err == nil {
			err = s.set(c, e.text)
		}
		if err != nil {
			return fmt.Errorf("%s %w", e.where, err)
		}
	}
	switch {
	case c.Token != "" && c.TokenFile != "":
		return fmt.Errorf("%s is set and so is the token itself: remove one of them", values[keyTokenFile].where)
	case c.Shards != nil && c.ShardCount == 0:
		return fmt.Errorf("%s needs a fixed number of shards: set %s too, to the same number in every process", values[keyShardRange].where, keyShardCount)
	case c.Shards != nil && c.Shards[len(c.Shards)-1] >= c.ShardCount:
		return fmt.Errorf("%s goes past the last shard: with a count of %d, use shards 0 to %d", values[keyShardRange].where, c.ShardCount, c.ShardCount-1)
	case c.ShardCount != 0 && c.InteractionsAddress != "":
		return fmt.Errorf("%s is for the gateway, which is not used when interactions.address is set: remove one of them", values[keyShardCount].where)
	}
	return nil
}
