package solver

// Alone says what one turn leaves open, with no help from the others, among the
// codes that have the given pegs. If there is no such code it is all zero.
func (sp *Space) Alone(t Turn, given Row) Options {
	left, right := sp.left.reach(t, given), sp.right.reach(t, given)
	leftNeeds, rightNeeds := make([]uint8, len(left)), make([]uint8, len(right))
	limit, surplus := sp.shape.limit(), sp.shape.Pegs-t.Exact-t.Misplaced
	for l, leftMix := range sp.left.mixes {
		if left[l] == 0 {
			continue
		}
		for r, rightMix := range sp.right.mixes {
			if mix := leftMix + rightMix; right[r] != 0 && mix.surplus(t.Guess.tally) == surplus && mix.surplus(limit) == 0 {
				leftNeeds[l] |= right[r]
				rightNeeds[r] |= left[l]
			}
		}
	}
	var o Options
	sp.left.offer(&o, t, given, leftNeeds)
	sp.right.offer(&o, t, given, rightNeeds)
	return o
}

// agrees reports whether no hole has different pegs in the two rows.
func (r Row) agrees(other Row) bool {
	return filled(r.holes)&filled(other.holes)&filled(r.holes^other.holes) == 0
}

// reach has, for each mix, one bit for each number of exact pegs that a part with
// it would leave for the other side to have.
func (sd side) reach(t Turn, given Row) []uint8 {
	wanted := make([]uint8, len(sd.mixes))
	for _, p := range sd.parts {
		if n := p.exact(t.Guess); n <= t.Exact && p.agrees(given) {
			wanted[p.mix] |= 1 << (t.Exact - n)
		}
	}
	return wanted
}

// offer adds the parts whose exact pegs are what some part of the other side needs.
func (sd side) offer(o *Options, t Turn, given Row, needs []uint8) {
	for _, p := range sd.parts {
		if needs[p.mix]>>p.exact(t.Guess)&1 != 0 && p.agrees(given) {
			o.add(p.Row)
		}
	}
}
