package logic

import "slices"

// A toss is two sets of cells, of which one holds mines and the other none, with
// no number to say which. That happens when its walls are all mines: the cells
// that touch more of one set than of the other. Of two layouts that differ only
// in a toss no play wins both, so that part of a cell's risk is paid in any case.
type toss struct {
	sides [2][]Spot
	// walls holds only those that are undecided.
	walls []Spot
}

// maxWalls is the most undecided walls of a toss. With more it is too unlikely
// to matter.
const maxWalls = 2

// tosses lists the pairs of cells side by side and the squares of four that
// could come to a toss, each with the chain of pairs that hangs on it.
func (b *Board) tosses() []toss {
	var tosses []toss
	for s := range b.Spots() {
		// Looking only beside what is decided keeps a large board cheap.
		if b.State(s) != Unknown || b.around(s, Unknown) == len(b.neighbours) {
			continue
		}
		right, below := s+1, s+Spot(b.stride)
		for _, sides := range [][2][]Spot{{{s}, {right}}, {{s}, {below}}, {{s, below + 1}, {right, below}}} {
			if t, ok := b.grow(sides); ok && !slices.ContainsFunc(tosses, t.same) {
				tosses = append(tosses, t)
			}
		}
	}
	return tosses
}

func (t toss) has(s Spot) bool {
	return slices.Contains(t.sides[0], s) || slices.Contains(t.sides[1], s)
}

func (t toss) cells() []Spot { return slices.Concat(t.sides[0], t.sides[1]) }

func (t toss) same(other toss) bool {
	return len(t.sides[0]) == len(other.sides[0]) && !slices.ContainsFunc(t.cells(), func(s Spot) bool { return !other.has(s) })
}

// grow finds the walls of two sides. A number that would tell them apart can be
// silenced if it has just one other undecided cell, by adding that to a side.
func (b *Board) grow(sides [2][]Spot) (toss, bool) {
	t := toss{sides: sides}
	cells := t.cells()
	if slices.ContainsFunc(cells, func(s Spot) bool { return b.State(s) != Unknown }) {
		return t, false
	}
	for _, s := range cells {
		for _, d := range &b.neighbours {
			n := s + d
			state, lean := b.State(n), b.lean(t, n)
			switch {
			case lean == 0, state == Mine, state == outside, t.has(n), slices.Contains(t.walls, n):
			case state == Unknown:
				t.walls = append(t.walls, n)
			default:
				others := slices.DeleteFunc(slices.Collect(b.within(n, b.cells[n].unknown)), t.has)
				if len(others) != 1 {
					return t, false
				}
				short := min(max(lean, 0), 1)
				sides[short] = append(sides[short], others[0])
				return b.grow(sides)
			}
		}
	}
	return t, len(t.walls) <= maxWalls && len(sides[0]) == len(sides[1])
}

// lean is how many more cells a cell touches of the first side than of the second.
func (b *Board) lean(t toss, s Spot) int {
	lean := 0
	for side, cells := range t.sides {
		for _, c := range cells {
			if b.touches(s, c) {
				lean += 1 - 2*side
			}
		}
	}
	return lean
}

// suppose is the board with the toss come about, and mines on its first side.
func (t toss) suppose(b *Board) *Board {
	b = b.Clone()
	for _, s := range slices.Concat(t.sides[0], t.walls) {
		b.Mark(s, Mine)
	}
	for _, s := range t.sides[1] {
		b.Mark(s, Safe)
	}
	return b
}
