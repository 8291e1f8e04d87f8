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

// american is a catalogue that holds only what it spells differently from English.
const american = "en-US"

// languages is an explicit table because go-i18n's own matching would give a
// player a neighbour's language: Ukrainian for Russian, Danish for Norwegian.
var languages = []Language{
	{English, "English (UK)", []string{"en-GB"}},
	{american, "English (US)", []string{"en-US"}},
	{"bg", "Български", []string{"bg"}},
	{"cs", "Čeština", []string{"cs"}},
	{"da", "Dansk", []string{"da"}},
	{"de", "Deutsch", []string{"de"}},
	{"el", "Ελληνικά", []string{"el"}},
	{"es", "Español", []string{"es-ES", "es-419"}},
	{"fi", "Suomi", []string{"fi"}},
	{"fr", "Français", []string{"fr"}},
	{"hi", "हिन्दी", []string{"hi"}},
	{"hr", "Hrvatski", []string{"hr"}},
	{"hu", "Magyar", []string{"hu"}},
	{"id", "Bahasa Indonesia", []string{"id"}},
	{"it", "Italiano", []string{"it"}},
	{"ja", "日本語", []string{"ja"}},
	{"ko", "한국어", []string{"ko"}},
	{"lt", "Lietuvių", []string{"lt"}},
	{"nl", "Nederlands", []string{"nl"}},
	{"no", "Norsk", []string{"no"}},
	{"pl", "Polski", []string{"pl"}},
	{"pt-BR", "Português do Brasil", []string{"pt-BR"}},
	{"ro", "Română", []string{"ro"}},
	{"ru", "Русский", []string{"ru"}},
	{"sv", "Svenska", []string{"sv-SE"}},
	{"th", "ไทย", []string{"th"}},
	{"tr", "Türkçe", []string{"tr"}},
	{"uk", "Українська", []string{"uk"}},
	{"vi", "Tiếng Việt", []string{"vi"}},
	{"zh-CN", "简体中文", []string{"zh-CN"}},
	{"zh-TW", "繁體中文", []string{"zh-TW"}},
}

// Languages lists every language, English first.
func Languages() []Language { return slices.Clone(languages) }
