package games

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/games/rules"
	"pegmine/internal/testdb"
	"pegmine/store"
)

const (
	ann store.ID = 1 + iota
	bob
	cat
	manager
	server store.ID = 77
)

var (
	easy     = store.Board{Kind: rules.CodeBreaker.Kind, Level: "easy"}
	beginner = store.Board{Kind: rules.Minesweeper.Kind, Level: "beginner"}
)

// world is a core with a clock that the test moves, and secrets that it can work out.
type world struct {
	*Core
	t   *testing.T
	now time.Time
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func newWorld(t *testing.T, database string) *world {
	db := must(store.Open(t.Context(), store.Options{Database: database}))
	t.Cleanup(func() { _ = db.Close() })
	return &world{New(db, slog.New(slog.DiscardHandler), seeded), t, time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)}
}

func start(t *testing.T) *world { return newWorld(t, testdb.SQLite(t)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// as makes a call a second after the last.
func (w *world) as(player store.ID) *Call {
	w.now = w.now.Add(time.Second)
	key := store.ID(w.now.Sub(store.ID(0).Time()).Milliseconds() << 22)
	return &Call{Key: key, Player: player, Guild: server, Now: w.now, Name: "p", Manager: player == manager}
}

func (w *world) free(player store.ID, b store.Board) *Game {
	return must(w.Start(w.t.Context(), w.as(player), FreePlay{Puzzle: rules.Of(b), Level: b.Level, NoGuess: &b.NoGuess})).Game
}

func moves(all ...rules.Move) action {
	return func(t *Turn) error {
		for _, m := range all {
			if err := t.Play(m); err != nil {
				return err
			}
		}
		return nil
	}
}

func (w *world) play(player store.ID, g *Game, all ...rules.Move) *Game {
	return must(w.Play(w.t.Context(), w.as(player), Target{ID: g.ID}, moves(all...)))
}

var miss = rules.Move{Row: codebreaker.Row{1, 0, 0}}

func answer(b store.Board) rules.Move {
	return rules.Move{Row: codebreaker.DrawCode(rules.CodeLevel(b), seeded())}
}

func cell(action minesweeper.Action, c minesweeper.Cell) rules.Move {
	return rules.Move{Move: minesweeper.Move{Action: action, Cell: c}}
}

// sweep wins a minefield that was opened at A1.
func (w *world) sweep(player store.ID, g *Game) *Game {
	l := rules.FieldLevel(g.Board)
	known := minesweeper.New(l)
	if err := known.Start(minesweeper.Lay(l, minesweeper.Cell{}, seeded()), minesweeper.Cell{}); err != nil {
		w.t.Fatal(err)
	}
	known.Resign()
	mines := known.View()
	for c := range l.Area().Cells() {
		if mines.At(c) == minesweeper.Hidden && g.View().Field.At(c) == minesweeper.Hidden {
			g = w.play(player, g, cell(minesweeper.Open, c))
		}
	}
	return g
}

func (w *world) tallies(player store.ID) []store.Tally {
	return must(Read(w.t.Context(), w.Core, w.as(player), func(tx *store.Tx) ([]store.Tally, error) { return tx.Tallies(player) }))
}

func second[T any](_ T, err error) error { return err }

func (w *world) refused(err, want error) {
	w.t.Helper()
	if !errors.Is(err, want) {
		w.t.Errorf("got %v, want %v", err, want)
	}
}

func hidden(g *Game) minesweeper.Cell {
	v := g.View().Field
	i := slices.Index(v.Faces, minesweeper.Hidden)
	return minesweeper.Cell{Column: i % v.Level.Columns, Row: i / v.Level.Columns}
}
