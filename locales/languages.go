package locales

import "slices"

// Language is one catalogue.
type Language struct {
	// Tag names the catalogue's file, and is what a player's setting stores.
	Tag string
	// Name is the language's name for itself.
	Name string
	// Locales are the Discord locales that it serves.
	Locales []string
}

// English is the tag of the catalogue that the others are translated from.
const English = "en"

// languages is an explicit table because go-i18n's own matching would give a
// player a neighbour's language: Ukrainian for Russian, Danish for Norwegian.
var languages = []Language{
	{English, "English", []string{"en-US", "en-GB"}},
}

// Languages lists every language, English first.
func Languages() []Language { return slices.Clone(languages) }
