package count

import "math"

// wide is a count of layouts, m × unit^e. A large board has far more layouts
// than a float64 can hold, and scaling them down would round rare ones to
// zero, which would pass for a proof. Unless it is zero, m is at least 1.
type wide struct {
	m float64
	e int
}

const (
	unitBits = 256
	unit     = 1 << unitBits
)

var one = wide{m: 1}

func (a wide) times(b wide) wide {
	p := wide{a.m * b.m, a.e + b.e}
	for p.m >= unit {
		p = wide{p.m / unit, p.e + 1}
	}
	return p
}

func (a wide) plus(b wide) wide {
	switch {
	case a.e == b.e:
		return wide{a.m + b.m, a.e}
	case b.m == 0:
		return a
	case a.m == 0:
		return b
	case a.e < b.e:
		a, b = b, a
	}
	if a.e == b.e+1 {
		a.m += b.m / unit
	}
	return a
}

func (a wide) log() float64 { return math.Log(a.m) + float64(a.e)*unitBits*math.Ln2 }

// share is a / (a + b). It is 0 or 1 only if a or b is zero.
func share(a, b wide) float64 {
	if a.m == 0 {
		return 0
	}
	if b.m == 0 {
		return 1
	}
	const margin = 0x1p-53
	return min(max(1/(1+math.Ldexp(b.m/a.m, (b.e-a.e)*unitBits)), margin), 1-margin)
}

// series has a weight for each number of mines from low upwards.
type series struct {
	low     int
	weights []wide
}

// times counts the layouts of two independent parts together.
func (s series) times(t series) series {
	p := series{s.low + t.low, make([]wide, len(s.weights)+len(t.weights)-1)}
	for i, w := range s.weights {
		addScaled(p.weights[i:], t.weights, w)
	}
	return p
}

// addScaled adds from × factor to the start of to.
func addScaled(to, from []wide, factor wide) {
	to = to[:len(from)]
	for i, w := range from {
		to[i] = to[i].plus(w.times(factor))
	}
}

// dot sums the products of a and the start of b.
func dot(a, b []wide) wide {
	var sum wide
	b = b[:len(a)]
	for i, w := range a {
		sum = sum.plus(w.times(b[i]))
	}
	return sum
}

// binomials lists the ways to choose top, top-1 and so on out of n.
func binomials(n, top, length int) []wide {
	list := make([]wide, length)
	ways := one
	for k := 0; k <= min(n, top); k++ {
		if top-k < length {
			list[top-k] = ways
		}
		ways = ways.times(wide{m: float64(n-k) / float64(k+1)})
		if ways.m < 1 && ways.e > 0 {
			ways = wide{ways.m * unit, ways.e - 1}
		}
	}
	return list
}
