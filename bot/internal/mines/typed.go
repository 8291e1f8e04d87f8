package mines

import (
	"errors"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/games"
	"pegmine/internal/games/rules"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

type typing struct{}

func (typing) Form(s render.Style, _ store.Board) []discordgo.TextInput {
	input := func(id string, label locales.Key, placeholder string) discordgo.TextInput {
		return discordgo.TextInput{CustomID: id, Label: s.Text(label), Placeholder: placeholder, Style: discordgo.TextInputShort, MaxLength: engine.MaxTyped}
	}
	return []discordgo.TextInput{input(digCommand, "form.dig", "C4 D5 A1-A3"), input(flagCommand, "form.flag", "E2 E3")}
}

// words lets a list switch between digging and flagging in the player's language or in English.
func words(s render.Style) minesweeper.Words {
	return minesweeper.Words{Dig: s.Spellings("word.dig"), Flag: s.Spellings("word.flag")}
}

// parse reads the flags before the digs, so that a chord can count on them.
func parse(s render.Style, l minesweeper.Level, texts puzzle.Texts) ([]minesweeper.Entry, error) {
	var all []minesweeper.Entry
	for _, command := range []string{flagCommand, digCommand} {
		if strings.TrimSpace(texts[command]) == "" {
			continue
		}
		entries, err := minesweeper.ParseCells(texts[command], l, command == flagCommand, words(s))
		if e, ok := errors.AsType[*engine.TypedError](err); ok {
			return nil, refusal(s, l, e)
		}
		all = append(all, entries...)
	}
	if all == nil {
		return nil, refusal(s, l, &engine.TypedError{Problem: engine.NothingTyped})
	}
	return all, nil
}

func refusal(s render.Style, l minesweeper.Level, e *engine.TypedError) error {
	vars := locales.Vars{"Piece": render.Quote(e.Piece), "Range": span(l.Area())}
	switch e.Problem {
	case engine.TooLong:
		return puzzle.RefuseLength(s)
	case engine.TooMany:
		return ui.Refuse("refuse.cells.many", locales.Vars{"Max": s.Number(minesweeper.MaxListed)})
	case engine.NothingTyped:
		return ui.Refuse("refuse.cells.none", vars)
	case engine.OutOfRange:
		return ui.Refuse("refuse.cells.range", vars)
	case engine.Ambiguous:
		if len(e.Readings) > 0 {
			vars["Piece"] += " (" + strings.Join(e.Readings, " / ") + ")"
		}
		return ui.Refuse("refuse.cells.ambiguous", vars)
	}
	return ui.Refuse("refuse.cells.unreadable", vars)
}

func span(a minesweeper.Area) string {
	if a.First == a.Last {
		return a.First.String()
	}
	return a.First.String() + "–" + a.Last.String()
}

// Preview puts the dig or flag icon before each entry, so that the text means the
// same in /dig and in /flag.
func (typing) Preview(s render.Style, b store.Board, texts puzzle.Texts) (string, error) {
	entries, err := parse(s, rules.FieldLevel(b), texts)
	parts := make([]string, len(entries))
	for i, e := range entries {
		parts[i] = map[bool]string{false: "⛏️", true: "🚩"}[e.Flag] + span(e.Area)
	}
	return strings.Join(parts, " "), err
}

func (g *board) StartTyping() { g.memo.State = g.game.Position }

// typedFrom is the board that a list was written for. Read against a shared board
// that has moved on, a flag could remove another's flag, and a dig become a chord.
func (g *board) typedFrom(t *games.Turn) (minesweeper.View, error) {
	if !t.Rules.Shared {
		return g.view(), nil
	}
	earlier, err := t.Earlier(g.memo.State)
	return earlier.Field.View, err
}

func (g *board) Type(t *games.Turn, s render.Style, texts puzzle.Texts) error {
	entries, err := parse(s, g.level, texts)
	if err != nil {
		return err
	}
	v, err := g.typedFrom(t)
	if err != nil {
		return err
	}
	moves, err := minesweeper.Plan(v, entries)
	if e, ok := errors.AsType[*minesweeper.CellError](err); ok {
		return refuse(v, e.Cell, e.Err)
	}
	err = g.play(t, moves...)
	if _, overtaken := refusals[err]; overtaken {
		return nil
	}
	return err
}
