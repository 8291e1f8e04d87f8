package minesweeper_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pegmine/engine"
	ms "pegmine/engine/minesweeper"
)

func advise(t testing.TB, v ms.View, near ms.Cell) ms.Hint {
	h, err := ms.Advise(t.Context(), v, near)
	if err != nil {
		t.Fatalf("%v\n%s", err, pictureOf(v))
	}
	return h
}

// widePattern has a safe cell that no two numbers prove.
const widePattern = `
	2##
	##2
	###
	##2`

func TestHints(t *testing.T) {
	kinds := []string{ms.HintSafe: "safe", ms.HintMine: "mine", ms.HintWrongFlag: "wrong flag", ms.HintGuess: "guess"}
	reasons := []string{"", ms.OneNumber: "one", ms.TwoNumbers: "two", ms.Pattern: "pattern", ms.MineCount: "count"}
	for _, c := range []struct {
		name          string
		mines         int
		picture, near string
		want          string
	}{
		{"the mine that a proof needs comes first", 2, "1#1###", "F1", "mine B1 one [A1]"},
		{"then the safe cell", 2, "1F1###", "A1", "safe D1 one [C1]"},
		{"a mine that leads nowhere is passed over", 3, "1####1#1", "A1", "mine G1 one [H1]"},
		{"the nearer of two, left", 3, "1F1###1F1", "A1", "safe D1 one [C1]"},
		{"the nearer of two, right", 3, "1F1###1F1", "Z99", "safe F1 one [G1]"},
		{"1-1 from a wall", 3, "#### #### 11##", "C1", "safe C2 two [A3 B3]"},
		{"three numbers", 5, widePattern, "A1", "safe C1 pattern [A1 C2 C4]"},
		{"the total", 1, "#1###", "E1", "safe E1 count []"},
		{"a wrong flag beats a nearer safe cell", 3, "1F1##F1F1", "A1", "wrong flag F1 one [G1]"},
		{"an unproved flag proves nothing", 2, "F1#####", "C1", "guess D1  [] 0.25"},
		{"an unproved flag is not called wrong", 1, "F1#", "A1", "guess C1  [] 0.50"},
		{"every best cell is flagged", 1, "F1F", "A1", "guess A1  [] 0.50"},
	} {
		h := advise(t, viewOf(c.mines, c.picture), cellNamed(t, c.near))
		got := fmt.Sprintf("%s %v %s %v", kinds[h.Kind], h.Cell, reasons[h.Reason], h.Numbers)
		if h.Kind == ms.HintGuess {
			got += fmt.Sprintf(" %.2f", h.Chance)
		}
		if got != c.want {
			t.Errorf("%s: %s, want %s", c.name, got, c.want)
		}
	}
}

func TestNoHintUnlessInPlay(t *testing.T) {
	for picture, want := range map[string]error{
		"### ###": ms.ErrNotStarted,
		"1F1 111": engine.ErrOver,
		"1X# ###": engine.ErrOver,
		"1*# ###": engine.ErrOver,
		"2## ###": engine.ErrDamaged,
	} {
		if _, err := ms.Advise(t.Context(), viewOf(1, picture), ms.Cell{}); !errors.Is(err, want) {
			t.Errorf("%s: %v, want %v", picture, err, want)
		}
	}
}

// hintFault says what is untrue of a hint, given the position's true chances.
func hintFault(v ms.View, chance []float64, h ms.Hint) string {
	l := v.Level
	var right, wrong []ms.Cell
	for _, c := range cellsWhere(v, func(f ms.Face) bool { return f == ms.Flagged }) {
		switch chance[l.Index(c)] {
		case 0:
			wrong = append(wrong, c)
		case 1:
			right = append(right, c)
		}
	}
	lowest, p := lowestChance(v, chance), chance[l.Index(h.Cell)]
	switch {
	case h.Estimate:
		return "an estimate"
	case (h.Kind == ms.HintWrongFlag) != (len(wrong) > 0):
		return fmt.Sprint("the provably wrong flags are ", wrong)
	case (h.Kind == ms.HintGuess) != (lowest > 0):
		return fmt.Sprint("the lowest chance is ", lowest)
	case h.Kind == ms.HintGuess:
		if !sameChance(h.Chance, p) || p == 1 || v.At(h.Cell).Number() || h.Reason != 0 || h.Numbers != nil {
			return "not a guess with its true chance"
		}
		return ""
	case v.At(h.Cell).Number() || (v.At(h.Cell) == ms.Flagged) != (h.Kind == ms.HintWrongFlag):
		return "the move cannot be made"
	case h.Kind == ms.HintMine && p != 1, h.Kind != ms.HintMine && p != 0:
		return fmt.Sprint("the cell's chance is ", p)
	}
	return reasonFault(v, right, h)
}

