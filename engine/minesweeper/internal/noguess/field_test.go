package noguess

import (
	"math/rand/v2"
	"testing"
)

// With two columns, no number tells the cells of a row apart, and an odd total
// leaves some row with just one mine.
func TestGivesUpWhenEveryLayoutNeedsAGuess(t *testing.T) {
	for _, mines := range []int{1, 11} {
		if NewField(2, 20, mines, 0, 0, rand.New(rand.NewPCG(1, 1))).Generate(t.Context()) {
			t.Errorf("laid %d mines", mines)
		}
	}
}

// One layout is nearly always enough, which makes a refusal after maxRepairs
// all but impossible. Narrow boards are the hardest: mines wall them off.
func TestDenseBoardsAreRepairedAtTheFirstTry(t *testing.T) {
	const boards = 40
	for _, size := range [][3]int{{5, 5, 6}, {30, 16, 130}, {100, 5, 135}, {5, 100, 135}} {
		f, repaired := NewField(size[0], size[1], size[2], 0, 0, rand.New(rand.NewPCG(2, 2))), 0
		for range boards {
			if f.draw(); f.repair(t.Context()) {
				repaired++
			}
		}
		if repaired < boards*3/4 {
			t.Errorf("%v: %d of %d layouts were repaired", size, repaired, boards)
		}
	}
}
