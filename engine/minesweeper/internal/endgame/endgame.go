// Package endgame finds the guess that wins most often, by trying every way to
// play against every layout that is left.
package endgame

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// Set has a bit for each of up to MaxCells undecided cells.
type Set uint64

// MaxCells is the most cells of a Position.
const MaxCells = 64

func (s Set) count() int { return bits.OnesCount64(uint64(s)) }

// Rule says how many mines some cells hold.
type Rule struct {
	Cells Set
	Mines int
}

// Position is the undecided part of a board.
type Position struct {
	// Neighbours has an entry for each cell.
	Neighbours []Set
	// Rules has the numbers, and the mine total as a rule on every cell.
	Rules []Rule
}

// mine stands for a mine among the numbers 0 to 8.
const mine = 9

// layout is a place in search.shows.
type layout int32

// known is what a search has found of a set of layouts: how many can be won,
// or a limit on that.
type known struct {
	wins  int
	exact bool
}

type search struct {
	// shows has, for each cell, what it holds in each layout.
	shows [][]uint8
	// keys are random, and a set of layouts is known by the sum of its keys.
	keys []uint64
	seen map[uint64]known
	// steps is the work that may still be done. Below zero, results are void.
	steps int
}

// Best lists the cells whose opening wins the most layouts with best play. It
// gives none if no cell could tell anything, or if finding out would take more
// than so many steps. No cell may be safe in every layout.
func Best(p Position, steps int) []int {
	s := search{shows: make([][]uint8, len(p.Neighbours)), seen: map[uint64]known{}, steps: steps}
	s.list(p, 0, 0)
	rng, all := rand.NewPCG(1, 1), make([]layout, len(s.shows[0]))
	for i := range all {
		all[i], s.keys = layout(i), append(s.keys, rng.Uint64())
	}
	cells := make([]option, len(s.shows))
	for c := range cells {
		cells[c].cell = c
	}
	var best []int
	most, options := 1, s.options(all, cells)
	for _, o := range options {
		switch wins := s.open(all, o, options, most-1); {
		case wins > most:
			best, most = []int{o.cell}, wins
		case wins == most:
			best = append(best, o.cell)
		}
	}
	if s.steps < 0 {
		return nil
	}
	return best
}

// list adds the layouts that have just these mines in the cells before next.
func (s *search) list(p Position, next int, mines Set) {
	s.steps -= len(p.Rules)
	for _, r := range p.Rules {
		if need := r.Mines - (r.Cells & mines).count(); need < 0 || need > (r.Cells>>next).count() || s.steps < 0 {
			return
		}
	}
	if next < len(p.Neighbours) {
		s.list(p, next+1, mines)
		s.list(p, next+1, mines|1<<next)
		return
	}
	for c, around := range p.Neighbours {
		shown := uint8((around & mines).count())
		if mines>>c&1 != 0 {
			shown = mine
		}
		s.shows[c] = append(s.shows[c], shown)
	}
}

// option is a cell, and the number of layouts in which it is safe.
type option struct{ cell, safe int }

// options keeps the cells that could show two different numbers, safest first.
// Any other tells nothing, so it can wait until it is known to be safe.
func (s *search) options(layouts []layout, from []option) []option {
	s.steps -= len(from) * (len(layouts) + 4)
	options := make([]option, 0, len(from))
	for _, o := range from {
		shows, numbers, safe := s.shows[o.cell], Set(0), len(layouts)
		for _, l := range layouts {
			numbers |= 1 << (shows[l] & 15)
			if shows[l] == mine {
				safe--
			}
		}
		if (numbers &^ (1 << mine)).count() > 1 {
			options = append(options, option{o.cell, safe})
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.safe, a.safe) })
	return options
}

// play is how many of the layouts can be won. A result of floor or less is only
// an upper limit, since the caller has no use for it.
func (s *search) play(layouts []layout, cells []option, floor int) int {
	if len(layouts) <= max(floor, 1) || s.steps < 0 {
		return len(layouts)
	}
	var key uint64
	for _, l := range layouts {
		key += s.keys[l]
	}
	if k, ok := s.seen[key]; ok && (k.exact || k.wins <= floor) {
		return k.wins
	}
	most, options := 1, s.options(layouts, cells)
	for _, o := range options {
		most = max(most, s.open(layouts, o, options, max(most, floor)))
		// Opening a safe cell costs nothing, so no other move can be better.
		if o.safe == len(layouts) {
			break
		}
	}
	s.seen[key] = known{most, most > floor}
	return most
}

// open is play with its first move given.
func (s *search) open(layouts []layout, o option, cells []option, floor int) int {
	if o.safe <= floor {
		return o.safe
	}
	s.steps -= 2*len(layouts) + 32
	var groups [mine + 1][]layout
	var sizes [mine + 1]int
	shows, room := s.shows[o.cell], make([]layout, len(layouts))
	for _, l := range layouts {
		sizes[shows[l]]++
	}
	for number, n := range sizes {
		groups[number], room = room[:0:n], room[n:]
	}
	for _, l := range layouts {
		groups[shows[l]] = append(groups[shows[l]], l)
	}
	// Every layout counts as won until its group has been played.
	wins := o.safe
	for _, group := range groups[:mine] {
		others := wins - len(group)
		if wins = others + s.play(group, cells, floor-others); wins <= floor {
			break
		}
	}
	return wins
}
