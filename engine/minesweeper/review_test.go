package minesweeper_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pegmine/engine"
	ms "pegmine/engine/minesweeper"
)

func review(t testing.TB, r *record) ms.Review {
	got, err := ms.ReviewGame(t.Context(), r.Level(), r.layout, r.moves)
	if err != nil {
		t.Fatalf("%v\n%s", err, pictureOf(r.View()))
	}
	return got
}

// carelessMove picks a move that can be played, most often a sound one, and
// lists the cells that it opens.
func carelessMove(r *record, chance []float64, rng *rand.Rand) (ms.Move, []ms.Cell) {
	v := r.View()
	for {
		i := rng.IntN(len(v.Faces))
		c := cellAt(v.Level, i)
		switch f := v.Faces[i]; {
		case f == ms.Flagged && rng.IntN(10) == 0:
			return ms.Move{Action: ms.Unflag, Cell: c}, nil
		case f == ms.Hidden && rng.Float64() < chance[i]:
			return ms.Move{Action: ms.Flag, Cell: c}, nil
		case f == ms.Hidden && (chance[i] == 0 || rng.IntN(8) == 0):
			return ms.Move{Action: ms.Open, Cell: c}, []ms.Cell{c}
		case f.Number() && v.Beside(c, ms.Flagged) == int(f) && v.Beside(c, ms.Hidden) > 0:
			around := slices.Collect(v.Level.Around(c).Cells())
			return ms.Move{Action: ms.Chord, Cell: c}, slices.DeleteFunc(around, func(c ms.Cell) bool { return v.At(c) != ms.Hidden })
		}
	}
}

// tapsLeft is the fewest openings that would clear the rest of the board.
func tapsLeft(r *record, v ms.View) int {
	b := newNaiveBoard(v.Level, r.layout)
	for _, c := range numberCells(v) {
		b.open[c] = true
	}
	return b.openings()
}

// carelessGame plays to the end or resigns, and works out the review by brute force.
func carelessGame(t *testing.T, seed int) (*record, ms.Review) {
	l, rng := boardOf(t, "6x5x7"), seeded(-seed)
	l.SpareLives = uint8(seed % 3)
	r := classicRecord(t, l, seed)
	want, worst := ms.Review{Survival: 1}, 0.0
	for r.running() && rng.IntN(50) > 0 {
		v := r.View()
		chance := bruteChances(v)
		m, cells := carelessMove(r, chance, rng)
		risk, lowest, lives := bruteRisks(v, cells)[0], lowestChance(v, chance), r.Lives()
		if risk > 0 {
			want.Guesses++
		}
		if risk > worst+1e-9 && (lowest == 0 || risk == 1) {
			want.Lesson, worst = len(r.moves), risk
		}
		if r.play(m.Action, m.Cell); r.Lives() == lives {
			want.Survival *= 1 - risk
		}
		if r.Status() != engine.Lost {
			continue
		}
		want.Verdict, want.Fatal, want.Before, want.Odds = ms.ForcedGuess, m, v, ms.Odds{Chance: chance, Exact: true}
		want.Mine = cells[slices.IndexFunc(cells, func(c ms.Cell) bool { return isMine(r.layout, l.Index(c)) })]
		for c := range l.Around(m.Cell).Cells() {
			if m.Action == ms.Chord && v.At(c) == ms.Flagged && !isMine(r.layout, l.Index(c)) {
				want.WrongFlags = append(want.WrongFlags, c)
			}
		}
		if risk == 1 {
			want.Verdict = ms.Blunder
		}
		want.Judgement, _ = ms.Judge(t.Context(), v, m)
		if !want.Judgement.Sound {
			want.Lesson = len(r.moves) - 1
		}
		if want.Chance, want.BestChance = risk, lowest; lowest == 0 {
			distance := func(c ms.Cell) int {
				dx, dy := c.Column-want.Mine.Column, c.Row-want.Mine.Row
				return dx*dx + dy*dy
			}
			safe := slices.DeleteFunc(coveredCells(v), func(c ms.Cell) bool { return chance[l.Index(c)] > 0 })
			want.Verdict, want.Safe = ms.Blunder, slices.MinFunc(safe, func(a, b ms.Cell) int { return distance(a) - distance(b) })
		}
	}
	want.ThreeBV = newNaiveBoard(l, r.layout).openings()
	want.Solved = want.ThreeBV - tapsLeft(r, r.View())
	return r, want
}

