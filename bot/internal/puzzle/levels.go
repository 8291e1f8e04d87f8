package puzzle

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// level is one choice of the level option.
type level struct {
	puzzle *Puzzle
	id     string
}

func (l List) levels() (all []level) {
	for _, p := range l {
		for _, id := range p.Levels {
			all = append(all, level{p, id})
		}
	}
	return all
}

// value names the puzzle too, since both have a Medium.
func (l level) value() string { return string(l.puzzle.Kind) + "/" + l.id }

func (l level) name(c *locales.Catalogue) string { return c.Text("level." + locales.Key(l.id)) }

func (l level) label(c *locales.Catalogue) string {
	return ui.Dots(l.name(c), l.puzzle.Size(render.Style{Catalogue: c}, store.Board{Level: l.id}))
}

func (l level) suggestion(c *locales.Catalogue) string { return l.puzzle.Emoji + " " + l.label(c) }

// LevelOption declares the option that ChooseLevel reads. Discord's fixed choices
// cannot depend on another option, so with several puzzles it is autocompleted.
func (l List) LevelOption() ui.Option {
	option := ui.Option{Name: "level", About: "about.level", Type: discordgo.ApplicationCommandOptionString}
	if len(l) > 1 {
		option.Suggest, option.MaxLength = l.suggestLevels, ui.ChoiceLength
		return option
	}
	for _, level := range l.levels() {
		option.Choices = append(option.Choices, ui.Choice{Value: level.id, Name: level.label})
	}
	return option
}

// suggestLevels is in the language of the player's Discord, as the option's own name is.
func (l List) suggestLevels(_ context.Context, r *ui.Request) (ui.Reply, error) {
	c, typed := locales.For(r.Language), locales.Fold(strings.TrimSpace(r.String("level")))
	chosen := l.Find(engine.Kind(r.String("game")))
	var all []ui.Suggestion
	for _, level := range l.levels() {
		name := level.suggestion(c)
		if cmp.Or(chosen, level.puzzle) == level.puzzle && strings.Contains(locales.Fold(name)+" "+level.value(), typed) {
			all = append(all, ui.Offer(name, level.value()))
		}
	}
	return ui.Suggest(all...), nil
}

// named lists the levels that a command's level option can mean: by a suggestion's
// value or its name, which some clients send, or by the level's id or name.
func (l List) named(r *ui.Request) []level {
	plain := func(text string) string {
		return locales.Fold(strings.Join(strings.Fields(strings.ReplaceAll(text, ":", " ")), " "))
	}
	c, typed := locales.For(r.Language), plain(r.String("level"))
	return slices.DeleteFunc(l.levels(), func(level level) bool {
		spellings := []string{level.id, level.value(), level.name(c), level.name(locales.For(locales.English))}
		if strings.Contains(typed, "·") {
			spellings = []string{level.label(c), level.suggestion(c)}
		}
		return !slices.ContainsFunc(spellings, func(s string) bool { return plain(s) == typed })
	})
}

// ChooseLevel is the board that a command's level and no-guess options name, and
// otherwise keeps what they leave out.
func (p *Puzzle) ChooseLevel(r *ui.Request, otherwise store.Board) (store.Board, error) {
	b := otherwise
	if r.String("level") != "" {
		named := List{p}.named(r)
		if len(named) != 1 {
			return b, p.refuseLevel(ui.WordsFor(r).Style)
		}
		b.Kind, b.Level = p.Kind, named[0].id
	}
	b.NoGuess = p.NoGuess && noGuess(r, b.NoGuess)
	return b, nil
}

func (p *Puzzle) refuseLevel(s render.Style) error {
	var names []string
	for _, level := range (List{p}).levels() {
		names = append(names, level.name(s.Catalogue))
	}
	return ui.Refuse("refuse.level", locales.Vars{"Game": p.Name(s), "Levels": strings.Join(names, ", ")})
}
