package count

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// lattice is a tangle that can still be counted: each rule names a 2 × 3 block
// of a grid, and overlaps the rules on all four sides.
func lattice(rng *rand.Rand) Problem {
	const columns, rows = 15, 6
	p := Problem{Cells: columns * rows, Free: 40, Mines: 12}
	mines := make([]int, p.Cells)
	for _, c := range rng.Perm(p.Cells)[:27] {
		mines[c] = 1
		p.Mines++
	}
	for y := range rows - 1 {
		for x := 0; x < columns-2; x += 2 {
			var r Rule
			for i := range 6 {
				c := (y+i/3)*columns + x + i%3
				r.Cells, r.Mines = append(r.Cells, c), r.Mines+mines[c]
			}
			p.Rules = append(p.Rules, r)
		}
	}
	return p
}

func TestEstimatesAreNearTheExactChances(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var errorSum, cells float64
	for range 20 {
		p := lattice(rng)
		exact, err := Chances(t.Context(), p)
		if err != nil || !exact.Exact {
			t.Fatalf("exact is %v: %v", exact.Exact, err)
		}
		rough := Result{Chance: slices.Repeat([]float64{0.5}, p.Cells)}
		if err := estimate(t.Context(), p, &rough); err != nil {
			t.Fatal(err)
		}
		want := slices.Concat(exact.Chance, []float64{exact.Free})
		for c, got := range append(rough.Chance, rough.Free) {
			if !(got > 0 && got < 1) {
				t.Fatalf("an estimate of %v passes for a proof", got)
			}
			errorSum, cells = errorSum+math.Abs(got-want[c]), cells+1
		}
	}
	if mean := errorSum / cells; mean > 0.09 {
		t.Errorf("the mean error is %.3f", mean)
	}
}
