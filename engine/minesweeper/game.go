package minesweeper

import (
	"errors"
	"math/bits"
	"slices"

	"pegmine/engine"
)

// Action is what a move does to its cell. The values are stored.
type Action string

// The actions.
const (
	Open   Action = "open"
	Flag   Action = "flag"
	Unflag Action = "unflag"
	Chord  Action = "chord"
)

// Move is one action on one cell.
type Move struct {
	Action Action
	Cell   Cell
}

// Ways in which a move is refused. None depends on a hidden mine.
var (
	ErrOffBoard   = errors.New("the cell is not on the board")
	ErrNotStarted = errors.New("the first cell has not been opened")
	ErrFlagged    = errors.New("the cell is flagged")
	ErrFlagCount  = errors.New("the flags around the number do not match it")
	ErrNoEffect   = errors.New("the move would change nothing")
)

// Game is a board in play.
type Game struct {
	level Level
	// mines is nil until the first opening.
	mines, open, flags cellSet
	// numbers follow from the mines, and never change.
	numbers []Face
	status  engine.Status
}

// New is a board with no mines yet: they are laid by Start.
func New(l Level) *Game {
	return &Game{level: l, open: newCellSet(l), flags: newCellSet(l), status: engine.Running}
}

// Level is the game's level.
func (g *Game) Level() Level { return g.level }

// Status says whether the game is over.
func (g *Game) Status() engine.Status { return g.status }

// Started reports whether the first opening has been made.
func (g *Game) Started() bool { return g.mines != nil }

// Lives is how many lives are left. Each opened mine costs one, also where a
// chord opens several.
func (g *Game) Lives() int { return max(0, 1+int(g.level.SpareLives)-g.exploded()) }

func (g *Game) exploded() int {
	n := 0
	for i, b := range g.mines {
		n += bits.OnesCount8(b & g.open[i])
	}
	return n
}

// Start lays the mines and makes the first opening. It returns
// engine.ErrDamaged unless the layout suits the level and that opening.
func (g *Game) Start(layout Layout, first Cell) error {
	mines := cellSet(layout)
	switch {
	case g.status != engine.Running:
		return engine.ErrOver
	case g.Started():
		return ErrNoEffect
	case !g.level.Area().Contains(first):
		return ErrOffBoard
	case !mines.fits(g.level) || mines.count() != g.level.Mines:
		return engine.ErrDamaged
	}
	numbers := mines.numbers(g.level)
	if numbers[g.level.Index(first)] > 0 {
		return engine.ErrDamaged
	}
	g.mines, g.numbers = slices.Clone(mines), numbers
	return g.Play(Move{Open, first})
}

// Play makes a move. A refused move changes nothing.
func (g *Game) Play(m Move) error {
	switch {
	case g.status != engine.Running:
		return engine.ErrOver
	case !g.level.Area().Contains(m.Cell):
		return ErrOffBoard
	case !g.Started():
		return ErrNotStarted
	}
	i := g.level.Index(m.Cell)
	open, flagged := g.open.has(i), g.flags.has(i)
	switch {
	case m.Action == Chord && open && !g.mines.has(i):
		return g.chord(m.Cell)
	case m.Action == Open && flagged:
		return ErrFlagged
	case m.Action == Open && !open:
		g.reveal([]Cell{m.Cell})
	case m.Action == Flag && !open && !flagged:
		g.flags.add(i)
	case m.Action == Unflag && flagged:
		g.flags.remove(i)
	default:
		return ErrNoEffect
	}
	return nil
}

// Resign loses a running game.
func (g *Game) Resign() {
	if g.status == engine.Running {
		g.status = engine.Lost
	}
}

func (g *Game) chord(number Cell) error {
	var hidden []Cell
	flags := 0
	for c := range g.level.Around(number).Cells() {
		switch i := g.level.Index(c); {
		case g.flags.has(i), g.open.has(i) && g.mines.has(i):
			flags++
		case !g.open.has(i):
			hidden = append(hidden, c)
		}
	}
	switch {
	case len(hidden) == 0:
		return ErrNoEffect
	case flags != g.around(number):
		return ErrFlagCount
	}
	g.reveal(hidden)
	return nil
}

// reveal opens the cells and cascades from each zero, through any wrong flag.
func (g *Game) reveal(cells []Cell) {
	var zeros []Cell
	open := func(c Cell) {
		if i := g.level.Index(c); !g.open.has(i) {
			g.open.add(i)
			g.flags.remove(i)
			if g.around(c) == 0 {
				zeros = append(zeros, c)
			}
		}
	}
	for _, c := range cells {
		open(c)
	}
	for len(zeros) > 0 {
		zero := zeros[len(zeros)-1]
		zeros = zeros[:len(zeros)-1]
		for c := range g.level.Around(zero).Cells() {
			open(c)
		}
	}
	g.settle()
}

// settle ends a game that is won or lost. It looks at the lives first: a chord may open a mine together with the
// last safe cell.
func (g *Game) settle() {
	switch {
	case g.Lives() == 0:
		g.status = engine.Lost
	case g.open.count()-g.exploded() == g.level.size()-g.level.Mines:
		g.status = engine.Won
	}
}

// around is how many mines are in the square around a cell, the cell included.
func (g *Game) around(c Cell) int { return int(g.numbers[g.level.Index(c)]) }

// Save returns the layout, and the open cells followed by the flags in the same
// form, and then a byte for the level's SpareLives if it has any. Both are empty
// before the first opening. It does not record a resignation.
func (g *Game) Save() (secret Layout, position []byte) {
	if !g.Started() {
		return nil, nil
	}
	position = slices.Concat(g.open, g.flags)
	if g.level.SpareLives > 0 {
		position = append(position, g.level.SpareLives)
	}
	return Layout(slices.Clone(g.mines)), position
}

// Restore rebuilds a saved game, or returns engine.ErrDamaged. A game that has
// started keeps the SpareLives that it was saved with, whatever l says.
func Restore(l Level, secret Layout, position []byte) (*Game, error) {
	g := New(l)
	if len(secret) == 0 && len(position) == 0 {
		return g, nil
	}
	g.level.SpareLives = 0
	if end := 2 * len(secret); len(position) == end+1 && position[end] > 0 {
		g.level.SpareLives, position = position[end], position[:end]
	}
	g.mines = cellSet(slices.Clone(secret))
	copy(g.open, position)
	copy(g.flags, position[len(position)/2:])
	if !g.mines.fits(l) || g.mines.count() != l.Mines || len(position) != 2*len(secret) ||
		!g.open.fits(l) || !g.flags.fits(l) || g.open.count() == 0 {
		return nil, engine.ErrDamaged
	}
	for i, b := range g.open {
		if b&g.flags[i] != 0 {
			return nil, engine.ErrDamaged
		}
	}
	g.numbers = g.mines.numbers(l)
	g.settle()
	return g, nil
}
