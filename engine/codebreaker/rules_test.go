package codebreaker_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"pegmine/engine"
	cb "pegmine/engine/codebreaker"
)

func TestScoreVectors(t *testing.T) {
	data, err := os.ReadFile("../../testdata/codebreaker.tsv")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")[1:]
	if len(lines) != 300 {
		t.Fatalf("%d cases", len(lines))
	}
	// The file counts colours from 0.
	fromOne := func(r rune) rune { return rune("_1234567890"[strings.IndexRune(".0123456789", r)]) }
	for _, line := range lines {
		var code, guess string
		var want cb.Clue
		if _, err := fmt.Sscan(line, &code, &guess, &want.Exact, &want.Misplaced); err != nil {
			t.Fatal(line, err)
		}
		if got := cb.Score(row(strings.Map(fromOne, code)), row(strings.Map(fromOne, guess))); got != want {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}

func TestScoreExamples(t *testing.T) {
	for _, c := range []struct {
		code, guess      string
		exact, misplaced int
	}{
		{"1234", "1354", 2, 1},
		{"1234", "4321", 0, 4},
		{"1234", "1111", 1, 0},
		{"42247", "22222", 2, 0},
		{"1234", "1_3_", 2, 0},
		{"1234", "1122", 1, 1},
	} {
		if got := cb.Score(row(c.code), row(c.guess)); got != (cb.Clue{Exact: c.exact, Misplaced: c.misplaced}) {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}

// naiveScore takes matched pegs off the board one by one, as a person would.
func naiveScore(code, guess cb.Row) (clue cb.Clue) {
	var spare, left cb.Row
	for hole := range code {
		if code[hole] == guess[hole] {
			clue.Exact++
		} else {
			spare, left = append(spare, code[hole]), append(left, guess[hole])
		}
	}
	for _, peg := range left {
		if i := slices.Index(spare, peg); i >= 0 {
			spare = slices.Delete(spare, i, i+1)
			clue.Misplaced++
		}
	}
	return clue
}

func TestScoreMatchesNaiveScorer(t *testing.T) {
	guesses := rowsOf(4, cb.Empty, 4)
	for _, code := range rowsOf(4, 1, 4) {
		for _, guess := range guesses {
			if got, want := cb.Score(code, guess), naiveScore(code, guess); got != want {
				t.Fatalf("%v against %v: %+v, want %+v", guess, code, got, want)
			}
		}
	}
}

func TestLevelTable(t *testing.T) {
	var got []string
	for _, l := range cb.Levels() {
		got = append(got, fmt.Sprint(l.ID, " ", l.Pegs, l.Colours, l.Rows, l.Repeats))
		if level(t, l.ID) != l || custom(t, l.Pegs, l.Colours, l.Rows, l.Repeats) == l {
			t.Errorf("%s is not told from a custom level", l.ID)
		}
	}
	if diff := cmp.Diff([]string{
		"easy 3 5 10 1", "medium 4 6 8 1", "hard 5 7 15 2", "extreme 6 7 20 3",
		"master-easy 4 6 10 1", "master-medium 5 8 12 1", "master-hard 6 9 15 2", "master-extreme 7 10 20 3",
		"classic 4 6 10 4",
	}, got); diff != "" {
		t.Error(diff)
	}
	for _, id := range []string{"", "Easy", "4p6c10r0", "04p6c10r2", "4p6c10r2 ", "+4p6c10r2", "8p6c10r2"} {
		if _, err := cb.LevelByID(id); !errors.Is(err, engine.ErrNoLevel) {
			t.Errorf("%q: %v", id, err)
		}
	}
}

func TestCustomGivesTheRangeThatWouldWork(t *testing.T) {
	for in, want := range map[[4]int]engine.RangeError{
		{1, 6, 10, 1}:  {Setting: cb.SettingPegs, Got: 1, Min: 2, Max: 7},
		{4, 0, 10, 1}:  {Setting: cb.SettingColours, Got: 0, Min: 2, Max: 10},
		{4, 6, 21, 1}:  {Setting: cb.SettingRows, Got: 21, Min: 1, Max: 20},
		{7, 2, 10, 3}:  {Setting: cb.SettingRepeats, Got: 3, Min: 4, Max: 7},
		{4, 10, 10, 5}: {Setting: cb.SettingRepeats, Got: 5, Min: 1, Max: 4},
	} {
		_, err := cb.Custom(in[0], in[1], in[2], in[3])
		if got, ok := errors.AsType[*engine.RangeError](err); !ok || *got != want {
			t.Errorf("%v: %v", in, err)
		}
	}
}

func TestEveryCodeIsEquallyLikely(t *testing.T) {
	const each = 200
	rng := rand.New(rand.NewPCG(1, 2))
	for _, l := range []cb.Level{level(t, "easy"), level(t, "medium"), custom(t, 5, 3, 1, 2)} {
		codes, seen := legalCodes(l), map[string]float64{}
		for range each * len(codes) {
			seen[cb.DrawCode(l, rng).String()]++
		}
		chiSquare, freedom := 0.0, float64(len(codes)-1)
		for _, code := range codes {
			off := seen[code.String()] - each
			chiSquare += off * off / each
		}
		if len(seen) != len(codes) || chiSquare > freedom+4*math.Sqrt(2*freedom) {
			t.Errorf("%s: drew %d of %d codes, chi-square %.0f", l.ID, len(seen), len(codes), chiSquare)
		}
	}
}

func TestIllegalCodesAreRefused(t *testing.T) {
	for code, want := range map[string]error{
		"": cb.ErrShape, "123": cb.ErrShape, "1237": cb.ErrShape, "12_4": cb.ErrIncomplete, "1231": cb.ErrRepeats,
	} {
		if _, err := cb.New(level(t, "medium"), row(code)); !errors.Is(err, want) {
			t.Errorf("%q: %v", code, err)
		}
	}
}

func TestPlayingToTheLastRow(t *testing.T) {
	for last, want := range map[string]engine.Status{"1234": engine.Won, "1243": engine.Lost} {
		g := start(t, custom(t, 4, 6, 3, 1), row("1234"))
		for _, step := range []struct {
			guess string
			err   error
			rows  int
		}{
			{"____", cb.ErrEmptyRow, 0},
			{"123", cb.ErrShape, 0},
			{"1237", cb.ErrShape, 0},
			{"1111", nil, 1},
			{"123_", nil, 2},
			{"123_", cb.ErrIncomplete, 2},
			{"____", cb.ErrEmptyRow, 2},
			{last, nil, 3},
			{"1234", engine.ErrOver, 3},
		} {
			if err := g.Play(row(step.guess)); !errors.Is(err, step.err) || len(g.Turns()) != step.rows {
				t.Fatalf("%+v: %v after %d rows", step, err, len(g.Turns()))
			}
			if over := step.rows == 3; (g.Code() != nil) != over || (g.Status() == want) != over {
				t.Fatalf("%+v: status %v, code %v", step, g.Status(), g.Code())
			}
		}
	}
}

func TestResigningLosesOnlyARunningGame(t *testing.T) {
	running, won := start(t, level(t, "easy"), row("123")), start(t, level(t, "easy"), row("123"))
	play(t, won, row("123"))
	running.Resign()
	won.Resign()
	if running.Status() != engine.Lost || running.Code().String() != "1 2 3" || won.Status() != engine.Won {
		t.Errorf("statuses %v and %v, code %v", running.Status(), won.Status(), running.Code())
	}
}

func TestDraft(t *testing.T) {
	d := cb.NewDraft(level(t, "medium"))
	expect := func(pegs string, hole int) {
		t.Helper()
		if !slices.Equal(d.Row, row(pegs)) || d.Hole != hole {
			t.Fatalf("%v at hole %d, want %s at %d", d.Row, d.Hole, pegs, hole)
		}
	}
	d.Place(1)
	expect("1___", 1)
	d.Hole = 3
	d.Place(4)
	expect("1__4", 1)
	d.Place(2)
	d.Place(3)
	expect("1234", 3)
	played := row("56_1")
	d.Copy(played)
	expect("56_1", 2)
	d.Place(2)
	if played[2] != cb.Empty {
		t.Error("the draft shares the row that it copied")
	}
	d.Copy(row("6543"))
	for _, peg := range row("11112") {
		d.Place(peg)
	}
	expect("1112", 3)
}

func TestGamesAndDraftsSurviveSaving(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := anyLevel(t, anySize)
		code := cb.DrawCode(l, anyRand(t))
		g := start(t, level(t, l.ID), code)
		for range rapid.IntRange(0, 22).Draw(t, "rows") {
			guess, played := anyRow(t, l), len(g.Turns())
			if g.Play(guess) == nil {
				played++
				if clue := g.Turns()[played-1].Clue; clue != naiveScore(code, guess) {
					t.Fatalf("clue %+v", clue)
				}
			}
			secret, position := g.Save()
			back, err := cb.Restore(l, secret, position)
			if err != nil || len(g.Turns()) != played || back.Status() != g.Status() || !cmp.Equal(back.Turns(), g.Turns()) {
				t.Fatalf("restored %+v, %v from %+v", back, err, g)
			}
		}
		d := cb.Draft{Row: anyRow(t, l), Hole: rapid.IntRange(0, l.Pegs-1).Draw(t, "hole")}
		if back, err := cb.RestoreDraft(l, d.Save()); err != nil || !cmp.Equal(back, d) {
			t.Fatalf("restored %+v, %v from %+v", back, err, d)
		}
	})
}

func TestDamagedSavesAreRefused(t *testing.T) {
	l := level(t, "easy")
	for name, save := range map[string][2]string{
		"no code":           {"", ""},
		"a repeated colour": {"\x01\x01\x02", ""},
		"half a row":        {"\x01\x02\x03", "\x01\x02"},
		"a strange colour":  {"\x01\x02\x03", "\x01\x02\xff"},
		"a blank row":       {"\x01\x02\x03", "\x00\x00\x00"},
		"a row after a win": {"\x01\x02\x03", "\x01\x02\x03\x01\x02\x04"},
	} {
		if _, err := cb.Restore(l, []byte(save[0]), []byte(save[1])); !errors.Is(err, engine.ErrDamaged) {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, draft := range []string{"\x00", "\x03\x01\x02\x03", "\x00\x01\x02\x06"} {
		if _, err := cb.RestoreDraft(l, []byte(draft)); !errors.Is(err, engine.ErrDamaged) {
			t.Errorf("draft %q: %v", draft, err)
		}
	}
}

func FuzzRestore(f *testing.F) {
	f.Add("easy", []byte{1, 2, 3}, []byte{1, 0, 5, 1, 2, 3})
	f.Add("2p2c1r2", []byte{1, 1}, []byte{1, 2})
	f.Add("medium", []byte{1, 2, 3, 4}, []byte{3, 0, 6, 0, 1})
	f.Fuzz(func(t *testing.T, id string, secret, position []byte) {
		l, err := cb.LevelByID(id)
		if err != nil {
			return
		}
		if d, err := cb.RestoreDraft(l, position); err == nil {
			if len(position) > 0 && !slices.Equal(d.Save(), position) {
				t.Fatalf("draft saved as %v", d.Save())
			}
			d.Place(1)
		}
		g, err := cb.Restore(l, secret, position)
		if err != nil {
			if !errors.Is(err, engine.ErrDamaged) {
				t.Fatal(err)
			}
			return
		}
		if s, p := g.Save(); !slices.Equal(s, secret) || !slices.Equal(p, position) {
			t.Fatalf("saved as %v, %v", s, p)
		}
		if advise(t, l, g.Turns()).Fitting < 1 {
			t.Fatal("the code does not fit its own clues")
		}
	})
}
