package minesweeper_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"pegmine/engine"
	ms "pegmine/engine/minesweeper"
)

// perfectPlayer tries every hidden cell in every position, with no shortcut.
type perfectPlayer struct {
	// boards has each layout that fits, with all its numbers showing.
	boards []ms.View
	cells  []ms.Cell
	known  map[string]int
}

func newPerfectPlayer(v ms.View) (p perfectPlayer, all []int) {
	p = perfectPlayer{cells: coveredCells(v), known: map[string]int{}}
	premises{numbers: numberCells(v), total: true}.search(v, func(mine []bool) bool {
		mines := slices.DeleteFunc(coveredCells(v), func(c ms.Cell) bool { return !mine[v.Level.Index(c)] })
		all = append(all, len(all))
		p.boards = append(p.boards, uncovered(v.Level, ms.LayAt(v.Level, mines...), func(ms.Cell) bool { return true }))
		return len(all) <= mostLayouts
	})
	return p, all
}

const mostLayouts = 30

// wins is how many of the boards can be won after opening a cell. It is 0 if
// that tells none of them from another.
func (p perfectPlayer) wins(boards []int, c ms.Cell) int {
	groups, wins := map[ms.Face][]int{}, 0
	for _, i := range boards {
		groups[p.boards[i].At(c)] = append(groups[p.boards[i].At(c)], i)
	}
	for face, group := range groups {
		if face.Number() && len(groups) > 1 {
			wins += p.most(group)
		}
	}
	return wins
}

func (p perfectPlayer) most(boards []int) int {
	key := fmt.Sprint(boards)
	if p.known[key] == 0 {
		most := 1
		for _, c := range p.cells {
			most = max(most, p.wins(boards, c))
		}
		p.known[key] = most
	}
	return p.known[key]
}

func TestGuessesInAnEndgameWinAsOftenAsPerfectPlay(t *testing.T) {
	rng, unavoidable, notSafest := seeded(8), 0, 0
	for range 8000 {
		v := anyPosition(rng)
		p, all := newPerfectPlayer(v)
		if len(all) > mostLayouts {
			continue
		}
		h := advise(t, v, cellAt(v.Level, rng.IntN(len(v.Faces))))
		if h.Kind != ms.HintGuess {
			continue
		}
		if got, want := p.wins(all, h.Cell), p.most(all); got != want {
			t.Fatalf("%+v wins %d of %d layouts, want %d:\n%s", h, got, len(all), want, pictureOf(v))
		}
		if h.Unavoidable {
			unavoidable++
		} else if h.Chance > lowestChance(v, bruteChances(v))+0.01 {
			notSafest++
		}
	}
	if unavoidable == 0 || notSafest == 0 {
		t.Errorf("%d guesses were unavoidable, and %d others not the safest", unavoidable, notSafest)
	}
}

func judged(t *testing.T, v ms.View, c ms.Cell) ms.Judgement {
	t.Helper()
	v.Faces = slices.Clone(v.Faces)
	v.Faces[v.Level.Index(c)] = ms.Hidden
	j, err := ms.Judge(t.Context(), v, ms.Move{Action: ms.Open, Cell: c})
	if err != nil {
		t.Fatalf("%v: %v\n%s", c, err, pictureOf(v))
	}
	return j
}

func TestJudgementsAreTrueByBruteForce(t *testing.T) {
	rng, seen := seeded(9), map[[2]bool]int{}
	for range 600 {
		v := anyPosition(rng)
		chance, cells := bruteChances(v), coveredCells(v)
		c, lowest := cells[rng.IntN(len(cells))], lowestChance(v, chance)
		j, risk := judged(t, v, c), chance[v.Level.Index(c)]
		switch {
		case !sameChance(j.Chance, risk), !sameChance(j.ChanceAtBest, chance[v.Level.Index(j.Best)]), j.Estimate,
			lowest == 0 && (j.Sound != (risk == 0) || j.ChanceAtBest > 0),
			j.Sound && risk == 1,
			!j.Sound && (j.ChanceAtBest >= risk || sameChance(risk, lowest) || !judged(t, v, j.Best).Sound):
			t.Fatalf("%v: %+v\n%s", c, j, pictureOf(v))
		}
		seen[[2]bool{lowest == 0, j.Sound}]++
	}
	if len(seen) != 4 {
		t.Errorf("by a safe cell and by soundness: %v", seen)
	}
}

// The hints are asked for from anywhere, with stray flags, and go on past lost lives.
func TestNoGuessThatAHintGivesIsFaulted(t *testing.T) {
	notSafest := 0
	for seed := range 40 {
		l, rng := boardOf(t, "14x10x36"), seeded(seed+2000)
		l.SpareLives = 2
		r := classicRecord(t, l, seed)
		for r.running() {
			v := r.View()
			odds := chances(t, v)
			if r.openProved(v, odds) {
				continue
			}
			for _, c := range cellsWhere(v, func(f ms.Face) bool { return f == ms.Hidden && rng.IntN(4) == 0 }) {
				v.Faces[l.Index(c)] = ms.Flagged
			}
			h := advise(t, v, cellAt(l, rng.IntN(len(v.Faces))))
			if j := judged(t, r.View(), h.Cell); !j.Sound {
				t.Fatalf("%+v is judged %+v\n%s", h, j, pictureOf(v))
			}
			if h.Chance > lowestChance(v, odds.Chance)+0.03 {
				notSafest++
			}
			r.open(h.Cell)
		}
		if got := review(t, r); got.Lesson != 0 || got.Verdict == ms.Blunder {
			t.Errorf("seed %d: verdict %v, and move %d is faulted", seed, got.Verdict, got.Lesson)
		}
	}
	if notSafest == 0 {
		t.Error("every guess was about the safest")
	}
}

func TestJudgeRefusals(t *testing.T) {
	for _, c := range []struct {
		picture string
		move    ms.Move
		want    error
	}{
		{"#1#", ms.Move{Action: ms.Flag}, ms.ErrNoEffect},
		{"F1#", ms.Move{Action: ms.Open}, ms.ErrNoEffect},
		{"#1#", ms.Move{Action: ms.Open, Cell: ms.Cell{Row: 7}}, ms.ErrNoEffect},
		{"#1#", ms.Move{Action: ms.Chord}, ms.ErrNoEffect},
		{"#1#", ms.Move{Action: ms.Chord, Cell: ms.Cell{Column: 1}}, ms.ErrNoEffect},
		{"###", ms.Move{Action: ms.Open}, ms.ErrNotStarted},
		{"#1*", ms.Move{Action: ms.Open}, engine.ErrOver},
	} {
		if _, err := ms.Judge(t.Context(), viewOf(1, c.picture), c.move); !errors.Is(err, c.want) {
			t.Errorf("%v on %s: %v, want %v", c.move, c.picture, err, c.want)
		}
	}
}
