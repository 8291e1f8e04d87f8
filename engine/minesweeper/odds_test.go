package minesweeper_test

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"

	"pegmine/engine"
	ms "pegmine/engine/minesweeper"
)

const rounding = 1e-11

func chances(t testing.TB, v ms.View) ms.Odds {
	odds, err := ms.Chances(t.Context(), v)
	if err != nil {
		t.Fatalf("%v\n%s", err, pictureOf(v))
	}
	return odds
}

// sameChance allows for rounding, except in a proof.
func sameChance(got, want float64) bool {
	return math.Abs(got-want) < rounding && (got == 0) == (want == 0) && (got == 1) == (want == 1)
}

func wantChances(t *testing.T, v ms.View, got ms.Odds, want []float64) {
	t.Helper()
	if !got.Exact || !slices.EqualFunc(got.Chance, want, sameChance) {
		t.Fatalf("%s\ngot  %v\nwant %v", pictureOf(v), got, want)
	}
}

func TestVectors(t *testing.T) {
	data, err := os.ReadFile("../../testdata/minesweeper.json")
	if err != nil {
		t.Fatal(err)
	}
	var vectors []struct {
		Name       string
		Mines      int
		Grid, Tags []string
		Prob       [][]*big.Rat
	}
	if err := json.Unmarshal(data, &vectors); err != nil || len(vectors) != 30 {
		t.Fatalf("%d vectors, %v", len(vectors), err)
	}
	for _, c := range vectors {
		t.Run(c.Name, func(t *testing.T) {
			v := viewOf(c.Mines, strings.Join(c.Grid, " "))
			want := make([]float64, len(v.Faces))
			for i, p := range slices.Concat(c.Prob...) {
				if p != nil {
					want[i], _ = p.Float64()
				}
			}
			wantChances(t, v, chances(t, v), want)
			if len(numberCells(v)) == 0 || len(coveredCells(v)) == c.Mines {
				return
			}
			h := advise(t, v, ms.Cell{})
			if (h.Kind == ms.HintGuess) != slices.Contains(c.Tags, "must-guess") ||
				(h.Reason == ms.MineCount) != slices.Contains(c.Tags, "mine-count") {
				t.Errorf("%+v for a position tagged %v", h, c.Tags)
			}
		})
	}
}

// The positions have right and wrong flags, which brute force does not look at.
func TestChancesMatchBruteForce(t *testing.T) {
	rng := seeded(1)
	for range 3000 {
		v := anyPosition(rng)
		wantChances(t, v, chances(t, v), bruteChances(v))
	}
}

func TestPositionsThatNoLayoutFitsAreDamaged(t *testing.T) {
	rng, damaged := seeded(2), 0
	for range 3000 {
		v := anyPosition(rng)
		if numbers := numberCells(v); rng.IntN(2) == 0 {
			v.Faces[v.Level.Index(numbers[rng.IntN(len(numbers))])] = ms.Face(rng.IntN(9))
		} else {
			v.Level.Mines += rng.IntN(7) - 3
		}
		if want := bruteChances(v); want != nil {
			wantChances(t, v, chances(t, v), want)
			continue
		}
		damaged++
		if _, err := ms.Chances(t.Context(), v); !errors.Is(err, engine.ErrDamaged) {
			t.Fatalf("%v\n%s", err, pictureOf(v))
		}
	}
	if damaged < 1000 {
		t.Errorf("only %d positions were damaged", damaged)
	}
}

func TestMisshapenViewsAreDamaged(t *testing.T) {
	short := viewOf(1, "1# ##")
	short.Faces = short.Faces[:3]
	for _, v := range []ms.View{{}, short, viewOf(1, "1"+strings.Repeat("#", 100))} {
		_, err := ms.Chances(t.Context(), v)
		_, hintErr := ms.Advise(t.Context(), v, ms.Cell{})
		if !errors.Is(err, engine.ErrDamaged) || !errors.Is(hintErr, engine.ErrDamaged) {
			t.Errorf("%+v: %v and %v", v.Level, err, hintErr)
		}
	}
}

