package codebreaker

import (
	"context"
	"slices"

	"pegmine/engine"
	"pegmine/engine/codebreaker/internal/solver"
)

// FactKind says what a hint states.
type FactKind int

// The kinds of fact. "Alone" means from that row's clue and the level's rules.
const (
	// NoFact means that the clues rule out no colour in any hole.
	NoFact FactKind = iota
	// NotInHole means that row Turn alone rules out Peg in Hole.
	NotInHole
	// NotInCode means that row Turn alone shows that Peg is not in the code.
	NotInCode
	// InHole means that the rows together put Peg in Hole.
	InHole
	// NotInHoleTogether means that the rows together rule out Peg in Hole,
	// though none does alone.
	NotInHoleTogether
)

// Hint is one true fact about the code, and a row to play.
type Hint struct {
	Fact FactKind
	// Turn and Hole count from 0, and are 0 where the fact names none.
	Turn, Hole int
	Peg        Peg
	// Fitting is the exact number of codes that fit every clue.
	Fitting int
	// Suggestion is a full row. It may be one that cannot be the code but tells
	// more, except on the game's last row.
	Suggestion Row
}

// Advise gives a hint from the played rows alone. The same rows always get the
// same hint. It returns engine.ErrDamaged for turns that no game could have.
func Advise(ctx context.Context, l Level, turns []Turn) (Hint, error) {
	played, err := packTurns(l, turns)
	if err != nil {
		return Hint{}, err
	}
	space := solver.NewSpace(l.shape())
	codes := space.All()
	alone := make([]solver.Options, len(played))
	for i, turn := range played {
		if err := ctx.Err(); err != nil {
			return Hint{}, err
		}
		codes.Narrow(turn)
		alone[i] = space.Alone(turn, solver.Row{})
	}
	census, err := takeCensus(ctx, codes)
	if err != nil {
		return Hint{}, err
	}
	var hint Hint
	best := 0
	for _, fact := range l.facts(alone, census.Options) {
		if worth := fact.worth(turns); worth > best {
			hint, best = fact, worth
		}
	}
	hint.Fitting, hint.Suggestion = census.Count, l.suggest(census, len(turns))
	return hint, nil
}

// facts lists what each turn proves alone, latest first, and then what they
// prove together.
func (l Level) facts(alone []solver.Options, together solver.Options) []Hint {
	var facts []Hint
	for turn, options := range slices.Backward(alone) {
		for colour := 1; colour <= l.Colours; colour++ {
			var out []Hint
			for hole := range l.Pegs {
				if !options.Has(hole, colour) {
					out = append(out, Hint{Fact: NotInHole, Turn: turn, Hole: hole, Peg: Peg(colour)})
				}
			}
			if len(out) == l.Pegs {
				out = []Hint{{Fact: NotInCode, Turn: turn, Peg: Peg(colour)}}
			}
			facts = append(facts, out...)
		}
	}
	for hole := range l.Pegs {
		for colour := 1; colour <= l.Colours; colour++ {
			if together[hole] == 1<<colour {
				facts = append(facts, Hint{Fact: InHole, Hole: hole, Peg: Peg(colour)})
			} else if !together.Has(hole, colour) {
				facts = append(facts, Hint{Fact: NotInHoleTogether, Hole: hole, Peg: Peg(colour)})
			}
		}
	}
	return facts
}

// worth rates how much a fact would teach. The latest row shows what the player
// believes, so a fact that it goes against is news, and best of all is one that
// an earlier row had already shown. A fact that one row proves always outranks
// the same fact from the rows together.
func (h Hint) worth(turns []Turn) int {
	const news, overlooked = 4, 8
	latest := turns[len(turns)-1].Guess
	worth, against := 1, latest[h.Hole] == h.Peg
	switch h.Fact {
	case InHole:
		worth, against = 4, !against
	case NotInCode:
		worth, against = 3, slices.Contains(latest, h.Peg)
	case NotInHole:
		worth = 2
	case NoFact, NotInHoleTogether:
	}
	switch {
	case !against:
		return worth
	case (h.Fact == NotInCode || h.Fact == NotInHole) && h.Turn < len(turns)-1:
		return worth + overlooked
	}
	return worth + news
}

func (l Level) shape() solver.Shape {
	return solver.Shape{Pegs: l.Pegs, Colours: l.Colours, Repeats: l.Repeats}
}

func (l Level) suggest(census solver.Census, played int) Row {
	packed := census.Suggest(played >= l.Rows-1)
	row := make(Row, l.Pegs)
	for hole := range row {
		row[hole] = Peg(packed.Peg(hole))
	}
	return row
}

func takeCensus(ctx context.Context, codes *solver.Set) (solver.Census, error) {
	if err := ctx.Err(); err != nil {
		return solver.Census{}, err
	}
	census := codes.Census()
	if census.Count == 0 {
		return solver.Census{}, engine.ErrDamaged
	}
	return census, nil
}

// packTurns also checks all that the packed forms rely on.
func packTurns(l Level, turns []Turn) ([]solver.Turn, error) {
	if _, err := Custom(l.Pegs, l.Colours, l.Rows, l.Repeats); err != nil {
		return nil, err
	}
	if len(turns) > l.Rows {
		return nil, engine.ErrDamaged
	}
	packed := make([]solver.Turn, len(turns))
	for i, t := range turns {
		exact, misplaced := t.Clue.Exact, t.Clue.Misplaced
		if !l.fits(t.Guess) || exact < 0 || misplaced < 0 || misplaced > l.Pegs-exact {
			return nil, engine.ErrDamaged
		}
		packed[i] = solver.Turn{Guess: pack(t.Guess), Exact: exact, Misplaced: misplaced}
	}
	return packed, nil
}

func pack(r Row) (packed solver.Row) {
	for hole, peg := range r {
		packed = packed.With(hole, int(peg))
	}
	return packed
}
