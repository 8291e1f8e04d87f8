package config

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	keyToken      = "discord.token"
	keyTokenFile  = "discord.token_file"
	keyShardCount = "shards.count"
	keyShardRange = "shards.range"
)

// A setting's key and variable are promises to operators.
type setting struct {
	key      string
	variable string
	// set's error continues a sentence whose subject is the setting.
	set func(c *Config, text string) error
}

var settings = []setting{
	{keyToken, tokenVariable, func(c *Config, s string) (err error) { c.Token, err = parseToken(s); return }},
	{keyTokenFile, "DISCORD_TOKEN_FILE", func(c *Config, s string) (err error) { c.TokenFile, err = parsePath(s); return }},
	{"discord.api_url", "PEGMINE_DISCORD_API_URL", func(c *Config, s string) (err error) { c.APIURL, err = parseAPIURL(s); return }},
	{"database", "PEGMINE_DATABASE", func(c *Config, s string) (err error) { c.Database, err = ParseDatabase(s); return }},
	{"privacy_policy_url", "PEGMINE_PRIVACY_POLICY_URL", func(c *Config, s string) (err error) { c.PrivacyPolicyURL, err = parseLink(s); return }},
	{"tiles", "PEGMINE_TILES", func(c *Config, s string) (err error) { c.NoTiles, err = parseOff(s); return }},
	{"limits.clicks_per_second", "PEGMINE_LIMITS_CLICKS_PER_SECOND", func(c *Config, s string) (err error) { c.ClicksPerSecond, err = parseRate(s); return }},
	{"log.level", "PEGMINE_LOG_LEVEL", func(c *Config, s string) (err error) { c.LogLevel, err = parseLevel(s); return }},
	{"log.format", "PEGMINE_LOG_FORMAT", func(c *Config, s string) (err error) { c.LogFormat, err = parseFormat(s); return }},
	{"monitoring.address", "PEGMINE_MONITORING_ADDRESS", func(c *Config, s string) (err error) { c.MonitoringAddress, err = parseAddress(s); return }},
	{keyShardCount, "PEGMINE_SHARDS_COUNT", func(c *Config, s string) (err error) { c.ShardCount, err = parseShardCount(s); return }},
	{keyShardRange, "PEGMINE_SHARDS_RANGE", func(c *Config, s string) (err error) { c.Shards, err = parseShardRange(s); return }},
	{"interactions.address", "PEGMINE_INTERACTIONS_ADDRESS", func(c *Config, s string) (err error) { c.InteractionsAddress, err = parseAddress(s); return }},
	{"interactions.public_key", "PEGMINE_INTERACTIONS_PUBLIC_KEY", func(c *Config, s string) (err error) { c.PublicKey, err = parsePublicKey(s); return }},
}

var separators = strings.NewReplacer("_", "", "-", "", ".", "", " ", "")

// fold makes api_url, API-URL and apiUrl the same name.
func fold(name string) string { return separators.Replace(strings.ToLower(name)) }

// find returns the key that path spells. A variable's name will do as well.
func find(path string) (key string, ok bool) {
	path = fold(path)
	for _, s := range settings {
		if path == fold(s.key) || path == fold(s.variable) {
			return s.key, true
		}
	}
	return "", false
}

// firstKeyUnder returns a key of the section that path spells.
func firstKeyUnder(path string) (key string, ok bool) {
	for _, s := range settings {
		if section, _, nested := strings.Cut(s.key, "."); nested && fold(section) == fold(path) {
			return s.key, true
		}
	}
	return "", false
}

// maxName is longer than any name of ours, and shorter than a Discord token.
const maxName = 40

// nearest returns the key or section that name, written under section, was most
// likely meant to be. It finds a misspelt key and one in the wrong section.
func nearest(section, name string) (key string, ok bool) {
	if len(name) > maxName {
		return "", false
	}
	name = fold(name)
	best := 0
	consider := func(candidate, spelling string, sameSection bool) {
		spelling = fold(spelling)
		distance := levenshtein.ComputeDistance(name, spelling)
		if len(name) >= 3 && (strings.Contains(spelling, name) || strings.Contains(name, spelling)) {
			distance = min(distance, 2)
		}
		if distance > max(2, len(spelling)/3) {
			return
		}
		score := 2 * distance
		if !sameSection {
			score++
		}
		if !ok || score < best {
			key, best, ok = candidate, score, true
		}
	}
	for _, s := range settings {
		if parent, leaf, nested := strings.Cut(s.key, "."); nested {
			consider(s.key, leaf, fold(parent) == fold(section))
			if section == "" {
				consider(parent, parent, true)
			}
		}
		consider(s.key, s.key, section == "")
	}
	return key, ok
}

var harmless = regexp.MustCompile(`^(?:[\pL_. -]{1,32}|[0-9.,:+ -]{1,24})$`)

// shown quotes what was written if it is a plain word or number. Anything else
// may be a secret pasted in the wrong place, and is called by fallback.
func shown(text, fallback string) string {
	if harmless.MatchString(text) {
		return strconv.Quote(text)
	}
	return fallback
}
