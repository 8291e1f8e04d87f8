// Package puzzle is what the screens need to know of a puzzle. A new one supplies
// a Board, Typing and Pages, and gets every mode, statistic and command.
package puzzle

import (
	"context"
	"strconv"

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
	// Measures are what a level's leaderboard opens on: the first that anybody has.
	Measures []store.Measure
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
	// Trace shows how a finished game went without giving its secret away.
	Trace(games.Shared) string
	// MoveName writes a move that the solver would make.
	MoveName(render.Style, rules.Move) string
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
	// Theirs says that it is somebody else's game, which a manager looks at.
	Theirs bool
	// Owner is then its player's name.
	Owner string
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
	heading := ui.Dots("🔍 **"+s.Text("button.review")+"**", r.Title)
	if r.Theirs {
		return ui.Lines(heading, "👤 "+PlayerName(s, r.Owner))
	}
	return heading
}

// SolutionScreen shows a puzzle's answer, under some lines that say which puzzle it is.
func (p *Puzzle) SolutionScreen(w ui.Words, v *rules.View, title string, lines ...string) ui.Screen {
	return w.WithTiles(func(w ui.Words) ui.Screen {
		solution, file := p.Answer(w.Style, v)
		return ui.Screen{Embed: ui.Card(ui.Neutral, title, ui.Lines(lines...), "🔓 "+w.Text("button.solution"), solution), File: file}
	})
}

// Title names the puzzle and the board.
func (p *Puzzle) Title(s render.Style, b store.Board) string {
	return ui.Dots(p.Name(s), p.BoardName(s, b))
}

// Practice is the buttons that play the puzzle again: from the start, and from just before
// the move to learn from, which has this number, or 0.
func (r Review) Practice(s render.Style, lesson int) (row ui.Row) {
	if r.Theirs {
		return nil
	}
	if lesson > 0 && !r.Rules.Shared {
		row = ui.Row{ui.Primary(ui.Button(PracticeRoute.ID(ui.IDArg(r.ID), strconv.Itoa(lesson)), "🎓", s.Text("button.lesson")))}
	}
	return append(row, PracticeButton(s, r.ID))
}

// PracticeButton starts a finished game's puzzle again.
func PracticeButton(s render.Style, game store.ID) discordgo.Button {
	return ui.Button(PracticeRoute.ID(ui.IDArg(game), "0"), "🔁", s.Text("button.practise"))
}
