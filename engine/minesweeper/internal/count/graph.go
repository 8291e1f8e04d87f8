package count

import (
	"math"
	"slices"
)

// maxRules is the most rules that name one cell, and the most cells of a rule.
const maxRules = 8

// box is a set of cells named by the same rules, and so interchangeable.
type box struct {
	cells        []int
	rules        []*rule
	seen, placed bool
}

// rule is a Rule over boxes.
type rule struct {
	mines int
	boxes []*box
	// unplaced counts the boxes not yet put in order.
	unplaced int
	// room counts the cells not yet counted, of size in all.
	room, size int
	// slot is the rule's place in a tally while it is partly counted.
	slot int
}

type graph struct{ boxes []box }

func newGraph(p Problem) graph {
	type naming struct {
		rules [maxRules]int32
		n     int32
	}
	named := make([]naming, p.Cells)
	links := 0
	for r, given := range p.Rules {
		links += len(given.Cells)
		for _, c := range given.Cells {
			named[c].rules[named[c].n] = int32(r)
			named[c].n++
		}
	}
	// The small slices are cut from shared arrays that never have to grow.
	var (
		rules    = make([]rule, len(p.Rules))
		boxes    = make([]box, 0, p.Cells)
		cells    = make([]int, 0, p.Cells)
		ruleRefs = make([]*rule, 0, links)
		boxRefs  = make([]*box, links)
	)
	for r, given := range p.Rules {
		n := len(given.Cells)
		rules[r] = rule{mines: given.Mines, boxes: boxRefs[:0:n], room: n, size: n}
		boxRefs = boxRefs[n:]
	}
	for c := range named {
		name := named[c]
		if name.n == 0 {
			continue
		}
		firstCell, firstRule := len(cells), len(ruleRefs)
		for _, twin := range p.Rules[name.rules[0]].Cells {
			if named[twin] == name {
				named[twin].n = 0
				cells = append(cells, twin)
			}
		}
		for _, r := range name.rules[:name.n] {
			ruleRefs = append(ruleRefs, &rules[r])
		}
		boxes = append(boxes, box{cells: cells[firstCell:], rules: ruleRefs[firstRule:]})
		b := &boxes[len(boxes)-1]
		for _, r := range b.rules {
			r.boxes = append(r.boxes, b)
			r.unplaced++
		}
	}
	return graph{boxes}
}

// regions splits the boxes into sets that share no rule, each in the order in
// which to count it.
func (g graph) regions() [][]*box {
	var regions [][]*box
	all := make([]*box, 0, len(g.boxes))
	for i := range g.boxes {
		if g.boxes[i].seen {
			continue
		}
		g.boxes[i].seen = true
		start := len(all)
		all = append(all, &g.boxes[i])
		for next := start; next < len(all); next++ {
			for _, r := range all[next].rules {
				for _, b := range r.boxes {
					if !b.seen {
						b.seen = true
						all = append(all, b)
					}
				}
			}
		}
		arrange(all[start:])
		regions = append(regions, all[start:])
	}
	return regions
}

// arrange orders a region so that few rules are partly counted at any time:
// the tables grow exponentially with that number. It starts from the last box
// that the search reached, which is at a far end.
func arrange(region []*box) {
	var open []*rule
	next := region[len(region)-1]
	for i := range region {
		region[i], next.placed = next, true
		for _, r := range next.rules {
			if r.unplaced == len(r.boxes) {
				open = append(open, r)
			}
			r.unplaced--
		}
		open = slices.DeleteFunc(open, func(r *rule) bool { return r.unplaced == 0 })
		best := math.MaxInt
		// With more open rules than a tally holds, the order no longer matters.
		for _, r := range open[:min(len(open), slots)] {
			for _, b := range r.boxes {
				if b.placed {
					continue
				}
				if cost := b.cost(); cost < best {
					next, best = b, cost
				}
			}
		}
	}
}

// cost is high for a box that opens rules, and low for one that brings rules
// near to closing.
func (b *box) cost() int {
	const whole = 840 // divisible by any number of boxes in a rule
	cost := 0
	for _, r := range b.rules {
		if r.unplaced == len(r.boxes) {
			cost += whole
		}
		cost -= whole / r.unplaced
	}
	return cost
}
