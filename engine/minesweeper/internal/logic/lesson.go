package logic

import (
	"context"
	"iter"
	"slices"
)

// Lesson is a conclusion and the numbers that prove it, given the mines that
// are marked on the board. It has no numbers if it takes the mine total.
type Lesson struct {
	Cell Spot
	// State is Safe or Mine.
	State   State
	Numbers []Spot
}

// finder is Board.alone or Board.paired.
type finder func(steps []step, number Spot) []step

// finders lists the kinds of step, simplest first.
func (b *Board) finders() []finder { return []finder{b.alone, b.paired} }

// conclusions yields each cell that a kind of step proves to be in a state.
func (b *Board) conclusions(find finder, state State) iter.Seq2[Spot, step] {
	return func(yield func(Spot, step) bool) {
		var steps []step
		for _, number := range b.edge() {
			steps = find(steps[:0], number)
			for _, s := range steps {
				for c := range b.within(s.centre, s.concludes(state)) {
					if !yield(c, s) {
						return
					}
				}
			}
		}
	}
}

// Explain gives the simplest proof for any of some cells known to be safe, and
// of equally simple ones that for the cell nearest to near.
func (b *Board) Explain(ctx context.Context, safe []Spot, near Spot) (Lesson, error) {
	for _, find := range b.finders() {
		best := nearest{board: b, to: near}
		for c, s := range b.conclusions(find, Safe) {
			if slices.Contains(safe, c) {
				best.offer(Lesson{c, Safe, s.numbers()})
			}
		}
		if best.Cell != 0 {
			return best.Lesson, nil
		}
	}
	return b.pattern(ctx, safe, near)
}

// NextLesson gives the next thing to do on the simplest way to a safe cell: the cell
// itself, or else a mine that its proof relies on and that is not marked yet.
// Mines that lead nowhere are passed over. safe lists the cells known to be
// safe, and must not be empty.
func (b *Board) NextLesson(ctx context.Context, safe []Spot, near Spot) (Lesson, error) {
	t := prover{Board: b.Clone(), why: map[Spot]step{}}
	for {
		best := nearest{board: b, to: near}
		t.offerSteps(t.alone, &best)
		if best.Cell == 0 && t.markMines(t.alone) {
			continue
		}
		if best.Cell == 0 {
			t.offerSteps(t.paired, &best)
		}
		if best.Cell != 0 {
			return best.Lesson, nil
		}
		if !t.markMines(t.paired) {
			break
		}
	}
	lesson, err := t.pattern(ctx, safe, near)
	for _, number := range lesson.Numbers {
		if mine := t.premise(step{spent: number}); mine != 0 {
			return t.first(mine, Mine, t.why[mine]), err
		}
	}
	return lesson, err
}

// prover marks the mines that the player has not, and remembers why.
type prover struct {
	*Board
	why map[Spot]step
}

// offerSteps offers the first lesson on the way to each safe cell. Those that
// need no new mine come before the rest.
func (t prover) offerSteps(find finder, best *nearest) {
	for c, s := range t.conclusions(find, Safe) {
		lesson := t.first(c, Safe, s)
		if lesson.State == Safe && best.State == Mine {
			best.Lesson = Lesson{}
		}
		if lesson.State == Safe || best.State != Safe {
			best.offer(lesson)
		}
	}
}

// markMines marks the mines that one round of steps proves, and reports whether
// there were any.
func (t prover) markMines(find finder) bool {
	var found []Spot
	for c, s := range t.conclusions(find, Mine) {
		if _, known := t.why[c]; !known {
			t.why[c] = s
			found = append(found, c)
		}
	}
	for _, c := range found {
		t.Mark(c, Mine)
	}
	return len(found) > 0
}

// first follows a step back to one that relies only on the player's own mines.
// It ends, because each premise was marked before the step that uses it.
func (t prover) first(c Spot, state State, s step) Lesson {
	for mine := t.premise(s); mine != 0; mine = t.premise(s) {
		c, state, s = mine, Mine, t.why[mine]
	}
	return Lesson{c, state, s.numbers()}
}

// premise is a mine of the prover's that a step relies on, or 0. Those that the
// full number touches do not count: the step holds just as well without them.
func (t prover) premise(s step) Spot {
	if s.spent == 0 {
		return 0
	}
	for _, d := range &t.neighbours {
		if _, ours := t.why[s.spent+d]; ours && !t.touches(s.spent+d, s.full) {
			return s.spent + d
		}
	}
	return 0
}

// nearest keeps the first of the nearest lessons offered to it.
type nearest struct {
	Lesson
	board *Board
	to    Spot
}

func (n *nearest) offer(l Lesson) {
	if n.Cell == 0 || n.board.Distance(l.Cell, n.to) < n.board.Distance(n.Cell, n.to) {
		n.Lesson = l
	}
}
