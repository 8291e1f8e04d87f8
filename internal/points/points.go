// Package points says what a shared puzzle is worth. Its secret can be passed on,
// so nothing earns more than good play does. The core uses it as games end, and the
// store for the dailies of the first release.
package points

import (
	"time"

	"pegmine/engine"
)

// The points of a win at par, of the slowest win, and of a loss.
const (
	Most  = 10
	Least = 3
	Loss  = 1
)

// parRows is the solver's mean at each level, rounded up. It is fixed, so that a
// better solver changes nobody's points.
var parRows = map[string]int{
	"easy": 4, "medium": 5, "hard": 6, "extreme": 6,
	"master-easy": 5, "master-medium": 6, "master-hard": 7, "master-extreme": 8, "classic": 5,
}

// A minefield's par is parPace times its 3BV, and a step is par divided by stepsInPar.
const (
	parPace    = 2 * time.Second
	stepsInPar = 4
)

// Play is how a game went.
type Play struct {
	Kind        engine.Kind
	Level       string
	Won, GaveUp bool
	Rows        int
	// Time includes the stops.
	Time    time.Duration
	ThreeBV int
}

// Par is in rows for Code Breaker, and otherwise a time.
func (p Play) Par() (rows int, limit time.Duration) {
	if p.Kind == engine.CodeBreaker {
		return parRows[p.Level], 0
	}
	return 0, time.Duration(max(1, p.ThreeBV)) * parPace
}

// Points is what the game earns.
func (p Play) Points() int {
	switch {
	case p.Won:
		return max(Least, Most-max(0, p.stepsOver()))
	case p.GaveUp:
		return 0
	}
	return Loss
}

func (p Play) stepsOver() int {
	rows, limit := p.Par()
	if limit == 0 {
		return p.Rows - rows
	}
	step := limit / stepsInPar
	return int((p.Time - limit + step - 1) / step)
}
