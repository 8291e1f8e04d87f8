package puzzle

import (
	"cmp"
	"context"
	"slices"

	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/internal/games/rules"
	"pegmine/render"
	"pegmine/store"
)

// List is all the puzzles.
type List []*Puzzle

// Find returns the puzzle of a kind, or nil.
func (l List) Find(kind engine.Kind) *Puzzle {
	if i := slices.IndexFunc(l, func(p *Puzzle) bool { return p.Kind == kind }); i >= 0 {
		return l[i]
	}
	return nil
}

// Of returns the puzzle of a board that came from outside, or ui.ErrUnknown.
func (l List) Of(b store.Board) (*Puzzle, error) {
	p := l.Find(b.Kind)
	if p == nil || rules.Of(b) == nil {
		return nil, ui.ErrUnknown
	}
	return p, nil
}

// GameOption declares the option that Choose reads.
func (l List) GameOption() ui.Option {
	var choices []ui.Choice
	for _, p := range l {
		choices = append(choices, ui.Choice{Value: string(p.Kind), Name: ui.Message(nameKey(p.Kind))})
	}
	return ui.OneOf("game", "about.game", choices)
}

// NoGuessOption declares the option that asks for a no-guess board.
func NoGuessOption() ui.Option { return ui.Switch("no-guess", "about.no-guess") }

// Choose is the puzzle that a command names, else the only one that its other
// options fit, else the one that a player started last.
func (l List) Choose(ctx context.Context, core *games.Core, r *ui.Request, player store.ID) (*Puzzle, error) {
	return games.Read(ctx, core, r.Call, func(tx *store.Tx) (*Puzzle, error) { return l.choose(tx, r, player) })
}

func (l List) choose(tx *store.Tx, r *ui.Request, player store.ID) (*Puzzle, error) {
	if p := l.Find(engine.Kind(r.String("game"))); p != nil {
		return p, nil
	}
	fitting := slices.DeleteFunc(slices.Clone(l), func(p *Puzzle) bool {
		return r.String("level") != "" && len(List{p}.named(r)) == 0 || noGuess(r, false) && !p.NoGuess
	})
	if len(fitting) == 1 {
		return fitting[0], nil
	}
	last, err := tx.LastKind(player)
	return cmp.Or(l.Find(last), l[0]), err
}

// AsksForNothingNew reports whether a command may mean a running board: it names no level, and no other game.
func AsksForNothingNew(r *ui.Request, b store.Board) bool {
	return r.String("level") == "" && cmp.Or(r.String("game"), string(b.Kind)) == string(b.Kind)
}

func noGuess(r *ui.Request, otherwise bool) bool { return *cmp.Or(r.Bool("no-guess"), &otherwise) }

// ChooseBoard is the standard board that a command's options name, with the
// caller's last game filling the gaps.
func (l List) ChooseBoard(ctx context.Context, core *games.Core, r *ui.Request) (store.Board, error) {
	return games.Read(ctx, core, r.Call, func(tx *store.Tx) (last store.Board, _ error) {
		p, err := l.choose(tx, r, r.Player)
		if err == nil {
			last, err = tx.LastBoard(r.Player, p.Kind)
		}
		if err != nil {
			return last, err
		}
		if !p.Standard(last) {
			last = p.Boards()[0]
		}
		return p.ChooseLevel(r, last)
	})
}

// Switches makes a button for each puzzle but one.
func (l List) Switches(s render.Style, shown *Puzzle, id func(engine.Kind) string) ui.Row {
	var row ui.Row
	for _, p := range l {
		if p != shown {
			row = append(row, ui.Button(id(p.Kind), p.Emoji, p.Name(s)))
		}
	}
	return row
}

const inPlace = "here"

// InPlaceID is the custom_id of a button that turns its own message to a
// puzzle. With the kind alone, the route answers in a new message.
func InPlaceID(route ui.Route, kind engine.Kind, more ...string) string {
	return route.ID(append([]string{string(kind), inPlace}, more...)...)
}

// Pressed is the puzzle of a button that carries a kind, and where to show it.
func (l List) Pressed(r *ui.Request) (p *Puzzle, at ui.Origin, err error) {
	if r.Args.Text(1) == inPlace {
		at = r.Origin
	}
	if p = l.Find(engine.Kind(r.Args.Text(0))); p == nil {
		err = ui.ErrUnknown
	}
	return p, at, err
}
