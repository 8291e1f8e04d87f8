// Package locales holds every word that a player sees, in every language.
package locales

import (
	"embed"
	"errors"
	"iter"
	"log/slog"
	"maps"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

//go:embed *.json
var files embed.FS

// Key names a message.
type Key string

// Vars are a message's variables. They are inserted as they are, so escape what
// a user wrote.
type Vars map[string]string

// Catalogue gives the messages and number formats of one language. It is safe
// for concurrent use.
type Catalogue struct {
	Language
	messages *i18n.Localizer
	numbers  *message.Printer

	// Every board has a dozen plain texts and small numbers, so each is made once.
	texts sync.Map
	small [1000]atomic.Pointer[string]
}

// loaders reads a catalogue on first use, so that a bot pays only for the
// languages that its players speak.
var loaders = func() map[string]func() *Catalogue {
	all := map[string]func() *Catalogue{}
	for _, l := range languages {
		all[l.Tag] = sync.OnceValue(func() *Catalogue { return load(l) })
		for _, locale := range l.Locales {
			all[locale] = all[l.Tag]
		}
	}
	return all
}()

// For is the catalogue for a Discord locale or a Language's Tag. Anything else
// gets English.
func For(locale string) *Catalogue {
	if loader := loaders[locale]; loader != nil {
		return loader()
	}
	return loaders[English]()
}

// All yields every catalogue, English first, without keeping any in memory.
func All() iter.Seq[*Catalogue] {
	return func(yield func(*Catalogue) bool) {
		for _, l := range languages {
			if !yield(load(l)) {
				return
			}
		}
	}
}

func load(l Language) *Catalogue {
	tag := language.Make(l.Tag)
	bundle := i18n.NewBundle(tag)
	var err error
	if l.Tag == american {
		err = add(bundle, tag, English)
	}
	if err = errors.Join(err, add(bundle, tag, l.Tag)); err != nil {
		slog.Error("a catalogue is unreadable, so its players get English", "language", l.Tag, "error", err)
	}
	if l.Tag == "no" { // x/text keeps Norwegian's number formats under Bokmål
		tag = language.Make("nb")
	}
	// The bundle has one language. Naming it would have it matched again for each message.
	return &Catalogue{Language: l, messages: i18n.NewLocalizer(bundle), numbers: message.NewPrinter(tag)}
}

func add(bundle *i18n.Bundle, tag language.Tag, name string) error {
	data, err := files.ReadFile(name + ".json")
	if err != nil {
		return err
	}
	file, err := i18n.ParseMessageFileBytes(data, name+".json", nil)
	if err != nil {
		return err
	}
	return bundle.AddMessages(tag, file.Messages...)
}

// Text is a message without variables.
func (c *Catalogue) Text(key Key) string {
	if text, ok := c.texts.Load(key); ok {
		return text.(string)
	}
	text := c.localize(&i18n.LocalizeConfig{MessageID: string(key)})
	if !strings.HasPrefix(text, missing) { // such a key may be made of anything
		c.texts.Store(key, text)
	}
	return text
}

// Spellings are the ways in which a player may type a word: those of their own
// language, and then the English ones.
func (c *Catalogue) Spellings(key Key) []string {
	return strings.Split(c.Text(key)+", "+For(English).Text(key), ", ")
}

// Fill is a message with its variables.
func (c *Catalogue) Fill(key Key, vars Vars) string {
	return c.localize(&i18n.LocalizeConfig{MessageID: string(key), TemplateData: vars})
}

// Count is a message in the plural form for n, which is its variable N. vars
// may be nil.
func (c *Catalogue) Count(key Key, n int, vars Vars) string {
	all := Vars{"N": c.Number(n)}
	maps.Copy(all, vars)
	return c.localize(&i18n.LocalizeConfig{MessageID: string(key), TemplateData: all, PluralCount: n})
}

const missing = "⟦"

// localize falls back on English, and then on the key in brackets that no real
// message uses, so that tests can look for them.
func (c *Catalogue) localize(config *i18n.LocalizeConfig) string {
	text, err := c.messages.Localize(config)
	if err != nil {
		slog.Error("a message is faulty", "language", c.Tag, "key", config.MessageID, "error", err)
	}
	switch {
	case text != "":
		return text
	case c.Tag != English:
		return For(English).localize(config)
	}
	return missing + config.MessageID + "⟧"
}

// Number writes a whole number.
func (c *Catalogue) Number(n int) string {
	if n < 0 || n >= len(c.small) {
		return c.numbers.Sprint(number.Decimal(n))
	}
	if c.small[n].Load() == nil {
		c.small[n].Store(new(c.numbers.Sprint(number.Decimal(n))))
	}
	return *c.small[n].Load()
}

// Decimal writes a number with so many digits after the decimal mark.
func (c *Catalogue) Decimal(x float64, digits int) string {
	return c.numbers.Sprint(number.Decimal(x, number.Scale(digits)))
}

// Percent writes a share from 0 to 1 in whole percents. Only none is 0% and
// only all is 100%, since a player would take either as a certainty.
func (c *Catalogue) Percent(share float64) string {
	if share > 0 && share < 1 {
		share = min(max(share, 0.01), 0.99)
	}
	return c.numbers.Sprint(number.Percent(share, number.Scale(0)))
}
