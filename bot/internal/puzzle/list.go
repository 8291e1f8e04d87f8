package puzzle

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"pegmine/bot/internal/chat"
	"pegmine/engine"
	"pegmine/locales"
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

// Of returns the puzzle of a board that came from outside, or chat.ErrUnknown.
func (l List) Of(b store.Board) (*Puzzle, error) {
	p := l.Find(b.Kind)
	if p == nil || b.NoGuess && !p.NoGuess || p.Check(b) != nil {
		return nil, chat.ErrUnknown
	}
	return p, nil
}

// GameOption declares the option that Choose reads.
func (l List) GameOption() chat.Option {
	var choices []chat.Choice
	for _, p := range l {
		choices = append(choices, chat.Choice{Value: string(p.Kind), Name: nameKey(p.Kind)})
	}
	return chat.OneOf("game", "about.game", choices)
}

// LevelOption declares the option that ChooseLevel reads, with the levels of every puzzle.
func (l List) LevelOption() chat.Option {
	var levels []string
	for _, p := range l {
		for _, level := range p.Levels {
			if !slices.Contains(levels, level) {
				levels = append(levels, level)
			}
		}
	}
	return chat.OneOf("level", "about.level", chat.Choices("level", levels...))
}

// NoGuessOption declares the option that asks for a no-guess board.
func NoGuessOption() chat.Option { return chat.Switch("no-guess", "about.no-guess") }

// Choose is the puzzle that a command names, else the only one that its other
// options fit, else the one that a player started last.
func (l List) Choose(ctx context.Context, r *chat.Request, player store.ID) (p *Puzzle, err error) {
	err = r.View(ctx, func(tx *store.Tx) error {
		p, err = l.choose(tx, r, player)
		return err
	})
	return p, err
}

func (l List) choose(tx *store.Tx, r *chat.Request, player store.ID) (*Puzzle, error) {
	if p := l.Find(engine.Kind(r.String("game"))); p != nil {
		return p, nil
	}
	fitting := slices.DeleteFunc(slices.Clone(l), func(p *Puzzle) bool {
		level := r.String("level")
		return level != "" && !slices.Contains(p.Levels, level) || r.Bool("no-guess", false) && !p.NoGuess
	})
	if len(fitting) == 1 {
		return fitting[0], nil
	}
	last, err := tx.LastKind(player)
	return cmp.Or(l.Find(last), l[0]), err
}

// ChooseBoard is the standard board that a command's options name, with the
// caller's last game filling the gaps.
func (l List) ChooseBoard(tx *store.Tx, r *chat.Request) (*Puzzle, store.Board, error) {
	p, err := l.choose(tx, r, r.Player)
	if err != nil {
		return nil, store.Board{}, err
	}
	last, err := tx.LastBoard(r.Player, p.Kind)
	if err != nil {
		return nil, store.Board{}, err
	}
	if !p.Standard(last) {
		last = p.Boards()[0]
	}
	b, err := p.ChooseLevel(r, last)
	return p, b, err
}

// ChooseLevel is the board that a command's level and no-guess options name.
func (p *Puzzle) ChooseLevel(r *chat.Request, otherwise store.Board) (store.Board, error) {
	b := otherwise
	if level := r.String("level"); level != "" {
		if b = (store.Board{Kind: p.Kind, Level: level}); !p.Standard(b) {
			return b, p.refuseLevel(r)
		}
	}
	b.NoGuess = p.NoGuess && r.Bool("no-guess", b.NoGuess)
	return b, nil
}

func (p *Puzzle) refuseLevel(r *chat.Request) error {
	names := make([]string, len(p.Levels))
	for i, level := range p.Levels {
		names[i] = p.BoardName(r.Style, store.Board{Level: level})
	}
	return chat.Refuse("refuse.level", locales.Vars{"Game": p.Name(r.Style), "Levels": strings.Join(names, ", ")})
}

// Switches makes a button for each puzzle but one.
func (l List) Switches(r *chat.Request, shown *Puzzle, id func(engine.Kind) string) chat.Row {
	var row chat.Row
	for _, p := range l {
		if p != shown {
			row = append(row, chat.Button(id(p.Kind), p.Emoji, p.Name(r.Style)))
		}
	}
	return row
}

const inPlace = "here"

// InPlaceID is the custom_id of a button that turns its own message to a
// puzzle. With the kind alone, the route answers in a new message.
func InPlaceID(route chat.Route, kind engine.Kind) string { return route.ID(string(kind), inPlace) }

// Pressed is the puzzle of a button that carries a kind.
func (l List) Pressed(r *chat.Request) (*Puzzle, error) {
	r.OnMessage = r.OnMessage && r.Args.Text(1) == inPlace
	if p := l.Find(engine.Kind(r.Args.Text(0))); p != nil {
		return p, nil
	}
	return nil, chat.ErrUnknown
}