// reasonFault checks that the numbers named, and the flags that are provably
// right, prove a hint, and that none of the numbers can be spared.
func reasonFault(v ms.View, flags []ms.Cell, h ms.Hint) string {
	proves := func(numbers []ms.Cell) bool {
		return premises{numbers: numbers, mines: flags}.prove(v, h.Cell, h.Kind == ms.HintMine)
	}
	inOrder := slices.IsSortedFunc(h.Numbers, func(a, b ms.Cell) int { return v.Level.Index(a) - v.Level.Index(b) })
	switch {
	case h.Reason != []ms.Reason{ms.MineCount, ms.OneNumber, ms.TwoNumbers, ms.Pattern}[min(len(h.Numbers), 3)]:
		return "the reason does not match the numbers"
	case !inOrder || slices.ContainsFunc(h.Numbers, func(c ms.Cell) bool { return !v.At(c).Number() }):
		return "not numbers in reading order"
	case h.Reason == ms.MineCount:
		// Trying every layout of a large board would take too long.
		if len(v.Faces) <= 81 && proves(numberCells(v)) {
			return "the total is not needed"
		}
		return ""
	case !proves(h.Numbers):
		return "the numbers do not prove it"
	case h.Reason == ms.OneNumber && h.Kind == ms.HintSafe && v.Beside(h.Numbers[0], ms.Flagged) != int(v.At(h.Numbers[0])):
		return "the number does not have its flags"
	case h.Reason == ms.OneNumber && h.Kind == ms.HintMine &&
		v.Beside(h.Numbers[0], ms.Flagged)+v.Beside(h.Numbers[0], ms.Hidden) != int(v.At(h.Numbers[0])):
		return "the number has cells to spare"
	}
	for i, n := range h.Numbers {
		if proves(slices.Concat(h.Numbers[:i], h.Numbers[i+1:])) {
			return fmt.Sprint(n, " is not needed")
		}
	}
	return ""
}

func TestHintsAreTrueByBruteForce(t *testing.T) {
	type sort struct {
		ms.HintKind
		ms.Reason
	}
	rng, seen := seeded(6), map[sort]int{}
	for range 6000 {
		v := anyPosition(rng)
		h := advise(t, v, cellAt(v.Level, rng.IntN(len(v.Faces))))
		if fault := hintFault(v, bruteChances(v), h); fault != "" {
			t.Fatalf("%+v: %s\n%s", h, fault, pictureOf(v))
		}
		seen[sort{h.Kind, h.Reason}]++
	}
	// A safe cell and a wrong flag for four reasons, a mine for two, and a guess.
	if len(seen) != 11 {
		t.Errorf("the hints were of these sorts: %v", seen)
	}
}

// A careless player plants random flags between hints.
func TestHintsAreTrueInPlay(t *testing.T) {
	for id, games := range map[string]int{"beginner": 20, "9x9x22": 60, "hard": 5, "30x16x99": 6} {
		for seed := range games {
			r, rng := classicRecord(t, boardOf(t, id), seed), seeded(seed+1000)
			for r.running() {
				if c := cellAt(r.Level(), rng.IntN(r.Level().Columns*r.Level().Rows)); rng.IntN(8) == 0 && r.View().At(c) == ms.Hidden {
					r.play(ms.Flag, c)
				}
				v := r.View()
				h := advise(t, v, r.lastCell())
				if fault := hintFault(v, chances(t, v).Chance, h); fault != "" {
					t.Fatalf("%+v: %s\n%s", h, fault, pictureOf(v))
				}
				if r.follow(h); r.Status() == engine.Lost && h.Kind != ms.HintGuess {
					t.Fatalf("%+v lost\n%s", h, pictureOf(v))
				}
			}
		}
	}
}

func TestHintsAloneWinANoGuessBoard(t *testing.T) {
	boards := []ms.Level{boardOf(t, "30x16x130"), boardOf(t, "5x40x54"), boardOf(t, "5x5x6")}
	for _, l := range append(boards, ms.Levels()...) {
		for seed := range 1 + 1000/(l.Columns*l.Rows) {
			r := noGuessRecord(t, l, middleOf(l), seed)
			for r.running() {
				h := advise(t, r.View(), r.lastCell())
				if h.Kind != ms.HintSafe && h.Kind != ms.HintMine {
					t.Fatalf("%+v\n%s", h, pictureOf(r.View()))
				}
				r.follow(h)
			}
			if r.Status() != engine.Won {
				t.Errorf("%s, seed %d: lost", l.ID, seed)
			}
		}
	}
}

func TestAHintDependsOnTheViewAlone(t *testing.T) {
	rng := seeded(7)
	for range 300 {
		v := anyPosition(rng)
		before, want := pictureOf(v), advise(t, v, ms.Cell{})
		advise(t, anyPosition(rng), ms.Cell{})
		if diff := cmp.Diff(want, advise(t, v, ms.Cell{})); diff != "" || pictureOf(v) != before {
			t.Fatalf("%s\nbecame\n%s\n%s", before, pictureOf(v), diff)
		}
	}
}

func TestHintsInATangle(t *testing.T) {
	v, layout := tangledPosition(boardOf(t, "24x24x260"), 8)
	for {
		h := advise(t, v, ms.Cell{})
		i := v.Level.Index(h.Cell)
		if h.Kind == ms.HintGuess {
			if !h.Estimate || h.Chance <= 0 || h.Chance >= 0.45 {
				t.Errorf("%+v, want an estimate below the board's density", h)
			}
			return
		}
		if v.Faces[i] != ms.Hidden || isMine(layout, i) != (h.Kind == ms.HintMine) {
			t.Fatalf("%+v is false", h)
		}
		if h.Kind == ms.HintMine {
			v.Faces[i] = ms.Flagged
		} else {
			v.Faces[i] = uncovered(v.Level, layout, func(c ms.Cell) bool { return c == h.Cell }).Faces[i]
		}
	}
}
