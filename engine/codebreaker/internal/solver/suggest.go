package solver

import (
	"cmp"
	"math"
	"math/bits"
)

// effort is about how many pairs of rows one suggestion may score. It covers
// every row against every code of the classic game.
const effort = 1296 * 1296

// split rates a row by the groups into which its clue would sort the sample.
type split struct {
	row    Row
	groups int
	// wins says that the row is one of the sample.
	wins bool
	// uncertainty is the sum of n log n over the groups: the lower, the more the clue tells.
	uncertainty int64
}

// uncertainties has n log n in fixed point, so that sums do not depend on their order.
var uncertainties = func() (table [sampleSize + 1]int64) {
	for n := 1; n <= sampleSize; n++ {
		table[n] = int64(math.Round(float64(n) * math.Log2(float64(n)) * 1024))
	}
	return table
}()

// clueNumber numbers a clue by the code's pegs that are out of place and those
// with no match. A win is 0.
func clueNumber(wrong, unmatched int) int { return (wrong<<3 | unmatched) & 63 }

// sort counts the sample's codes by the number of the clue that a row would get.
func (c *Census) sort(row Row) (sizes [8 * 8]uint16) {
	for _, code := range c.Sample {
		sizes[clueNumber(bits.OnesCount64(filled(code.holes^row.holes)), code.tally.surplus(row.tally))]++
	}
	return sizes
}

// Expected is the mean number of codes that a row would leave. A win leaves none.
func (c *Census) Expected(row Row) float64 {
	sizes, squares := c.sort(row), 0
	for _, n := range sizes[1:] {
		squares += int(n) * int(n)
	}
	return float64(squares) * float64(c.Count) / float64(len(c.Sample)*len(c.Sample))
}

// Luck is the share of the codes against which a turn's row would have left more
// than it did, plus half of those against which it would have left as many.
func (c *Census) Luck(t Turn) float64 {
	sizes := c.sort(t.Guess)
	left := sizes
	left[0] = 0
	got, halves := left[clueNumber(c.shape.Pegs-t.Exact, c.shape.Pegs-t.Exact-t.Misplaced)], 0
	for clue, n := range sizes {
		halves += int(n) * (1 + cmp.Compare(left[clue], got))
	}
	return float64(halves) / float64(2*len(c.Sample))
}

func (c *Census) rate(row Row) split {
	sizes := c.sort(row)
	s := split{row: row, wins: sizes[0] > 0}
	for wrong := range c.shape.Pegs + 1 {
		for _, n := range sizes[wrong<<3:][:wrong+1] {
			s.groups += min(int(n), 1)
			s.uncertainty += uncertainties[n]
		}
	}
	return s
}

// manyCodes is the count from which a tie goes to the earlier row, which tends to
// have fewer colours. In the classic game uncertainty would open with 1234 rather than
// 1123, and that costs 0.04 rows a game.
const manyCodes = 100

// better prefers the most groups, which plays best when the codes are few. In a
// sample the rare groups come and go by chance, so there only uncertainty counts.
func (c *Census) better(a, b split) bool {
	switch whole := len(c.Sample) == c.Count; {
	case whole && a.groups != b.groups:
		return a.groups > b.groups
	case whole && a.wins != b.wins:
		return a.wins
	case whole && c.Count >= manyCodes:
		return false
	}
	return a.uncertainty < b.uncertainty
}

// Suggest picks a strong next row for a set that is not empty. With mustFit it
// is one of the codes.
func (c *Census) Suggest(mustFit bool) Row {
	best := c.rate(c.Sample[0])
	try := func(row Row) bool {
		s := c.rate(row)
		if !c.better(s, best) {
			return false
		}
		best = s
		return true
	}
	tries := effort / len(c.Sample)
	rows := int(math.Pow(float64(c.shape.Colours), float64(c.shape.Pegs)))
	// Rating costs something even with few codes, hence the second bound.
	everything := rows <= min(tries, 2*sampleSize)
	step := 1
	if !everything {
		step = 1 + 2*len(c.Sample)/tries
	}
	for i := 0; i < len(c.Sample); i += step {
		try(c.Sample[i])
	}
	switch {
	case mustFit || best.wins && best.groups == c.Count:
	case everything:
		for _, row := range everyRow(c.shape.Colours, 0, c.shape.Pegs) {
			try(row)
		}
	default:
		// A row that cannot be the code often splits better: change one peg at a time.
		for improved := true; improved && tries > 0; tries -= 2 * c.shape.Pegs * c.shape.Colours {
			improved = false
			for hole := range c.shape.Pegs {
				for colour := 1; colour <= c.shape.Colours; colour++ {
					improved = try(best.row.With(hole, colour)) || improved
				}
			}
		}
	}
	return best.row
}
