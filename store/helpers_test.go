package store_test

import (
	"errors"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/internal/testdb"
	"pegmine/store"
	"pegmine/store/internal/dbtest"
)

// The ids are as long as Discord's, so that none is part of another value by chance.
const (
	ann, bob, cat store.ID = 411111111111111111, 422222222222222222, 433333333333333333
	home, away    store.ID = 511111111111111111, 522222222222222222
)

var (
	easy     = store.Board{Kind: "codebreaker", Level: "easy"}
	beginner = store.Board{Kind: "minesweeper", Level: "beginner"}
	noGuess  = store.Board{Kind: "minesweeper", Level: "beginner", NoGuess: true}

	// start is a Wednesday.
	start = time.Date(2026, time.March, 25, 12, 0, 0, 0, time.UTC)

	must   = dbtest.Must
	serial atomic.Int64
)

// idAt makes a new snowflake of the given time.
func idAt(t time.Time) store.ID {
	return store.ID(t.Sub(store.ID(0).Time()).Milliseconds()<<22 + serial.Add(1)%(1<<22))
}

// fixture is an open store with a clock, which dates its interactions.
type fixture struct {
	*store.Store
	tb       testing.TB
	database string
	now      time.Time
}

func open(tb testing.TB, database string) *fixture {
	tb.Helper()
	s, err := store.Open(tb.Context(), store.Options{Database: database})
	must(tb, err)
	tb.Cleanup(func() { must(tb, s.Close()) })
	return &fixture{s, tb, database, start}
}

// each runs test on a fresh store of each kind.
func each(t *testing.T, test func(t *testing.T, f *fixture)) {
	t.Helper()
	t.Parallel()
	testdb.Each(t, func(t *testing.T, database string) { test(t, open(t, database)) })
}

// replica is a second process's store, where the database allows one.
func (f *fixture) replica() *fixture {
	if testdb.IsPostgres(f.database) {
		return open(f.tb, f.database)
	}
	return f
}

func (f *fixture) id() store.ID { return idAt(f.now) }

func (f *fixture) try(player store.ID, change func(*store.Tx) error) error {
	return f.Update(f.tb.Context(), f.id(), player, change)
}

func (f *fixture) do(player store.ID, change func(*store.Tx) error) {
	f.tb.Helper()
	must(f.tb, f.try(player, change))
}

func tryRead[T any](f *fixture, get func(*store.Tx) (T, error)) (value T, err error) {
	err = f.View(f.tb.Context(), func(tx *store.Tx) (err error) {
		value, err = get(tx)
		return err
	})
	return value, err
}

func read[T any](f *fixture, get func(*store.Tx) (T, error)) T {
	f.tb.Helper()
	value, err := tryRead(f, get)
	must(f.tb, err)
	return value
}

// expect reads a value and compares it with want.
func expect[T any](f *fixture, what string, want T, get func(*store.Tx) (T, error)) {
	f.tb.Helper()
	same(f.tb, what, read(f, get), want)
}

// same takes an empty slice for a nil one.
func same[T any](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if g, w := reflect.ValueOf(got), reflect.ValueOf(want); g.Kind() == reflect.Slice && g.Len()+w.Len() == 0 {
		return
	}
	if !reflect.DeepEqual(got, want) {
		tb.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func (f *fixture) exec(query string, args ...any) {
	f.tb.Helper()
	db := testdb.SQL(f.tb, f.database)
	defer db.Close()
	_, err := db.ExecContext(f.tb.Context(), query, args...)
	must(f.tb, err)
}

func (f *fixture) count(from string) (n int) {
	f.tb.Helper()
	db := testdb.SQL(f.tb, f.database)
	defer db.Close()
	must(f.tb, db.QueryRowContext(f.tb.Context(), "SELECT COUNT(*) FROM "+from).Scan(&n))
	return n
}

// together runs n calls at once, spread over two replicas, and returns their errors.
func (f *fixture) together(n int, call func(f *fixture, i int) error) []error {
	replicas := []*fixture{f, f.replica()}
	errs := make([]error, n)
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { errs[i] = call(replicas[i%2], i) })
	}
	wg.Wait()
	return errs
}

func (f *fixture) newGame(player, guild store.ID, b store.Board, mode store.Mode) *store.Game {
	return &store.Game{
		ID: f.id(), Board: b, Mode: mode, Player: player, Guild: guild, Status: engine.Running, HintedAt: store.NoHint,
		Secret: []byte("secret"), Position: []byte("position"), Controls: []byte("controls"),
	}
}

func (f *fixture) save(g *store.Game) *store.Game {
	f.tb.Helper()
	f.do(g.Player, func(tx *store.Tx) error { return tx.SaveGame(g) })
	return g
}

func (f *fixture) name(player, guild store.ID, name string) {
	f.tb.Helper()
	f.do(player, func(tx *store.Tx) error { return tx.SaveName(player, guild, name) })
}

func (f *fixture) hide(player store.ID, hidden bool) {
	f.tb.Helper()
	f.do(player, func(tx *store.Tx) error { return tx.SaveSettings(player, store.Settings{Hidden: hidden}) })
}

// won is a ranked win on the beginner board, a second after the clock's last use.
func (f *fixture) won(player, guild store.ID, elapsed store.Millis) store.Result {
	f.now = f.now.Add(time.Second)
	return store.Result{
		Game: f.id(), Player: player, Guild: guild, Board: beginner, Class: store.Ranked, Won: true,
		Score: store.Score{Elapsed: elapsed}, FinishedAt: store.MillisOf(f.now),
	}
}

func (f *fixture) record(r store.Result) store.Result {
	f.tb.Helper()
	f.do(r.Player, func(tx *store.Tx) error { return tx.Record(&r) })
	return r
}

func (f *fixture) board(guild store.ID, by store.Measure, caller store.ID) store.Leaderboard {
	f.tb.Helper()
	return read(f, func(tx *store.Tx) (store.Leaderboard, error) {
		return tx.Leaderboard(store.Ranking{Guild: guild, Board: beginner, By: by, Period: store.AllTime, Caller: caller, Now: f.now})
	})
}

// wantOrder checks who is on a server's board of best beginner times.
func (f *fixture) wantOrder(what string, guild store.ID, want ...store.ID) {
	f.tb.Helper()
	var got []store.ID
	for _, s := range f.board(guild, store.ByBest, 0).Standings {
		got = append(got, s.Player)
	}
	same(f.tb, what, got, want)
}

func (f *fixture) tallies(player store.ID) []store.Tally {
	f.tb.Helper()
	return read(f, func(tx *store.Tx) ([]store.Tally, error) { return tx.Tallies(player) })
}

// move adds a move and a seat to a co-op game, as a press does.
func move(tx *store.Tx, game, player store.ID) error {
	g, err := tx.Game(game)
	if err != nil {
		return err
	}
	seats, err := tx.Seats(g)
	if err != nil {
		return err
	}
	seat := store.Seat{Member: store.Member{Player: player}}
	for _, s := range seats {
		if s.Player == player {
			seat = s
		}
	}
	g.Moves++
	seat.Moves, seat.LastMove = seat.Moves+1, g.Moves
	return errors.Join(tx.SaveSeat(game, seat), tx.AddMove(game, store.Move{Number: g.Moves, Player: player, Text: "C4"}), tx.SaveGame(g))
}

func wantError(tb testing.TB, what string, got, want error) {
	tb.Helper()
	if !errors.Is(got, want) {
		tb.Errorf("%s: got the error %v, want %v", what, got, want)
	}
}
