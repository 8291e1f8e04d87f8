// Package chart draws a player's results over time as a small PNG. The picture
// holds only digits, so the words of its key belong in the message.
package chart

import (
	"math"
	"slices"
	"time"
)

// MostResults is how many results a chart has room for.
const MostResults = 100

// The emoji that look like a chart's marks, for its key.
const (
	EmojiWin      = "🔵"
	EmojiAverage  = "🟡"
	EmojiLoss     = "🟥"
	EmojiOffScale = "🔼"
)

// Unit is what a win is measured in. Less is better.
type Unit int

// The units.
const (
	Rows Unit = iota
	Seconds
)

// Result is one finished game.
type Result struct {
	// At is dated in its own time zone.
	At  time.Time
	Won bool
	// Value is a win's rows or seconds.
	Value float64
}

// Chart is a picture, and the figures that describe it.
type Chart struct {
	PNG          []byte
	Wins, Losses int
	// OffScale counts the wins that took so long that they would flatten the
	// others. They are marked at the top, and are in no average.
	OffScale int
	// Window is how many wins the rolling average takes in, or 0 if there are too few for one.
	Window int
	// Earlier and Later are the averages of the first and of the last Window
	// wins, which are the two ends of the line.
	Earlier, Later float64
}

// Draw charts the latest MostResults of some results, which may be in any order.
// With none there is no picture.
func Draw(results []Result, unit Unit) Chart {
	if len(results) == 0 {
		return Chart{}
	}
	results = slices.Clone(results)
	slices.SortStableFunc(results, func(a, b Result) int { return a.At.Compare(b.At) })
	results = results[max(0, len(results)-MostResults):]

	s := newSeries(results, unit)
	c := Chart{PNG: s.draw(), Wins: len(s.wins) + len(s.offScale), Losses: len(s.losses), OffScale: len(s.offScale)}
	if len(s.average) > 0 {
		c.Window, c.Earlier, c.Later = s.window, s.average[0].value, s.average[len(s.average)-1].value
	}
	return c
}

// sample is a value at a game's place in the order of play.
type sample struct {
	game  int
	value float64
}

// series is the results sorted into what is drawn.
type series struct {
	results          []Result
	unit             Unit
	wins, average    []sample
	losses, offScale []int
	window           int
}

func newSeries(results []Result, unit Unit) series {
	s := series{results: results, unit: unit}
	limit := offScaleAbove(results)
	for i, r := range results {
		switch {
		case !r.Won:
			s.losses = append(s.losses, i)
		case unit == Seconds && r.Value > limit:
			s.offScale = append(s.offScale, i)
		default:
			s.wins = append(s.wins, sample{i, r.Value})
		}
	}
	// The window grows with the wins, and its first and last places never overlap.
	const widest, fewest = 10, 4
	if len(s.wins) < fewest {
		return s
	}
	s.window = min(max(len(s.wins)/3, 2), widest)
	for end := s.window; end <= len(s.wins); end++ {
		var sum float64
		for _, win := range s.wins[end-s.window : end] {
			sum += win.value
		}
		s.average = append(s.average, sample{s.wins[end-1].game, sum / float64(s.window)})
	}
	return s
}

// offScaleAbove is the longest time that is drawn to scale. A game that was left
// overnight is past it, and a beginner's slow start is not.
func offScaleAbove(results []Result) float64 {
	const times, atLeast = 3, 60
	var values []float64
	for _, r := range results {
		if r.Won {
			values = append(values, r.Value)
		}
	}
	if len(values) < 3 { // neither of two wins is the odd one out
		return math.Inf(1)
	}
	slices.Sort(values)
	upperQuartile := values[(len(values)-1)*3/4]
	return max(times*upperQuartile, atLeast)
}
