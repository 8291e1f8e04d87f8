package minesweeper_test

import (
	"math/rand/v2"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"pegmine/engine"
	ms "pegmine/engine/minesweeper"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 5)) }

func cellAt(l ms.Level, i int) ms.Cell { return ms.Cell{Column: i % l.Columns, Row: i / l.Columns} }

func middleOf(l ms.Level) ms.Cell { return ms.Cell{Column: l.Columns / 2, Row: l.Rows / 2} }

func isMine(layout ms.Layout, i int) bool { return layout[i/8]>>(i%8)&1 == 1 }

// viewOf reads a position drawn with faceSigns, or with 0 for an empty cell.
func viewOf(mines int, picture string) ms.View {
	rows := strings.Fields(strings.ReplaceAll(picture, "0", "."))
	v := ms.View{Level: ms.Level{Columns: len(rows[0]), Rows: len(rows), Mines: mines}}
	for _, sign := range strings.Join(rows, "") {
		v.Faces = append(v.Faces, ms.Face(strings.IndexRune(faceSigns, sign)))
	}
	return v
}

// uncovered shows the safe cells that open picks, with no cascade.
func uncovered(l ms.Level, layout ms.Layout, open func(ms.Cell) bool) ms.View {
	v := ms.View{Level: l, Faces: slices.Repeat([]ms.Face{ms.Hidden}, l.Columns*l.Rows)}
	for i := range v.Faces {
		if c := cellAt(l, i); !isMine(layout, i) && open(c) {
			v.Faces[i] = 0
			for n := range l.Around(c).Cells() {
				if isMine(layout, l.Index(n)) {
					v.Faces[i]++
				}
			}
		}
	}
	return v
}

// anyPosition scatters mines, numbers and flags, right or wrong, on a board
// small enough to try every layout. At least one safe cell is open and one hidden.
func anyPosition(rng *rand.Rand) ms.View {
	for {
		l := ms.Level{Columns: 1 + rng.IntN(7), Rows: 1 + rng.IntN(5)}
		size := l.Columns * l.Rows
		l.Mines = rng.IntN(size/2 + 1)
		layout := make(ms.Layout, (size+7)/8)
		for _, i := range rng.Perm(size)[:l.Mines] {
			layout[i/8] |= 1 << (i % 8)
		}
		open, flag := rng.Float64(), rng.Float64()*float64(rng.IntN(2))
		v := uncovered(l, layout, func(ms.Cell) bool { return rng.Float64() < open })
		for i, f := range v.Faces {
			if f == ms.Hidden && rng.Float64() < flag && (isMine(layout, i) || rng.IntN(6) == 0) {
				v.Faces[i] = ms.Flagged
			}
		}
		if hidden := len(coveredCells(v)); l.Mines < hidden && hidden < min(size, 21) {
			return v
		}
	}
}

// tangledPosition opens a lattice, so that one region spans the board both ways.
func tangledPosition(l ms.Level, seed int) (ms.View, ms.Layout) {
	layout := ms.Lay(l, ms.Cell{}, seeded(seed))
	return uncovered(l, layout, func(c ms.Cell) bool { return c.Column%2 == 0 && c.Row%2 == 0 }), layout
}

func cellsWhere(v ms.View, keep func(ms.Face) bool) []ms.Cell {
	return slices.DeleteFunc(slices.Collect(v.Level.Area().Cells()), func(c ms.Cell) bool { return !keep(v.At(c)) })
}

func numberCells(v ms.View) []ms.Cell { return cellsWhere(v, ms.Face.Number) }

func coveredCells(v ms.View) []ms.Cell {
	return cellsWhere(v, func(f ms.Face) bool { return !f.Number() })
}

// premises are the facts that a search may use.
type premises struct {
	numbers, mines []ms.Cell
	total          bool
}

// search calls found with each layout that fits the premises, until it returns
// false. Without the total it leaves out the cells that no given number touches.
// It shares nothing with the solvers.
func (p premises) search(v ms.View, found func(mine []bool) bool) {
	l := v.Level
	need, room := make([]int, len(p.numbers)), make([]int, len(p.numbers))
	touching := make([][]int, len(v.Faces))
	var cells []int
	for n, number := range p.numbers {
		need[n] = int(v.At(number))
		for c := range l.Around(number).Cells() {
			if i := l.Index(c); !v.Faces[i].Number() {
				room[n]++
				touching[i] = append(touching[i], n)
				cells = append(cells, i)
			}
		}
		if need[n] > room[n] {
			return
		}
	}
	if p.total {
		for _, c := range coveredCells(v) {
			cells = append(cells, l.Index(c))
		}
	}
	slices.Sort(cells)
	cells = slices.Compact(cells)
	mine, given := make([]bool, len(v.Faces)), make([]bool, len(v.Faces))
	for _, c := range p.mines {
		given[l.Index(c)] = true
	}
	var try func(cells []int, left int) bool
	try = func(cells []int, left int) bool {
		if p.total && (left < 0 || left > len(cells)) {
			return true
		}
		if len(cells) == 0 {
			return found(mine)
		}
		i, more := cells[0], true
		for k := 0; k <= 1 && more; k++ {
			mine[i] = k == 1
			fits := mine[i] || !given[i] && v.Faces[i] != ms.Exploded
			for _, n := range touching[i] {
				need[n], room[n] = need[n]-k, room[n]-1
				fits = fits && 0 <= need[n] && need[n] <= room[n]
			}
			more = !fits || try(cells[1:], left-k)
			for _, n := range touching[i] {
				need[n], room[n] = need[n]+k, room[n]+1
			}
		}
		return more
	}
	try(cells, l.Mines)
}

