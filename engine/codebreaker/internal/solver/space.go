package solver

import (
	"cmp"
	"slices"
)

// Space is every code of a shape, as a left part joined to a right part. The
// largest has 1,000 of one and 10,000 of the other.
//
// A clue says two separate things. Its exact count is the sum of those of the
// two parts. Its total depends only on the colours that the parts hold, and
// there are few such mixes: 220 and 715 at most.
type Space struct {
	shape       Shape
	left, right side
}

type side struct {
	parts []part
	mixes []tally
}

type part struct {
	Row
	// exacts has three bits for each turn: the part's exact pegs in it.
	exacts uint64
	// mix is the place of the part's tally in its side's mixes.
	mix int32
}

// NewSpace lays out the codes of a shape.
func NewSpace(s Shape) *Space {
	return &Space{s, newSide(s, 0, s.Pegs/2), newSide(s, s.Pegs/2, s.Pegs)}
}

func newSide(s Shape, from, to int) side {
	rows := everyRow(s.Colours, from, to)
	sd := side{parts: make([]part, len(rows))}
	places := map[tally]int32{}
	for i, row := range rows {
		mix, known := places[row.tally]
		if !known {
			mix = int32(len(sd.mixes))
			places[row.tally], sd.mixes = mix, append(sd.mixes, row.tally)
		}
		sd.parts[i] = part{Row: row, mix: mix}
	}
	slices.SortFunc(sd.parts, func(a, b part) int { return cmp.Or(cmp.Compare(a.mix, b.mix), cmp.Compare(a.holes, b.holes)) })
	return sd
}

// everyRow lists the ways to fill some holes, in counting order.
func everyRow(colours, from, to int) []Row {
	rows := []Row{{}}
	for hole := from; hole < to; hole++ {
		longer := make([]Row, 0, len(rows)*colours)
		for _, row := range rows {
			for colour := 1; colour <= colours; colour++ {
				longer = append(longer, row.With(hole, colour))
			}
		}
		rows = longer
	}
	return rows
}

// limit is the tally that no legal code has a surplus over.
func (s Shape) limit() tally { return tally(s.Repeats) * nibbleOnes }

// Set is the codes that fit the turns so far.
type Set struct {
	space *Space
	// right is kept in order of exacts, and then of mix.
	left, right []part
	// pairs has 1 for each left mix and right mix whose colours fit together.
	pairs []uint8
	// exacts has three bits for each turn's exact count, so 21 turns fit.
	exacts uint64
	turns  int
}

// All is every legal code.
func (sp *Space) All() *Set {
	s := &Set{
		space: sp, left: slices.Clone(sp.left.parts), right: slices.Clone(sp.right.parts),
		pairs: slices.Repeat([]uint8{1}, len(sp.left.mixes)*len(sp.right.mixes)),
	}
	s.keepPairs(sp.shape.limit(), 0)
	return s
}

// partners is the row of pairs for one left mix.
func (s *Set) partners(mix int32) []uint8 {
	n := len(s.space.right.mixes)
	return s.pairs[int(mix)*n:][:n]
}

// keepPairs keeps the mixes that have just so many pegs that a tally lacks.
func (s *Set) keepPairs(t tally, surplus int) {
	for l, left := range s.space.left.mixes {
		partners := s.partners(int32(l))
		for r, right := range s.space.right.mixes {
			if partners[r] != 0 && (left+right).surplus(t) != surplus {
				partners[r] = 0
			}
		}
	}
}

// Narrow keeps the codes that would have given a turn its clue.
func (s *Set) Narrow(t Turn) {
	s.keepPairs(t.Guess.tally, s.space.shape.Pegs-t.Exact-t.Misplaced)
	shift := 3 * s.turns
	s.exacts |= uint64(t.Exact) << shift
	s.turns++
	s.left, s.right = narrow(s.left, t, shift), narrow(s.right, t, shift)
}

// narrow records each part's exact pegs and drops the parts with too many. The
// newest turn has the highest bits, so grouping by it keeps the parts in order.
func narrow(parts []part, t Turn, shift int) []part {
	var starts [MaxPegs + 2]int
	for _, p := range parts {
		starts[p.exact(t.Guess)+1]++
	}
	for n := range MaxPegs + 1 {
		starts[n+1] += starts[n]
	}
	kept := make([]part, starts[t.Exact+1])
	for _, p := range parts {
		if n := p.exact(t.Guess); n <= t.Exact {
			p.exacts |= uint64(n) << shift
			kept[starts[n]] = p
			starts[n]++
		}
	}
	return kept
}
