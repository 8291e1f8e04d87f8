package codebreaker_test

import (
	"context"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"pegmine/engine"
	cb "pegmine/engine/codebreaker"
)

var allGames = flag.Bool("all-games", false, "let the solver play 100 games at the big levels too")

func advise(t testing.TB, l cb.Level, turns []cb.Turn) cb.Hint {
	t.Helper()
	hint, err := cb.Advise(t.Context(), l, turns)
	if err != nil {
		t.Fatal(err)
	}
	return hint
}

// solve plays the solver's suggestions against a seeded code.
func solve(t testing.TB, l cb.Level, seed uint64) *cb.Game {
	t.Helper()
	g := start(t, l, cb.DrawCode(l, rand.New(rand.NewPCG(seed, 1))))
	for g.Status() == engine.Running {
		play(t, g, advise(t, l, g.Turns()).Suggestion)
	}
	return g
}

func TestSolverOnEveryClassicCode(t *testing.T) {
	l := custom(t, 4, 6, 10, 4)
	total, longest := 0, 0
	var walk func(turns []cb.Turn, codes []cb.Row)
	walk = func(turns []cb.Turn, codes []cb.Row) {
		hint := advise(t, l, turns)
		if hint.Fitting != len(codes) {
			t.Fatalf("after %v: %d codes fit, not %d", turns, len(codes), hint.Fitting)
		}
		total, longest = total+len(codes), max(longest, len(turns)+1)
		groups := map[cb.Clue][]cb.Row{}
		for _, code := range codes {
			clue := cb.Score(code, hint.Suggestion)
			groups[clue] = append(groups[clue], code)
		}
		for clue, group := range groups {
			if clue.Exact < l.Pegs {
				walk(append(slices.Clip(turns), cb.Turn{Guess: hint.Suggestion, Clue: clue}), group)
			}
		}
	}
	codes := legalCodes(l)
	walk(nil, codes)
	mean := float64(total) / float64(len(codes))
	t.Logf("%d rows for %d codes: mean %.4f, longest %d", total, len(codes), mean, longest)
	if mean > 4.375 {
		t.Errorf("mean of %.4f rows", mean)
	}
}

func TestSolverWinsEveryLevel(t *testing.T) {
	for _, l := range cb.Levels() {
		t.Run(l.ID, func(t *testing.T) {
			games, rows, longest := 100, 0, 0
			if l.Pegs > 4 && !*allGames {
				games = 5
			}
			for seed := range games {
				g := solve(t, l, uint64(seed))
				if g.Status() != engine.Won {
					t.Errorf("lost against %v", g.Code())
				}
				rows, longest = rows+len(g.Turns()), max(longest, len(g.Turns()))
			}
			t.Logf("%d games: mean %.2f rows, longest %d of %d", games, float64(rows)/float64(games), longest, l.Rows)
		})
	}
}

func fitting(codes []cb.Row, turns ...cb.Turn) []cb.Row {
	return slices.DeleteFunc(slices.Clone(codes), func(code cb.Row) bool {
		return slices.ContainsFunc(turns, func(t cb.Turn) bool { return cb.Score(code, t.Guess) != t.Clue })
	})
}

// anyGame draws a level small enough to list, and some rows played in it.
func anyGame(t *rapid.T) (cb.Level, []cb.Turn) {
	l := anyLevel(t, 3000)
	code := cb.DrawCode(l, anyRand(t))
	turns := make([]cb.Turn, rapid.IntRange(0, min(l.Rows, 5)).Draw(t, "turns"))
	for i := range turns {
		guess := anyRow(t, l)
		turns[i] = cb.Turn{Guess: guess, Clue: cb.Score(code, guess)}
	}
	return l, turns
}

func TestHintsAreTrue(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		l, turns := anyGame(t)
		hint, err := cb.Advise(ctx, l, turns)
		all := legalCodes(l)
		left := fitting(all, turns...)
		if err != nil || hint.Fitting != len(left) {
			t.Fatalf("%+v, %v, but %d codes fit", hint, err, len(left))
		}
		if _, err := cb.New(custom(t, l.Pegs, l.Colours, 1, l.Pegs), hint.Suggestion); err != nil {
			t.Fatalf("suggested %v: %v", hint.Suggestion, err)
		}
		fits := slices.ContainsFunc(left, func(code cb.Row) bool { return slices.Equal(code, hint.Suggestion) })
		if !fits && (len(turns) >= l.Rows-1 || len(left) <= 2) {
			t.Fatalf("suggested %v, which cannot win", hint.Suggestion)
		}
		if !factHolds(l, hint, all, turns) {
			t.Fatalf("untrue: %+v", hint)
		}
	})
}

