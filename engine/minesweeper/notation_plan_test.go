package minesweeper_test

import (
	"errors"
	"fmt"
	"maps"
	"testing"

	"pgregory.net/rapid"

	"pegmine/engine"
	ms "pegmine/engine/minesweeper"
)

func planOf(t *testing.T, g *ms.Game, text string) ([]ms.Move, error) {
	t.Helper()
	entries, err := ms.ParseCells(text, boardOf(t, "beginner"), false, actionWords)
	if err != nil {
		t.Fatal(text, err)
	}
	return ms.Plan(g.View(), entries)
}

func TestPlan(t *testing.T) {
	g := minefield(t, walledField)
	wantMove(t, g, ms.Flag, "D1", nil)
	for text, want := range map[string]string{
		"E1 E1 E2":      "[{open E1} {open E2}]",
		"C1 C1 D2":      "[{chord C1}]",
		"!E1 !D1 !E1":   "[{flag E1} {unflag D1}]",
		"!D1 D1":        "[{unflag D1} {open D1}]",
		"!C1:D1":        "[{unflag D1}]",
		"unflag D1:E2":  "[{unflag D1}]",
		"chord A1:E2":   "[{chord C1}]",
		"E1 !E1":        "[{open E1}]",
		"!D3 C2":        "[{flag D3} {chord C2}]",
		"C2 !D3 C2":     "[{flag D3} {chord C2}]",
		"!D1 C1":        "[{unflag D1}]",
		"C2 A1 E1":      "[{open E1}]",
		"C1:E2":         "[{open E1} {open D2} {open E2}]",
		"!E1 D1:F1":     "[{flag E1} {open F1}]",
		"!C1:E1 !E1":    "[{flag E1}]",
		"!D1:E1 !D1":    "[{flag E1} {unflag D1}]",
		"!D1 !D1:D2":    "[{unflag D1} {flag D2}]",
		"!C1 !A1:B2 G5": "[{open G5}]",
	} {
		if moves, err := planOf(t, g, text); err != nil || fmt.Sprint(moves) != want {
			t.Errorf("%s: %v, %v", text, moves, err)
		}
	}
	wantBoard(t, g, engine.Running, "..1F### ..2#### ..2#### ..3#### ..2####")
}

func TestPlanRefusals(t *testing.T) {
	started := minefield(t, walledField)
	wantMove(t, started, ms.Flag, "D1", nil)
	fresh := ms.New(started.Level())
	for _, c := range []struct {
		game       *ms.Game
		text, cell string
		want       error
	}{
		{started, "E1 D1", "D1", ms.ErrFlagged},
		{started, "C1:D1", "D1", ms.ErrFlagged},
		{started, "unflag E1", "E1", ms.ErrNoFlag},
		{started, "chord E1", "E1", ms.ErrNoNumber},
		{started, "!E1 E2 E1", "E1", ms.ErrFlagged},
		{started, "A1 C2 C3", "C2", ms.ErrFlagCount},
		{started, "A1 B2", "A1", ms.ErrNoEffect},
		{started, "!C1", "C1", ms.ErrNoEffect},
		{started, "A1:C1", "A1", ms.ErrNoEffect},
		{started, "E1 G5:I9", "I9", ms.ErrOffBoard},
		{fresh, "!B2 !C3", "B2", ms.ErrNotStarted},
	} {
		moves, err := planOf(t, c.game, c.text)
		if e, ok := errors.AsType[*ms.CellError](err); !ok || moves != nil || e.Cell.String() != c.cell || !errors.Is(err, c.want) {
			t.Errorf("%s: %v, %v", c.text, moves, err)
		}
	}
	if moves, err := planOf(t, fresh, "C3 !G5"); err != nil || fmt.Sprint(moves) != "[{open C3} {flag G5}]" {
		t.Errorf("a first list: %v, %v", moves, err)
	}
	if moves, err := planOf(t, fresh, "!B1 A1:C1"); err != nil || fmt.Sprint(moves) != "[{open A1} {flag B1} {open C1}]" {
		t.Errorf("a first list that begins with a flag: %v, %v", moves, err)
	}
	if _, err := ms.Plan(started.View(), nil); !errors.Is(err, ms.ErrNoEffect) {
		t.Errorf("an empty list: %v", err)
	}
}

func TestAPlanNamesWhatItSkips(t *testing.T) {
	v := minefield(t, walledField).View()
	for text, want := range map[string]map[string]error{
		"C2 G5":              {"C2": ms.ErrFlagCount},
		"A1 !B2 A3:B4 G5":    {"A1": ms.ErrNoEffect, "B2": ms.ErrNoEffect, "A3": ms.ErrNoEffect},
		"G5 !G5":             {"G5": ms.ErrNoEffect},
		"G5 unflag E1":       {"E1": ms.ErrNoFlag},
		"G5 chord E1":        {"E1": ms.ErrNoNumber},
		"G5 G5 C1 !D1 C1 C1": {},
	} {
		entries, _ := ms.ParseCells(text, v.Level, false, actionWords)
		_, skips, err := ms.PlanWithSkips(v, entries)
		got := map[string]error{}
		for _, skip := range skips {
			got[skip.Cell.String()] = skip.Err
		}
		if err != nil || !maps.Equal(got, want) {
			t.Errorf("%s: %v, %v", text, got, err)
		}
	}
}

func TestMineBeforeTheLastSafeCellLoses(t *testing.T) {
	g := minefield(t, walledField)
	wantMove(t, g, ms.Open, "G1 D2 E5", nil)
	moves, err := planOf(t, g, "G5 F5")
	if err != nil {
		t.Fatal(err)
	}
	if first, second := g.Play(moves[0]), g.Play(moves[1]); first != nil || !errors.Is(second, engine.ErrOver) || g.Status() != engine.Lost {
		t.Error(first, second, g.Status())
	}
}

func TestOnlyACascadeSpoilsAPlannedMove(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, _ := anyStartedGame(t)
		zeros := func() (n int) {
			for _, f := range g.View().Faces {
				if f == 0 {
					n++
				}
			}
			return n
		}
		for range 6 {
			moves, _ := ms.Plan(g.View(), anyEntries(t, g.Level()))
			before := zeros()
			for _, m := range moves {
				if err := g.Play(m); err != nil && g.Status() == engine.Running && zeros() == before {
					t.Fatalf("%v of %v: %v\n%s", m, moves, err, drawBoard(g))
				}
			}
		}
	})
}
