package logic

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// solvedBoard shows some of the safe cells of a random small board.
func solvedBoard(t *testing.T, rng *rand.Rand) (*Board, Odds) {
	t.Helper()
	const columns, rows, mines = 7, 6, 12
	b := New(columns, rows, mines)
	spots := slices.Collect(b.Spots())
	rng.Shuffle(len(spots), func(i, j int) { spots[i], spots[j] = spots[j], spots[i] })
	for _, s := range spots[mines:][:1+rng.IntN(20)] {
		b.Show(s, len(slices.DeleteFunc(slices.Clone(spots[:mines]), func(m Spot) bool { return !b.touches(s, m) })))
	}
	o, err := b.Solve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return b, o
}

func supposed(t *testing.T, b *Board, o Odds, supposing *Board) float64 {
	t.Helper()
	g := guesser{board: b, odds: o}
	_, chance, ok := g.solve(t.Context(), supposing)
	if !ok {
		t.Fatal("a small board could not be counted")
	}
	return chance
}

func TestTheChancesOfACellsNumbersAddUpToItsSafety(t *testing.T) {
	rng, dead := rand.New(rand.NewPCG(1, 1)), 0
	for range 60 {
		b, o := solvedBoard(t, rng)
		for s := range b.Spots() {
			if b.State(s) != Unknown {
				continue
			}
			sum, numbers := 0.0, 0
			for number := range 9 {
				shown := b.Clone()
				shown.Show(s, number)
				if chance := supposed(t, b, o, shown); chance > 0 {
					sum, numbers = sum+chance, numbers+1
				}
			}
			if b.dead(s) {
				dead++
			}
			if math.Abs(sum+o.Chance[s]-1) > Tie || b.dead(s) && numbers != 1 {
				t.Fatalf("%d numbers add up to %v beside a risk of %v; dead: %t", numbers, sum, o.Chance[s], b.dead(s))
			}
		}
	}
	if dead == 0 {
		t.Error("no cell was dead")
	}
}

func TestBothSidesOfATossAreEquallyLikely(t *testing.T) {
	rng, sizes := rand.New(rand.NewPCG(2, 2)), map[int]int{}
	for range 400 {
		b, o := solvedBoard(t, rng)
		for _, one := range b.tosses() {
			other := toss{[2][]Spot{one.sides[1], one.sides[0]}, one.walls}
			p, q := supposed(t, b, o, one.suppose(b)), supposed(t, b, o, other.suppose(b))
			if math.Abs(p-q) > Tie {
				t.Fatalf("%v has a chance of %v one way and %v the other", one, p, q)
			}
			if p > 0 {
				sizes[len(one.sides[0])]++
			}
		}
	}
	if sizes[1] == 0 || sizes[2] == 0 {
		t.Errorf("tosses by their size: %v", sizes)
	}
}