func factHolds(l cb.Level, h cb.Hint, all []cb.Row, turns []cb.Turn) bool {
	left := fitting(all, turns...)
	there := func(code cb.Row) bool { return code[h.Hole] == h.Peg }
	alone := func(turn cb.Turn) bool { return !slices.ContainsFunc(fitting(all, turn), there) }
	switch h.Fact {
	case cb.NotInHole:
		return alone(turns[h.Turn])
	case cb.NotInCode:
		return !slices.Contains(slices.Concat(fitting(all, turns[h.Turn])...), h.Peg)
	case cb.InHole:
		return len(slices.DeleteFunc(left, there)) == 0
	case cb.NotInHoleTogether:
		return !slices.ContainsFunc(left, there) && !slices.ContainsFunc(turns, alone)
	case cb.NoFact:
	}
	open := map[[2]int]bool{}
	for _, code := range left {
		for hole, peg := range code {
			open[[2]int{hole, int(peg)}] = true
		}
	}
	return len(open) == l.Pegs*l.Colours
}

func TestReviewMatchesBruteForce(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		l, turns := anyGame(t)
		codes, rows := legalCodes(l), legalCodes(custom(t, l.Pegs, l.Colours, 1, l.Pegs))
		want, miss := make([]cb.RowReview, len(turns)), 1.0
		for i, turn := range turns {
			fillings := slices.DeleteFunc(slices.Clone(rows), func(r cb.Row) bool {
				for hole, peg := range turn.Guess {
					if peg != cb.Empty && peg != r[hole] {
						return true
					}
				}
				return false
			})
			hint, _ := cb.Advise(ctx, l, turns[:i])
			want[i] = cb.RowReview{
				Before:      len(fitting(codes, turns[:i]...)),
				After:       len(fitting(codes, turns[:i+1]...)),
				Contradicts: 1 + slices.IndexFunc(turns[:i], func(e cb.Turn) bool { return len(fitting(fillings, e)) == 0 }),
				Suggestion:  hint.Suggestion,
			}
			want[i].Skill, want[i].Luck = bruteGrades(fitting(codes, turns[:i]...), turn, hint.Suggestion, i == l.Rows-1)
			want[i].Sampled = want[i].Before > 1500
			miss *= 1 - 1/float64(want[i].Before)
		}
		got, err := cb.ReviewGame(ctx, l, turns)
		if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(cb.RowReview{}, "Skill", "Luck", "Sound", "Lesson")); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
		for i, r := range got {
			skillError, luckError := 1e-9, 1e-9
			if r.Sampled {
				// Two groups of nearly one size may change places in a sample.
				skillError, luckError = 0.05, 0.25
			}
			worst := slices.IndexFunc(got, func(r cb.RowReview) bool {
				return !slices.ContainsFunc(got, func(other cb.RowReview) bool { return other.Skill < r.Skill })
			})
			if !(math.Abs(r.Skill-want[i].Skill) < skillError && math.Abs(r.Luck-want[i].Luck) < luckError) ||
				r.Sound != (r.Skill >= 0.85) || r.Lesson != (i == worst && !r.Sound) {
				t.Fatalf("row %d: %+v, want skill %v and luck %v", i+1, r, want[i].Skill, want[i].Luck)
			}
		}
		if chance, err := cb.WinChance(ctx, l, turns); err != nil || math.Abs(chance-(1-miss)) > 1e-12 {
			t.Fatalf("a chance of %v, %v, want %v", chance, err, 1-miss)
		}
	})
}

// bruteGrades plays a turn's row and the best one against each possible code.
func bruteGrades(codes []cb.Row, turn cb.Turn, best cb.Row, last bool) (skill, luck float64) {
	n := float64(len(codes))
	leaves := func(guess cb.Row) (left map[cb.Clue]int, mean float64) {
		left = map[cb.Clue]int{}
		for _, code := range codes {
			if !slices.Equal(code, guess) {
				left[cb.Score(code, guess)]++
			}
		}
		for _, code := range codes {
			mean += float64(left[cb.Score(code, guess)]) / n
		}
		return left, mean
	}
	left, mean := leaves(turn.Guess)
	for _, code := range codes {
		if other := left[cb.Score(code, turn.Guess)]; other > left[turn.Clue] {
			luck += 1 / n
		} else if other == left[turn.Clue] {
			luck += 0.5 / n
		}
		if slices.Equal(code, turn.Guess) {
			skill = 1
		}
	}
	if _, bestMean := leaves(best); !last {
		skill = min(1, (math.Log1p(n)-math.Log1p(mean))/(math.Log1p(n)-math.Log1p(bestMean)))
	}
	return skill, luck
}

func turnsOf(code string, guesses ...string) []cb.Turn {
	var turns []cb.Turn
	for _, guess := range guesses {
		turns = append(turns, cb.Turn{Guess: row(guess), Clue: cb.Score(row(code), row(guess))})
	}
	return turns
}