func TestReviewsMatchBruteForce(t *testing.T) {
	type ending struct {
		engine.Status
		ms.Verdict
		ms.Action
	}
	seen := map[ending]int{}
	for seed := range 500 {
		r, want := carelessGame(t, seed)
		got := review(t, r)
		// The review looks near the mine, and Judge near the move.
		want.Judgement.Best = got.Judgement.Best
		if diff := cmp.Diff(want, got, cmp.Comparer(sameChance)); diff != "" {
			t.Fatalf("seed %d: %v\n%s\n%s", seed, r.moves, pictureOf(r.View()), diff)
		}
		seen[ending{r.Status(), want.Verdict, want.Fatal.Action}]++
	}
	// A win, a resignation, and both verdicts on an opening and on a chord.
	if len(seen) != 6 {
		t.Errorf("the games ended in these ways: %v", seen)
	}
}

func TestReviewCountsTheGuessesThatHintsAskedFor(t *testing.T) {
	for seed := range 8 {
		r, guesses := classicRecord(t, boardOf(t, "30x16x99"), seed), 0
		var h ms.Hint
		for r.running() {
			if h = advise(t, r.View(), r.lastCell()); h.Kind == ms.HintGuess {
				guesses++
			}
			r.follow(h)
		}
		got := review(t, r)
		lost := got.Verdict == ms.ForcedGuess && sameChance(got.Chance, h.Chance) && got.Solved < got.ThreeBV
		won := got.Verdict == ms.NoFatalMove && got.Solved == r.ThreeBV()
		if got.Guesses != guesses || got.Estimate || lost != (r.Status() == engine.Lost) || won == lost {
			t.Errorf("seed %d, %d guesses, the last hint %+v: %+v", seed, guesses, h, got)
		}
	}
}

func TestReviewOfALuckyMarathonIsExact(t *testing.T) {
	got := review(t, luckyRecord(t, boardOf(t, "marathon"), 1))
	if got.Verdict != ms.NoFatalMove || got.Guesses == 0 || got.Estimate || got.Solved != got.ThreeBV {
		t.Errorf("%+v", got)
	}
}

func TestReviewOfATangleSaysItIsAnEstimate(t *testing.T) {
	l := boardOf(t, "40x40x560")
	v, layout := tangledPosition(l, 4)
	r := startRecord(t, l, layout, ms.Cell{})
	for _, c := range numberCells(v) {
		if r.View().At(c) == ms.Hidden {
			r.open(c)
		}
	}
	covered := coveredCells(r.View())
	mine := covered[slices.IndexFunc(covered, func(c ms.Cell) bool { return isMine(layout, l.Index(c)) })]
	r.open(mine)
	if got := review(t, r); !got.Estimate || got.Odds.Exact || got.Mine != mine || got.Chance == 0 {
		t.Errorf("estimate %v, exact odds %v, %v at %v", got.Estimate, got.Odds.Exact, got.Chance, got.Mine)
	}
}

func TestReviewOfAGameGivenUpBeforeItsFirstOpening(t *testing.T) {
	got, err := ms.ReviewGame(t.Context(), boardOf(t, "beginner"), nil, nil)
	if diff := cmp.Diff(ms.Review{}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestReviewRefusesMovesThatCannotBePlayed(t *testing.T) {
	g := minefield(t, walledField)
	layout, _ := g.Save()
	move := func(action ms.Action, cell string) ms.Move { return ms.Move{Action: action, Cell: cellNamed(t, cell)} }
	first := move(ms.Open, "A1")
	for name, moves := range map[string][]ms.Move{
		"no first opening":  nil,
		"a flag first":      {move(ms.Flag, "A1")},
		"a mine first":      {move(ms.Open, "D1")},
		"off the board":     {first, move(ms.Open, "Z30")},
		"opened twice":      {first, first},
		"a chord too early": {first, move(ms.Chord, "C1")},
		"no such action":    {first, move("dig", "G1")},
		"after the end":     {first, move(ms.Open, "D1"), move(ms.Open, "G1")},
	} {
		if _, err := ms.ReviewGame(t.Context(), g.Level(), layout, moves); !errors.Is(err, engine.ErrDamaged) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := ms.ReviewGame(t.Context(), g.Level(), layout[1:], []ms.Move{first}); !errors.Is(err, engine.ErrDamaged) {
		t.Errorf("a short layout: %v", err)
	}
}
