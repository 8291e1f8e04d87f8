package pegs

import (
	"errors"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/internal/games/rules"
	"pegmine/internal/tile"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

type typing struct{}

func (typing) Form(s render.Style, b store.Board) []discordgo.TextInput {
	l := rules.CodeLevel(b)
	return []discordgo.TextInput{input(s.Text("form.row"), s.Fill("form.row.example", locales.Vars{"Example": example(l)}))}
}

// CodeInput asks for the code that ReadCode reads. Its placeholder lists the
// level's colours, which takes a field of several lines.
func CodeInput(s render.Style, b store.Board) discordgo.TextInput {
	l, colours := rules.CodeLevel(b), ""
	for peg := range codebreaker.Peg(l.Colours) {
		colours += (peg + 1).Emoji() + strconv.Itoa(int(peg)+1) + " "
	}
	label := ui.Dots(s.Text("form.code"), s.Count("count.pegs", l.Pegs, nil))
	field := input(ui.Cut(label, ui.FormLabelLength), ui.Lines(strings.TrimSpace(colours), repeatRule(s, l)))
	field.Style = discordgo.TextInputParagraph
	return field
}

func input(label, placeholder string) discordgo.TextInput {
	return discordgo.TextInput{
		CustomID: guessCommand, Label: label, Placeholder: ui.Cut(placeholder, ui.ChoiceLength),
		Style: discordgo.TextInputShort, Required: true, MaxLength: engine.MaxTyped,
	}
}

// ReadCode reads the secret that one player sets for others.
func ReadCode(s render.Style, b store.Board, texts puzzle.Texts) ([]byte, error) {
	l := rules.CodeLevel(b)
	code, err := parse(s, l, texts[guessCommand])
	if err != nil {
		return nil, err
	}
	secret, err := rules.CodeSecret(b, code)
	if err != nil {
		return nil, ui.Refuse("refuse.code", locales.Vars{"Row": s.Row(code), "Rule": repeatRule(s, l)})
	}
	return secret, nil
}

func (typing) Preview(s render.Style, b store.Board, texts puzzle.Texts) (string, error) {
	// A suggestion cannot show custom emoji.
	s = s.Unicode()
	l := rules.CodeLevel(b)
	row, err := read(s, l, texts[guessCommand])
	// A row that is still being typed is short, and that is no fault yet.
	if err != nil && (len(row) == 0 || len(row) > l.Pegs) {
		return "", refusal(s, l, err)
	}
	return ui.Dots(s.Row(row), row.String()+strings.Repeat(" …", l.Pegs-len(row))), nil
}

// read is codebreaker.ParseRow for a text that may have been copied from a board of tiles.
func read(s render.Style, l codebreaker.Level, text string) (codebreaker.Row, error) {
	return codebreaker.ParseRow(tile.ReadPegs(text), l, s.Vocabulary())
}

func parse(s render.Style, l codebreaker.Level, text string) (codebreaker.Row, error) {
	row, err := read(s, l, text)
	if err != nil {
		return nil, refusal(s, l, err)
	}
	return row, nil
}

func example(l codebreaker.Level) string {
	row := make(codebreaker.Row, l.Pegs)
	for i := range row {
		row[i] = codebreaker.Peg(1 + i%l.Colours)
	}
	return row.String()
}

func refusal(s render.Style, l codebreaker.Level, err error) error {
	e, ok := errors.AsType[*engine.TypedError](err)
	if !ok {
		return err
	}
	vars := locales.Vars{"Piece": render.Quote(e.Piece), "Example": "`" + example(l) + "`"}
	switch e.Problem {
	case engine.TooLong:
		return puzzle.RefuseLength(s)
	case engine.NothingTyped, engine.WrongLength:
		vars["Got"], vars["Want"] = s.Number(e.Count), s.Number(l.Pegs)
		return ui.Refuse("refuse.row.length", vars)
	case engine.Ambiguous:
		if len(e.Readings) > 0 {
			vars["Colours"], vars["Counts"] = "`"+e.Readings[0]+"`", "`"+e.Readings[1]+"`"
			return ui.Refuse("refuse.row.counts", vars)
		}
		vars["Colours"] = nameColours(s, e.Colours)
		return ui.Refuse("refuse.row.ambiguous", vars)
	}
	all := make([]int, l.Colours)
	for i := range all {
		all[i] = i + 1
	}
	vars["Colours"] = nameColours(s, all)
	return ui.Refuse("refuse.row.colour", vars)
}

// nameColours gives each colour with the number that always means it.
func nameColours(s render.Style, colours []int) string {
	names := make([]string, len(colours))
	for i, colour := range colours {
		names[i] = s.PegName(codebreaker.Peg(colour)) + "\u00a0(" + strconv.Itoa(colour) + ")"
	}
	return strings.Join(names, ", ")
}
