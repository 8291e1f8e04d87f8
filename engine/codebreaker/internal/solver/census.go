package solver

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Options has, for each hole, one bit for each colour that it could hold.
type Options [MaxPegs]uint16

// Has reports whether a hole could hold a colour.
func (o *Options) Has(hole, colour int) bool { return o[hole]>>colour&1 != 0 }

func (o *Options) add(r Row) {
	for hole := range o {
		// Bit 0 would stand for an empty hole.
		o[hole] |= 1 << r.Peg(hole) &^ 1
	}
}

// Census describes a set of codes.
type Census struct {
	Count   int
	Options Options
	// Sample is all the codes, or sampleSize spread evenly over them.
	Sample []Row
	shape  Shape
}

// sampleSize covers the 1,296 codes of the classic game.
const sampleSize = 1500

// group is the right parts that have the same colours and the same exact counts,
// and so suit the same left parts.
type group struct {
	exacts uint64
	mix    int32
	// from and size place the parts in Set.right.
	from, size int32
	// used is 1 once some left part suits the group.
	used uint8
}

func (s *Set) groups() []group {
	var groups []group
	for i, p := range s.right {
		if i == 0 || p.exacts != s.right[i-1].exacts || p.mix != s.right[i-1].mix {
			groups = append(groups, group{exacts: p.exacts, mix: p.mix, from: int32(i)})
		}
		groups[len(groups)-1].size++
	}
	return groups
}

// matching is the groups that make up a left part's exact counts. Two parts have
// at most 7 exact pegs, so no turn's sum carries into the next.
func (s *Set) matching(groups []group, left part) []group {
	first := func(exacts uint64) int {
		i, _ := slices.BinarySearchFunc(groups, exacts, func(g group, e uint64) int { return cmp.Compare(g.exacts, e) })
		return i
	}
	if left.exacts > s.exacts {
		return nil
	}
	return groups[first(s.exacts-left.exacts):first(s.exacts-left.exacts+1)]
}

// Census counts the codes. The same turns always give the same sample.
func (s *Set) Census() Census {
	c := Census{shape: s.space.shape}
	groups := s.groups()
	counts := make([]int, len(s.left))
	for l, left := range s.left {
		partners, matching := s.partners(left.mix), s.matching(groups, left)
		for i := range matching {
			g := &matching[i]
			counts[l] += int(partners[g.mix]) * int(g.size)
			g.used |= partners[g.mix]
		}
		if counts[l] > 0 {
			c.Count += counts[l]
			c.Options.add(left.Row)
		}
	}
	for _, g := range groups {
		if g.used == 0 {
			continue
		}
		for _, right := range s.right[g.from:][:g.size] {
			c.Options.add(right.Row)
		}
	}
	c.Sample = s.sample(groups, counts, c.Count)
	return c
}

// sample cuts the codes, in their order, into equal stretches and picks one of each.
func (s *Set) sample(groups []group, counts []int, total int) []Row {
	rng := rand.New(rand.NewPCG(uint64(total), s.exacts))
	sample := make([]Row, min(total, sampleSize))
	edge := func(i int) int { return int(int64(i) * int64(total) / int64(len(sample))) }
	// The codes of the left part l are numbered from first on.
	l, first := 0, 0
	for i := range sample {
		pick := edge(i) + rng.IntN(edge(i+1)-edge(i))
		for ; pick >= first+counts[l]; l++ {
			first += counts[l]
		}
		sample[i] = s.code(groups, s.left[l], pick-first)
	}
	return sample
}

// code is the nth code that has a left part.
func (s *Set) code(groups []group, left part, n int) Row {
	partners := s.partners(left.mix)
	for groups = s.matching(groups, left); ; groups = groups[1:] {
		size := int(partners[groups[0].mix]) * int(groups[0].size)
		if n < size {
			return left.join(s.right[int(groups[0].from)+n].Row)
		}
		n -= size
	}
}
