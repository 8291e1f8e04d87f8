package codebreaker

import (
	"fmt"
	"slices"

	"pegmine/engine"
)

// Turn is a played row with its clue.
type Turn struct {
	Guess Row
	Clue  Clue
}

// Game is a code and the rows played against it.
type Game struct {
	level  Level
	code   Row
	turns  []Turn
	status engine.Status
}

// New starts a game, if the code is legal at the level.
func New(l Level, code Row) (*Game, error) {
	if err := l.checkCode(code); err != nil {
		return nil, err
	}
	return &Game{level: l, code: slices.Clone(code), status: engine.Running}, nil
}

// Level is the game's level.
func (g *Game) Level() Level { return g.level }

// Status says whether the game is over.
func (g *Game) Status() engine.Status { return g.status }

// Turns lists the played rows. The caller must not change them.
func (g *Game) Turns() []Turn { return g.turns }

// Code is the code once the game is over, and nil until then.
func (g *Game) Code() Row {
	if g.status == engine.Running {
		return nil
	}
	return slices.Clone(g.code)
}

// Play confirms a row. A refused row changes nothing.
func (g *Game) Play(guess Row) error {
	last := len(g.turns) == g.level.Rows-1
	switch {
	case g.status != engine.Running:
		return engine.ErrOver
	case !g.level.fits(guess):
		return ErrShape
	case guess.Blank():
		return ErrEmptyRow
	case last && slices.Contains(guess, Empty):
		return ErrIncomplete
	}
	clue := Score(g.code, guess)
	g.turns = append(g.turns, Turn{slices.Clone(guess), clue})
	if clue.Exact == g.level.Pegs {
		g.status = engine.Won
	} else if last {
		g.status = engine.Lost
	}
	return nil
}

// Resign loses a running game.
func (g *Game) Resign() {
	if g.status == engine.Running {
		g.status = engine.Lost
	}
}

// Save returns the code and the played rows, one byte for each hole. It does
// not record a resignation.
func (g *Game) Save() (secret, position []byte) {
	position = make([]byte, 0, len(g.turns)*g.level.Pegs)
	for _, turn := range g.turns {
		position = appendRow(position, turn.Guess)
	}
	return appendRow(nil, g.code), position
}

// Restore rebuilds a saved game, or returns engine.ErrDamaged.
func Restore(l Level, secret, position []byte) (*Game, error) {
	g, err := New(l, rowOf(secret))
	if err != nil {
		return nil, fmt.Errorf("%w: %s", engine.ErrDamaged, err.Error())
	}
	for guess := range slices.Chunk(position, l.Pegs) {
		if err := g.Play(rowOf(guess)); err != nil {
			return nil, fmt.Errorf("%w: %s", engine.ErrDamaged, err.Error())
		}
	}
	return g, nil
}

func appendRow(data []byte, r Row) []byte {
	for _, peg := range r {
		data = append(data, byte(peg))
	}
	return data
}

func rowOf(data []byte) Row {
	r := make(Row, len(data))
	for i, b := range data {
		r[i] = Peg(b)
	}
	return r
}
