// Package puzzle is what the screens need to know of a puzzle. A new one supplies
// a Board, Typing and Pages, and gets every mode, statistic and command.
package puzzle

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/internal/games/rules"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// Puzzle is one kind of game as players see it. Its command is named after its Kind.
type Puzzle struct {
	*rules.Puzzle
	Emoji string
	// Sizes are the options that make a custom level, named as their settings are.
	Sizes []ui.Option
	// Typed are the commands that play typed moves.
	Typed []Typed
	// NewBoard reads a game's buttons from a memo, whose State may be missing or damaged.
	NewBoard func(*games.Game, *Memo) Board
	Typing
	Pages
}

// Typed is a command with one text option.
type Typed struct{ Command, Option string }

// Texts is what a player typed, by the Command of a Typed.
type Texts map[string]string

// Typing helps a player to type moves.
type Typing interface {
	// Form has fields that are named as Texts are.
	Form(render.Style, store.Board) []discordgo.TextInput
	// Preview says how typed text is understood, without looking at any game.
	Preview(render.Style, store.Board, Texts) (string, error)
}

// Pages are a puzzle's share of the screens that are not its board.
type Pages interface {
	// Size gives a level's numbers in words, and Shape adds any rule of its own.
	Size(render.Style, store.Board) string
	Shape(render.Style, store.Board) string
	Rules(ui.Words) ([]RulesPage, error)
	// Answer shows a solution as text or as a picture.
	Answer(render.Style, *rules.View) (string, *ui.File)
	// Trace shows how a finished game went without giving its secret away. It may be empty.
	Trace(*rules.View) string
	// Describe adds to a card what a player's wins on one board show.
	Describe(scores *Scores, card *discordgo.MessageEmbed, wins []store.Result)
	// Review analyses a finished game. It is slow.
	Review(context.Context, ui.Words, Review) (ui.Screen, error)
}

// RulesPage is about one screen of a phone.
type RulesPage struct {
	Title locales.Key
	Lines []string
}

// Review asks for one page of a game's review.
type Review struct {
	*games.Game
	Title       string
	History     []rules.Move
	Page        ui.Args
	UploadLimit int64
}

// Name is the puzzle's name.
func (p *Puzzle) Name(s render.Style) string { return s.Text(nameKey(p.Kind)) }

func nameKey(kind engine.Kind) locales.Key { return "game." + locales.Key(kind) }

// BoardName names a standard level, or gives a custom one's numbers.
func (p *Puzzle) BoardName(s render.Style, b store.Board) string {
	var name string
	if p.Standard(b) {
		name = s.Text("level." + locales.Key(b.Level))
	} else {
		name = p.Shape(s, b)
	}
	if b.NoGuess {
		return ui.Dots(name, s.Text("level.no-guess"))
	}
	return name
}

// Heading starts every page of a review.
func (r Review) Heading(s render.Style) string {
	return ui.Dots("🔍 **"+s.Text("button.review")+"**", r.Title)
}

// Title names the puzzle and the board.
func (p *Puzzle) Title(s render.Style, b store.Board) string {
	return ui.Dots(p.Name(s), p.BoardName(s, b))
}
