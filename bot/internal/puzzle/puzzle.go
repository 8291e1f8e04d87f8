// Package puzzle is what the shared path needs to know of a game. A new puzzle
// implements Logic and Game, and gets every mode, statistic and command.
package puzzle

import (
	"context"
	crand "crypto/rand"
	"math/rand/v2"
	"slices"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/chat"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// Puzzle is one kind of game. Its command is named after its Kind.
type Puzzle struct {
	Kind  engine.Kind
	Emoji string
	// Levels are the ids of the standard levels, easiest first.
	Levels     []string
	DailyLevel string
	// NoGuess says that its boards come in a second sort, which logic alone wins.
	NoGuess bool
	// Sizes are the options that make a custom level.
	Sizes []chat.Option
	// Typed are the commands that play typed moves.
	Typed []Typed
	// Feats are the achievements that Game.Feats can give.
	Feats []store.Achievement
	Logic
}

// Typed is a command with one text option.
type Typed struct{ Command, Option string }

// Texts is what a player typed, by the Command of a Typed.
type Texts map[string]string

// Logic is what a puzzle does outside any one game. Boards have passed Check.
type Logic interface {
	// Check returns an error unless the board can be played.
	Check(store.Board) error
	// Shape gives a level's numbers in words.
	Shape(render.Style, store.Board) string
	// Custom changes a board by the request's Sizes.
	Custom(*chat.Request, store.Board) (store.Board, error)
	// Secret draws the secret that all players of a round share.
	Secret(context.Context, store.Board) ([]byte, error)
	// Solution shows a round's secret as text or as a picture.
	Solution(render.Style, *store.Round) (string, *chat.File, error)
	// Open rebuilds a stored game, or sets up a new one.
	Open(*Table) (Game, error)
	// Read says how typed text is understood, without looking at any game.
	Read(render.Style, store.Board, Texts) (string, error)
	// Form asks for typed moves. Its fields are named as Texts are.
	Form(render.Style, store.Board) []discordgo.TextInput
	// Rules explains the puzzle.
	Rules(*chat.Request) (chat.Screen, error)
	// Describe adds to a card what a player's wins on one board show.
	Describe(s render.Style, card *discordgo.MessageEmbed, wins []store.Result)
}

// Name is the puzzle's name.
func (p *Puzzle) Name(s render.Style) string { return s.Text(nameKey(p.Kind)) }

func nameKey(kind engine.Kind) locales.Key { return "game." + locales.Key(kind) }

// Standard reports whether a board is at one of the standard levels.
func (p *Puzzle) Standard(b store.Board) bool { return slices.Contains(p.Levels, b.Level) }

// Boards lists the standard boards, the no-guess ones last.
func (p *Puzzle) Boards() []store.Board {
	var boards []store.Board
	for _, noGuess := range []bool{false, true} {
		for _, level := range p.Levels {
			if p.NoGuess || !noGuess {
				boards = append(boards, store.Board{Kind: p.Kind, Level: level, NoGuess: noGuess})
			}
		}
	}
	return boards
}

// FairBoard is a level as several players share it, where luck should not decide.
func (p *Puzzle) FairBoard(level string) store.Board {
	return store.Board{Kind: p.Kind, Level: level, NoGuess: p.NoGuess}
}

// BoardName names a standard level, or gives a custom one's numbers.
func (p *Puzzle) BoardName(s render.Style, b store.Board) string {
	var name string
	if p.Standard(b) {
		name = s.Text("level." + locales.Key(b.Level))
	} else {
		name = p.Shape(s, b)
	}
	if b.NoGuess {
		return chat.Dots(name, s.Text("level.no-guess"))
	}
	return name
}

// Title names the puzzle and the board.
func (p *Puzzle) Title(s render.Style, b store.Board) string {
	return chat.Dots(p.Name(s), p.BoardName(s, b))
}

// Random is a generator that nobody can predict.
func Random() *rand.Rand {
	var seed [32]byte
	_, _ = crand.Read(seed[:]) // never fails
	return rand.New(rand.NewChaCha8(seed))
}
