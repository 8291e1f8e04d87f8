package pad

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pegmine/engine/minesweeper"
)

func whole(l minesweeper.Level, pad minesweeper.Area) bool {
	return l.Area().Contains(pad.First) && l.Area().Contains(pad.Last) &&
		pad.Last.Column-pad.First.Column == Columns-1 && pad.Last.Row-pad.First.Row == Rows-1
}

func TestThePadIsAlwaysWholeAndOnTheBoard(t *testing.T) {
	for p := range positions(t) {
		l := p.view.Level
		for _, pad := range []minesweeper.Area{p.pad, Follow(p.view, p.pad, p.last), NextEdge(p.view, p.pad)} {
			if !whole(l, pad) {
				t.Fatalf("the pad is %v in %v", pad, p)
			}
		}
		if pad := Around(l, p.last); !whole(l, pad) || !pad.Contains(p.last) {
			t.Fatalf("the pad around %v is %v on %v", p.last, pad, l)
		}
	}
}

// A view holds no mines, and this shows that not even its numbers are read.
func TestThePadGoesByTheOutlineAlone(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for p := range positions(t) {
		before := slices.Clone(p.view.Faces)
		other := minesweeper.View{Level: p.view.Level, Faces: slices.Clone(before)}
		other.Level.Mines = 1
		for i, face := range before {
			if face.Number() {
				other.Faces[i] = minesweeper.Face(rng.IntN(9))
			}
		}
		if Follow(p.view, p.pad, p.last) != Follow(other, p.pad, p.last) || NextEdge(p.view, p.pad) != NextEdge(other, p.pad) {
			t.Fatalf("other numbers move the pad in %v", p)
		}
		if !slices.Equal(p.view.Faces, before) {
			t.Fatal("the view was changed")
		}
	}
}

func TestEdgeVisitsTheWholeFrontierAndComesRound(t *testing.T) {
	for p := range positions(t) {
		// One press joins the tour, and from there it must close without a tail.
		round := []minesweeper.Area{NextEdge(p.view, p.pad)}
		for pad := NextEdge(p.view, round[0]); pad != round[0]; pad = NextEdge(p.view, pad) {
			if slices.Contains(round, pad) {
				t.Fatalf("%v comes twice in %v of %v", pad, round, p)
			}
			round = append(round, pad)
		}
		for _, c := range frontier(p.view) {
			if !slices.ContainsFunc(round, func(pad minesweeper.Area) bool { return pad.Contains(c) }) {
				t.Fatalf("%v is not in %v of %v", c, round, p)
			}
		}
		for _, pad := range round {
			if len(round) > 1 && !holdsHidden(p.view, pad) {
				t.Fatalf("the stop %v has nothing to do in %v", pad, p)
			}
		}
	}
}

func holdsHidden(v minesweeper.View, pad minesweeper.Area) bool {
	return slices.ContainsFunc(slices.Collect(pad.Cells()), func(c minesweeper.Cell) bool { return v.At(c) == minesweeper.Hidden })
}

func TestFollowFindsHiddenCellsAndThenRests(t *testing.T) {
	for p := range positions(t) {
		pad := Follow(p.view, p.pad, p.last)
		if slices.Contains(p.view.Faces, minesweeper.Hidden) && !holdsHidden(p.view, pad) {
			t.Fatalf("%v has nothing to do in %v", pad, p)
		}
		if p.view.Beside(p.last, minesweeper.Flagged) > 0 {
			continue // it may be waiting on a leftover, which it does only beside a flag
		}
		for c := range pad.Cells() {
			if again := Follow(p.view, pad, c); again != pad {
				t.Fatalf("the pad went on from %v to %v in %v", pad, again, p)
			}
		}
	}
}

// farEdge has a leftover mine at A1, and its edge in column N.
const farEdge = `
	#1..........1##
	11..........1##
	............2##
	............1##
	............2##
	............1##`

func TestFollow(t *testing.T) {
	for _, c := range []struct{ name, board, pad, last, want string }{
		{"stays on the edge", farEdge, "J1", "M2", "J1"},
		{"joins a typed move", farEdge, "K1", "M6", "K3"},
		{"passes over a nearer leftover", farEdge, "C1", "C1", "K1"},
		{"leaves a leftover to a player without flags", farEdge, "A1", "B2", "K1"},
		{"waits for a player with flags", `
			#1..........1##
			11..........1##
			.111........2##
			.1F1........1##
			.111........2##`, "A1", "C4", "A1"},
		{"crosses a wall of mines", `
			.......2F###
			.......3F###
			.......3F###
			.......3F###
			.......2F###`, "A1", "A1", "H1"},
		{"stays when all is flagged", `
			.......2FF
			.......3FF
			.......3FF
			.......3FF
			.......2FF`, "A2", "J1", "A2"},
	} {
		v := drawn(c.board)
		if got := Follow(v, At(v.Level, cell(t, c.pad)), cell(t, c.last)); got.First.String() != c.want {
			t.Errorf("%s: the pad starts at %v, want %s", c.name, got.First, c.want)
		}
	}
}

func TestEdgeComesToLeftoversLast(t *testing.T) {
	v := drawn(farEdge)
	pad := At(v.Level, cell(t, "B1"))
	for press, want := range []string{"N1", "N6", "A1", "N1"} {
		if pad = NextEdge(v, pad); !pad.Contains(cell(t, want)) {
			t.Fatalf("press %d leads to %v, want %s on it", press+1, pad, want)
		}
	}
}

func TestSplittingLeadsToEveryCellOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := minesweeper.Level{Columns: rapid.IntRange(5, 100).Draw(t, "columns"), Rows: rapid.IntRange(5, 100).Draw(t, "rows")}
		reached := map[minesweeper.Cell]bool{}
		var choose func(a minesweeper.Area, rows, steps int)
		choose = func(a minesweeper.Area, rows, steps int) {
			grid := Split(a, 5, rows)
			if len(grid) > rows || len(grid[0]) > 5 || steps > 3 || steps > 2 && l.Rows <= 48 {
				t.Fatalf("step %d is %v", steps, grid)
			}
			for _, part := range slices.Concat(grid...) {
				if !Fits(part) {
					choose(part, 4, steps+1)
					continue
				}
				for c := range part.Cells() {
					if reached[c] || !Over(l, part).Contains(c) {
						t.Fatalf("%v of %v is offered twice, or is not under its pad", c, part)
					}
					reached[c] = true
				}
			}
		}
		if choose(l.Area(), 3, 1); len(reached) != l.Columns*l.Rows {
			t.Fatalf("%d cells are reached", len(reached))
		}
	})
}