// wantSound checks what must hold of odds too big for brute force: each proof
// is true, and the chances add up to the total and, if exact, to each number.
func wantSound(t *testing.T, v ms.View, layout ms.Layout, odds ms.Odds, slack float64) {
	t.Helper()
	l, total := v.Level, 0.0
	for i, p := range odds.Chance {
		if total += p; !(p >= 0 && p <= 1) || p == 0 && isMine(layout, i) || p == 1 && !isMine(layout, i) {
			t.Fatalf("%s: %v has the chance %v", l.ID, cellAt(l, i), p)
		}
	}
	if math.Abs(total/float64(l.Mines)-1) > slack {
		t.Errorf("%s: the chances add up to %v", l.ID, total)
	}
	for _, number := range numberCells(v) {
		sum := 0.0
		for c := range l.Around(number).Cells() {
			sum += odds.Chance[l.Index(c)]
		}
		if math.Abs(sum-float64(v.At(number))) > slack && odds.Exact {
			t.Fatalf("%s: the chances around the %d at %v add up to %v", l.ID, v.At(number), number, sum)
		}
	}
}

// These boards have far more layouts than a float64 can hold.
func TestHugeCountsStayExact(t *testing.T) {
	for id, open := range map[string]func(ms.Cell) bool{
		"100x100x2500": func(c ms.Cell) bool { return c.Row%5 == 0 },
		"100x100x5000": func(c ms.Cell) bool { return c.Row%4 == 0 && c.Column%4 == 0 },
		"100x100x9000": func(c ms.Cell) bool { return c.Row < 50 },
	} {
		l := boardOf(t, id)
		layout := ms.Lay(l, ms.Cell{}, seeded(3))
		v := uncovered(l, layout, open)
		odds := chances(t, v)
		if !odds.Exact {
			t.Errorf("%s: an estimate", id)
		}
		wantSound(t, v, layout, odds, rounding)
	}
}

func TestATangleGetsAnEstimateThatSaysSo(t *testing.T) {
	for _, id := range []string{"40x40x560", "100x100x3000", "100x100x5000"} {
		v, layout := tangledPosition(boardOf(t, id), 4)
		odds := chances(t, v)
		if odds.Exact {
			t.Errorf("%s: called exact", id)
		}
		wantSound(t, v, layout, odds, 0.02)
		var promised, found float64
		for i, p := range odds.Chance {
			if p < 0.2 {
				promised += p
				if isMine(layout, i) {
					found++
				}
			}
		}
		if math.Abs(found-promised) > 4*math.Sqrt(promised) {
			t.Errorf("%s: the safer cells hold %v mines, not about %.0f", id, found, promised)
		}
	}
}

// fuse is a context that ends when it has been asked a number of times, so that
// a deadline can fall at every point of the work without a clock.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

// wantDeadlinesHonoured ends the context at ever later points. The work must
// then fail with its error, and not go on asking.
func wantDeadlinesHonoured(t *testing.T, work func(context.Context) error) {
	t.Helper()
	for asks := 0; ; asks += 1 + asks/2 {
		ctx := &fuse{t.Context(), asks}
		err := work(ctx)
		if ctx.left >= 0 && asks > 0 && err == nil {
			return
		}
		if !errors.Is(err, context.DeadlineExceeded) || ctx.left < -5 {
			t.Fatalf("ended after %d asks: %v, and %d more asks", asks, err, -ctx.left)
		}
	}
}

func TestDeadlines(t *testing.T) {
	tangle, _ := tangledPosition(boardOf(t, "100x100x3000"), 4)
	pattern := viewOf(5, widePattern)
	lucky := luckyRecord(t, boardOf(t, "hard"), 1)
	for name, work := range map[string]func(context.Context) error{
		"odds": func(ctx context.Context) error {
			_, err := ms.Chances(ctx, tangle)
			return err
		},
		"hint": func(ctx context.Context) error {
			_, err := ms.Advise(ctx, pattern, ms.Cell{})
			return err
		},
		"review": func(ctx context.Context) error {
			_, err := ms.ReviewGame(ctx, lucky.Level(), lucky.layout, lucky.moves)
			return err
		},
		"redrawing": func(ctx context.Context) error {
			_, err := ms.LayNoGuess(ctx, boardOf(t, "30x16x99"), ms.Cell{}, seeded(1))
			return err
		},
		"repairing": func(ctx context.Context) error {
			_, err := ms.LayNoGuess(ctx, boardOf(t, "100x100x2708"), ms.Cell{}, seeded(1))
			return err
		},
	} {
		t.Run(name, func(t *testing.T) { wantDeadlinesHonoured(t, work) })
	}
}