func TestHintPicksWhatThePlayerHasMissed(t *testing.T) {
	l := custom(t, 4, 6, 10, 4)
	for name, c := range map[string]struct {
		turns []cb.Turn
		want  cb.Hint
	}{
		"no row yet":          {nil, cb.Hint{}},
		"a blank clue":        {turnsOf("1234", "5555"), cb.Hint{Fact: cb.NotInCode, Peg: 5}},
		"nothing exact":       {turnsOf("1234", "2156"), cb.Hint{Fact: cb.NotInHole, Hole: 1, Peg: 1}},
		"a dead colour again": {turnsOf("1234", "5566", "2346"), cb.Hint{Fact: cb.NotInCode, Peg: 6}},
		"a dead hole again":   {turnsOf("1234", "1122", "4321", "1324"), cb.Hint{Fact: cb.NotInHole, Turn: 1, Hole: 2, Peg: 2}},
		"a peg pinned down":   {turnsOf("1234", "_1__", "__11"), cb.Hint{Fact: cb.InHole, Peg: 1}},
	} {
		got := advise(t, l, c.turns)
		got.Fitting, got.Suggestion = 0, nil
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestCountsAtTheLargestLevels(t *testing.T) {
	// Of the 10^7 rows, those with one colour k times number 10 × C(7,k) × 9^(7-k).
	const overLimit = 10 * (35*729 + 21*81 + 7*9 + 1)
	free := custom(t, 7, 10, 20, 7)
	for _, c := range []struct {
		level cb.Level
		turns []cb.Turn
		want  int
	}{
		{level(t, "master-extreme"), nil, 10_000_000 - overLimit},
		{custom(t, 7, 10, 20, 1), nil, 10 * 9 * 8 * 7 * 6 * 5 * 4},
		{free, turnsOf("1111111", slices.Repeat([]string{"0______"}, 20)...), 4_782_969},
		{free, turnsOf("0000111", "0000000"), 35 * 729},
		{free, turnsOf("0000000", "0000000"), 1},
		{custom(t, 7, 7, 20, 1), turnsOf("1234567", "2345671"), 1854}, // the derangements of 7
	} {
		if got := advise(t, c.level, c.turns).Fitting; got != c.want {
			t.Errorf("%s after %v: %d codes, want %d", c.level.ID, c.turns, got, c.want)
		}
	}
}

func TestSolverRefusals(t *testing.T) {
	l := level(t, "medium")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, c := range map[string]struct {
		ctx   context.Context
		turns []cb.Turn
		want  error
	}{
		"cancelled":        {cancelled, turnsOf("1234", "1256"), context.Canceled},
		"cancelled at 0":   {cancelled, nil, context.Canceled},
		"clues that clash": {t.Context(), append(turnsOf("1234", "1256"), turnsOf("1256", "1256")...), engine.ErrDamaged},
		"a short row":      {t.Context(), turnsOf("123", "123"), engine.ErrDamaged},
		"too big a clue":   {t.Context(), []cb.Turn{{Guess: row("1234"), Clue: cb.Clue{Exact: 9}}}, engine.ErrDamaged},
		"too many rows":    {t.Context(), turnsOf("1234", slices.Repeat([]string{"1256"}, 9)...), engine.ErrDamaged},
	} {
		_, hintErr := cb.Advise(c.ctx, l, c.turns)
		_, reviewErr := cb.ReviewGame(c.ctx, l, c.turns)
		_, chanceErr := cb.WinChance(c.ctx, l, c.turns)
		if !errors.Is(hintErr, c.want) || !errors.Is(reviewErr, c.want) || !errors.Is(chanceErr, c.want) {
			t.Errorf("%s: %v, %v and %v", name, hintErr, reviewErr, chanceErr)
		}
	}
}

// poorTurns are twenty rows of one peg that leave millions of codes.
func poorTurns() []cb.Turn {
	var guesses []string
	for i := range 20 {
		guess := []byte("_______")
		guess[i%7] = '0'
		guesses = append(guesses, string(guess))
	}
	return turnsOf("1234567", guesses...)
}

// BenchmarkHint covers every position of some solved games and of a poor one.
func BenchmarkHint(b *testing.B) {
	l := level(b, "master-extreme")
	games := [][]cb.Turn{poorTurns()}
	for seed := range uint64(10) {
		games = append(games, solve(b, l, seed).Turns())
	}
	var positions [][]cb.Turn
	for _, turns := range games {
		for played := range turns {
			positions = append(positions, turns[:played])
		}
	}
	var times []time.Duration
	b.ReportAllocs()
	for b.Loop() {
		began := time.Now()
		advise(b, l, positions[len(times)%len(positions)])
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}

func BenchmarkReview(b *testing.B) {
	l := level(b, "master-extreme")
	// Each of these rows agrees with all before it, so none is let off early.
	agreeing := turnsOf("1234567", slices.Repeat([]string{"1______"}, 20)...)
	for _, c := range []struct {
		name  string
		turns []cb.Turn
	}{{"solved", solve(b, l, 0).Turns()}, {"poor", poorTurns()}, {"repeated", agreeing}} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := cb.ReviewGame(b.Context(), l, c.turns); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkWinChance(b *testing.B) {
	l, turns := level(b, "master-extreme"), poorTurns()
	for b.Loop() {
		if _, err := cb.WinChance(b.Context(), l, turns); err != nil {
			b.Fatal(err)
		}
	}
}
