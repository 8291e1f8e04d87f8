package count

import (
	"math/bits"
	"slices"
)

// A region is counted one box at a time. Partial layouts that have given the
// same mines to every partly counted rule have the same future, so they merge
// into one state, and a long edge costs about its length.

// tally holds the mines given so far to each partly counted rule, 4 bits a slot.
type tally [2]uint64

const (
	slots        = 32
	slotsPerWord = 16
	// The sizes that count against Budget.
	wideBytes, stateBytes, edgeBytes = 16, 12, 12
)

// state is the part of a layer's weights, n long from at, that counts its
// partial layouts by their mines, from low upwards.
type state struct{ low, at, n int32 }

// edge puts mines in a box, and leads from a state of one layer to one of the next.
type edge struct{ from, to, mines int32 }

// layer is the count after a box.
type layer struct {
	box     *box
	edges   []edge
	states  []state
	weights []wide
}

func (l *layer) of(s state) []wide { return l.weights[s.at : s.at+s.n] }

// region is a counted region. Its series is empty if no layout fits.
type region struct {
	series
	layers []layer
}

// counter holds the budget and the scratch space that regions share.
type counter struct {
	bytes         int
	used          uint32
	index         map[tally]int32
	tallies, next []tally
	edges         []edge
	states        []state
}

// choose[n][k] is the ways to put k mines in n cells.
var choose = func() (table [maxRules + 1][]wide) {
	for n := range table {
		table[n] = binomials(n, n, n+1)
	}
	return table
}()

// count reports false if the region is too tangled.
func (c *counter) count(order []*box) (*region, bool) {
	layers := make([]layer, 1, len(order)+1)
	layers[0] = layer{states: []state{{n: 1}}, weights: []wide{one}}
	c.used, c.tallies = 0, append(c.tallies[:0], tally{})
	for _, b := range order {
		before := &layers[len(layers)-1]
		if !c.branch(before, b) {
			return nil, false
		}
		if len(c.states) == 0 {
			return &region{}, true
		}
		var size int32
		for i := range c.states {
			c.states[i].at = size
			size += c.states[i].n
		}
		if c.bytes += int(size) * wideBytes; c.bytes > Budget {
			return nil, false
		}
		l := layer{b, slices.Clone(c.edges), slices.Clone(c.states), make([]wide, size)}
		for _, e := range l.edges {
			from, to := before.states[e.from], l.states[e.to]
			addScaled(l.of(to)[from.low+e.mines-to.low:], before.of(from), choose[len(b.cells)][e.mines])
		}
		layers = append(layers, l)
	}
	last := layers[len(order)]
	return &region{series{int(last.states[0].low), last.weights}, layers}, true
}

// branch finds the edges and states that follow a layer.
func (c *counter) branch(before *layer, b *box) bool {
	var step, closing tally
	for _, r := range b.rules {
		if r.room == r.size {
			if r.slot = bits.TrailingZeros32(^c.used); r.slot == slots {
				return false
			}
			c.used |= 1 << r.slot
		}
		r.room -= len(b.cells)
		step[r.slot/slotsPerWord] |= 1 << (r.slot % slotsPerWord * 4)
	}
	for _, r := range b.rules {
		if r.room == 0 {
			c.used &^= 1 << r.slot
			closing[r.slot/slotsPerWord] |= 15 << (r.slot % slotsPerWord * 4)
		}
	}
	clear(c.index)
	c.next, c.edges, c.states = c.next[:0], c.edges[:0], c.states[:0]
	for i, t := range c.tallies {
		fewest, most := 0, len(b.cells)
		for _, r := range b.rules {
			need := r.mines - int(t[r.slot/slotsPerWord]>>(r.slot%slotsPerWord*4)&15)
			fewest, most = max(fewest, need-r.room), min(most, need)
		}
		from := before.states[i]
		for mines := fewest; mines <= most; mines++ {
			k := uint64(mines)
			after := tally{(t[0] + k*step[0]) &^ closing[0], (t[1] + k*step[1]) &^ closing[1]}
			to := c.reach(after, from.low+int32(mines), from.n)
			c.edges = append(c.edges, edge{int32(i), to, int32(mines)})
			c.bytes += edgeBytes
		}
		if c.bytes > Budget {
			return false
		}
	}
	c.tallies, c.next = c.next, c.tallies
	return true
}

// reach finds or makes the state of a tally, and widens it to hold n mine
// counts from low.
func (c *counter) reach(t tally, low, n int32) int32 {
	i, known := c.index[t]
	if !known {
		i = int32(len(c.states))
		c.index[t] = i
		c.next, c.states = append(c.next, t), append(c.states, state{low: low, n: n})
		c.bytes += stateBytes
	}
	s := &c.states[i]
	end := max(s.low+s.n, low+n)
	s.low = min(s.low, low)
	s.n = end - s.low
	return i
}

// share writes the chances of the region's cells. It walks back through the
// layers, carrying the ways to finish the board from each state.
func (r *region) share(outside []wide, chance []float64) {
	after, spare := slices.Clone(outside), []wide(nil)
	for i := len(r.layers) - 1; i > 0; i-- {
		l, before := &r.layers[i], &r.layers[i-1]
		size := len(l.box.cells)
		finish := spare[:0]
		finish = append(finish, make([]wide, len(before.weights))...)
		var byMines [maxRules + 1]wide
		for _, e := range l.edges {
			from, to := before.states[e.from], l.states[e.to]
			rest := after[to.at+from.low+e.mines-to.low:][:from.n]
			addScaled(finish[from.at:], rest, choose[size][e.mines])
			byMines[e.mines] = byMines[e.mines].plus(dot(before.of(from), rest))
		}
		var mined, empty wide
		for mines, ways := range choose[size] {
			w := byMines[mines].times(ways)
			mined = mined.plus(w.times(wide{m: float64(mines)}))
			empty = empty.plus(w.times(wide{m: float64(size - mines)}))
		}
		p := share(mined, empty)
		for _, c := range l.box.cells {
			chance[c] = p
		}
		after, spare = finish, after
	}
}
