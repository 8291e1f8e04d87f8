package codebreaker

import (
	"errors"
	"math/rand/v2"
	"slices"
)

// Peg is a colour, counted from 1 in the palette's order, or Empty.
type Peg uint8

// Empty is a hole without a peg.
const Empty Peg = 0

// Row is one peg for each hole.
type Row []Peg

// Clue is the answer to a guess.
type Clue struct{ Exact, Misplaced int }

// Ways in which a row can break the rules.
var (
	ErrShape      = errors.New("the row does not fit the level's holes and colours")
	ErrEmptyRow   = errors.New("the row has no peg")
	ErrIncomplete = errors.New("the row must be full")
	ErrRepeats    = errors.New("the code repeats a colour too often")
)

// Blank reports whether the row has no peg.
func (r Row) Blank() bool {
	return !slices.ContainsFunc(r, func(p Peg) bool { return p != Empty })
}

// Score compares a guess with a code of the same length.
func Score(code, guess Row) Clue {
	var clue Clue
	var spare, wanted [maxColours + 1]int
	for i, peg := range guess {
		if peg == code[i] {
			clue.Exact++
			continue
		}
		spare[code[i]]++
		wanted[peg]++
	}
	// A peg of the code is matched once at most, and an empty hole never.
	for colour := 1; colour <= maxColours; colour++ {
		clue.Misplaced += min(spare[colour], wanted[colour])
	}
	return clue
}

func (l Level) fits(r Row) bool {
	return len(r) == l.Pegs && int(slices.Max(r)) <= l.Colours
}

func (l Level) checkCode(code Row) error {
	if !l.fits(code) {
		return ErrShape
	}
	var used [maxColours + 1]int
	for _, peg := range code {
		used[peg]++
	}
	switch {
	case used[Empty] > 0:
		return ErrIncomplete
	case slices.Max(used[:]) > l.Repeats:
		return ErrRepeats
	}
	return nil
}

// DrawCode picks a legal code. Redrawing the whole row keeps every code equally
// likely; in the tightest level, 7 different pegs of 7 colours, one draw in 163
// is legal.
func DrawCode(l Level, rng *rand.Rand) Row {
	code := make(Row, l.Pegs)
	for l.checkCode(code) != nil {
		for i := range code {
			code[i] = Peg(1 + rng.IntN(l.Colours))
		}
	}
	return code
}
