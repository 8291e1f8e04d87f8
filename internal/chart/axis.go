package chart

import (
	"fmt"
	"math"
	"strconv"
)

// axis is the scale of the wins: ticks a step apart, from low to high.
type axis struct {
	unit            Unit
	low, high, step int
}

// mostSteps leaves room for labels that a phone can show.
const mostSteps = 4

const minute, hour = 60, 3600

// roundSteps are the first steps to try. After the last, a step doubles.
var roundSteps = map[Unit][]int{
	Rows:    {1, 2, 5},
	Seconds: {1, 2, 5, 10, 15, 30, minute, 2 * minute, 5 * minute, 10 * minute, 15 * minute, 30 * minute, hour, 2 * hour, 3 * hour},
}

// newAxis has the smallest round step that takes in every win.
func newAxis(wins []sample, unit Unit) axis {
	least, most := wins[0].value, wins[0].value
	for _, win := range wins {
		least, most = min(least, win.value), max(most, win.value)
	}
	a, steps := axis{unit: unit}, roundSteps[unit]
	for i := 0; i == 0 || a.high-a.low > mostSteps*a.step; i++ {
		if a.step *= 2; i < len(steps) {
			a.step = steps[i]
		}
		a.low, a.high = int(math.Floor(least/float64(a.step)))*a.step, int(math.Ceil(most/float64(a.step)))*a.step
	}
	if a.low == a.high {
		a.low, a.high = max(a.low-a.step, 0), a.high+a.step
	}
	return a
}

// share is how far up the axis a value is, from 0 to 1.
func (a axis) share(value float64) float64 { return (value - float64(a.low)) / float64(a.high-a.low) }

func (a axis) label(tick int) string {
	switch {
	case a.unit == Rows:
		return strconv.Itoa(tick)
	case a.high < hour:
		return fmt.Sprintf("%d:%02d", tick/minute, tick%minute)
	}
	return fmt.Sprintf("%d:%02d:%02d", tick/hour, tick%hour/minute, tick%minute)
}
