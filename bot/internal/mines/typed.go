package mines

import (
	"cmp"
	"errors"
	"slices"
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

// words lets a list be written in the player's language or in English.
func words(s render.Style) minesweeper.Words {
	return minesweeper.Words{
		Dig: s.Spellings("word.dig"), Flag: s.Spellings("word.flag"), Unflag: s.Spellings("word.unflag"), Chord: s.Spellings("word.chord"),
		And: s.Spellings("word.and"), To: s.Spellings("word.to"), Filler: s.Spellings("word.filler"),
	}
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
			vars["Piece"] += " (" + render.Quote(strings.Join(e.Readings, " / ")) + ")"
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

var verbs = map[minesweeper.Action]locales.Key{minesweeper.Unflag: "word.unflag", minesweeper.Chord: "word.chord"}

// signs start an entry, by whether it flags.
var signs = map[bool]string{false: "⛏️", true: "🚩"}

// Preview puts an icon or a verb before each entry, so that the text means the
// same in /dig and in /flag.
func (typing) Preview(s render.Style, b store.Board, texts puzzle.Texts) (string, error) {
	entries, err := parse(s, rules.FieldLevel(b), texts)
	parts := make([]string, len(entries))
	for i, e := range entries {
		parts[i] = signs[e.Flag] + span(e.Area)
		if verb, ok := verbs[e.Only]; ok {
			parts[i] = s.Spellings(verb)[0] + " " + span(e.Area)
		}
	}
	reading := strings.Join(parts, " ")
	// Some clients send the suggestion's name, and a name that was cut would be another list.
	if ui.Length(reading) > ui.ChoiceLength {
		return texts[digCommand] + texts[flagCommand], nil
	}
	return reading, err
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

func (g *board) Type(t *games.Turn, s render.Style, texts puzzle.Texts) (string, error) {
	entries, err := parse(s, g.level, texts)
	if err != nil {
		return "", err
	}
	v, err := g.typedFrom(t)
	if err != nil {
		return "", err
	}
	moves, skips, err := minesweeper.PlanWithSkips(v, entries)
	if e, ok := errors.AsType[*minesweeper.CellError](err); ok {
		return "", errors.Join(ui.Refuse(reason(s, v, minesweeper.Skip{CellError: *e, Flags: v.Beside(e.Cell, minesweeper.Flagged)})), puzzle.ErrTelling)
	}
	lives := t.Lives()
	if err = g.play(t, moves...); err != nil && refusals[err] == "" {
		return "", err
	}
	if g.game.Over() || t.Lives() < lives {
		return "", nil
	}
	return skipNote(s, g.view(), append(skips, overtaken(v, g.view(), moves)...)), nil
}

// overtaken lists the moves that a cascade or another player kept from having their effect.
func overtaken(before, after minesweeper.View, moves []minesweeper.Move) (skips []minesweeper.Skip) {
	stillHidden := func(c minesweeper.Cell) bool {
		return before.At(c) == minesweeper.Hidden && after.At(c) == minesweeper.Hidden
	}
	for _, m := range moves {
		why := minesweeper.CellError{Cell: m.Cell}
		switch face := after.At(m.Cell); {
		case m.Action == minesweeper.Flag && face.Number():
			why.Err = minesweeper.ErrNoEffect
		case m.Action == minesweeper.Open && face == minesweeper.Flagged:
			why.Err = minesweeper.ErrFlagged
		case m.Action == minesweeper.Chord && slices.ContainsFunc(slices.Collect(after.Level.Around(m.Cell).Cells()), stillHidden):
			why.Err = minesweeper.ErrFlagCount
		default:
			continue
		}
		skips = append(skips, minesweeper.Skip{
			Area: minesweeper.Area{First: m.Cell, Last: m.Cell}, CellError: why, Flags: after.Beside(m.Cell, minesweeper.Flagged),
		})
	}
	return skips
}

var verbRefusals = map[error]locales.Key{minesweeper.ErrNoFlag: "refuse.cell.no-flag", minesweeper.ErrNoNumber: "refuse.cell.no-number"}

func reason(s render.Style, v minesweeper.View, skip minesweeper.Skip) (locales.Key, locales.Vars) {
	vars := locales.Vars{"Cell": skip.Cell.String(), "Number": s.Number(int(v.At(skip.Cell))), "Flags": s.Number(skip.Flags)}
	return cmp.Or(verbRefusals[skip.Err], refusals[skip.Err]), vars
}

// A note gives the reasons for the first few skips, and lists the rest as far as there is room.
const (
	explainedSkips = 3
	skipListLength = 200
)

func skipNote(s render.Style, v minesweeper.View, skips []minesweeper.Skip) string {
	var lines, rest []string
	for i, skip := range skips {
		if i < explainedSkips {
			lines = append(lines, "⚠️ "+s.Fill("note.skipped", locales.Vars{"Cells": span(skip.Area), "Reason": s.Fill(reason(s, v, skip))}))
		} else {
			rest = append(rest, span(skip.Area))
		}
	}
	if rest != nil {
		lines = append(lines, s.Fill("note.skipped.more", locales.Vars{"Cells": ui.Cut(strings.Join(rest, ", "), skipListLength)}))
	}
	return strings.Join(lines, "\n")
}