// prove reports whether the premises settle that a cell is, or is not, a mine.
func (p premises) prove(v ms.View, c ms.Cell, isMine bool) bool {
	proved := p.total || slices.ContainsFunc(p.numbers, v.Level.Around(c).Contains)
	p.search(v, func(mine []bool) bool {
		proved = proved && mine[v.Level.Index(c)] == isMine
		return proved
	})
	return proved
}

// bruteRisks has, for each set of cells, the share of the layouts with a mine in
// it. It is nil if no layout fits.
func bruteRisks(v ms.View, sets ...[]ms.Cell) []float64 {
	risks, layouts := make([]float64, len(sets)), 0.0
	premises{numbers: numberCells(v), total: true}.search(v, func(mine []bool) bool {
		layouts++
		for i, set := range sets {
			if slices.ContainsFunc(set, func(c ms.Cell) bool { return mine[v.Level.Index(c)] }) {
				risks[i]++
			}
		}
		return true
	})
	if layouts == 0 {
		return nil
	}
	for i := range risks {
		risks[i] /= layouts
	}
	return risks
}

func bruteChances(v ms.View) []float64 {
	return bruteRisks(v, slices.Collect(slices.Chunk(slices.Collect(v.Level.Area().Cells()), 1))...)
}

func lowestChance(v ms.View, chance []float64) float64 {
	lowest := 1.0
	for _, c := range coveredCells(v) {
		lowest = min(lowest, chance[v.Level.Index(c)])
	}
	return lowest
}

// record is a game and the moves that made it.
type record struct {
	*ms.Game
	t      rapid.TB
	layout ms.Layout
	moves  []ms.Move
}

func startRecord(t rapid.TB, l ms.Level, layout ms.Layout, first ms.Cell) *record {
	t.Helper()
	r := &record{ms.New(l), t, layout, []ms.Move{{Action: ms.Open, Cell: first}}}
	if err := r.Start(layout, first); err != nil {
		t.Fatal(l.ID, first, err)
	}
	return r
}

func classicRecord(t rapid.TB, l ms.Level, seed int) *record {
	return startRecord(t, l, ms.Lay(l, middleOf(l), seeded(seed)), middleOf(l))
}

func (r *record) running() bool { return r.Status() == engine.Running }

func (r *record) lastCell() ms.Cell { return r.moves[len(r.moves)-1].Cell }

func (r *record) play(action ms.Action, c ms.Cell) {
	m := ms.Move{Action: action, Cell: c}
	if err := r.Play(m); err != nil {
		r.t.Fatalf("%v: %v\n%s", m, err, pictureOf(r.View()))
	}
	r.moves = append(r.moves, m)
}

// open opens a cell, flagged or not.
func (r *record) open(c ms.Cell) {
	if r.View().At(c) == ms.Flagged {
		r.play(ms.Unflag, c)
	}
	r.play(ms.Open, c)
}

func (r *record) follow(h ms.Hint) {
	switch h.Kind {
	case ms.HintMine:
		r.play(ms.Flag, h.Cell)
	case ms.HintWrongFlag:
		r.play(ms.Unflag, h.Cell)
	case ms.HintSafe:
		r.play(ms.Open, h.Cell)
	default:
		r.open(h.Cell)
	}
}

// openProved opens every cell that the odds prove safe, and reports whether
// there was one.
func (r *record) openProved(v ms.View, odds ms.Odds) bool {
	before := len(r.moves)
	for i, f := range v.Faces {
		m := ms.Move{Action: ms.Open, Cell: cellAt(v.Level, i)}
		// A cascade may have got there first.
		if f == ms.Hidden && odds.Chance[i] == 0 && r.Play(m) == nil {
			r.moves = append(r.moves, m)
		}
	}
	return len(r.moves) > before
}

// luckyRecord wins by opening the safe cells in a random order, which makes
// positions far more tangled than careful play does.
func luckyRecord(t rapid.TB, l ms.Level, seed int) *record {
	r := classicRecord(t, l, seed)
	for _, i := range seeded(-1 - seed).Perm(l.Columns * l.Rows) {
		if m := (ms.Move{Action: ms.Open, Cell: cellAt(l, i)}); !isMine(r.layout, i) && r.Play(m) == nil {
			r.moves = append(r.moves, m)
		}
	}
	return r
}
