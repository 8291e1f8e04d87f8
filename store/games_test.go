package store_test

import (
	"encoding/json"
	"errors"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/internal/testdb"
	"pegmine/store"
)

func (f *fixture) game(id store.ID) (*store.Game, error) {
	return tryRead(f, func(tx *store.Tx) (*store.Game, error) { return tx.Game(id) })
}

// wantStored compares the exported fields.
func (f *fixture) wantStored(what string, want *store.Game) {
	f.tb.Helper()
	got, err := f.game(want.ID)
	a, errA := json.Marshal(got)
	b, errB := json.Marshal(want)
	must(f.tb, errors.Join(err, errA, errB))
	same(f.tb, what, string(a), string(b))
}

func TestEveryChangeToAGameIsSaved(t *testing.T) {
	changes := map[string]func(*store.Game){
		"position":    func(g *store.Game) { g.Position, g.Controls = []byte{0, 255}, []byte{} },
		"counts":      func(g *store.Game) { g.Moves, g.HintedAt = 7, 3 },
		"private":     func(g *store.Game) { g.Private = true },
		"clock":       func(g *store.Game) { g.Clock = engine.Clock{Spent: time.Hour, Since: start, Started: true} },
		"pause":       func(g *store.Game) { g.Clock.Paused = true },
		"status":      func(g *store.Game) { g.Status = engine.Lost },
		"same length": func(g *store.Game) { g.Secret[0]++ },
		"board":       func(g *store.Game) { g.Board = noGuess },
		"mode":        func(g *store.Game) { g.Mode, g.Round = store.Race, g.ID },
		"host":        func(g *store.Game) { g.Player = bob },
		"guild":       func(g *store.Game) { g.Guild = away },
		"locale":      func(g *store.Game) { g.Locale = "uk" },
	}
	each(t, func(t *testing.T, f *fixture) {
		for name, change := range changes {
			want := f.save(f.newGame(ann, home, easy, store.Solo))
			f.wantStored("a new game", want)
			f.do(ann, func(tx *store.Tx) error {
				g, err := tx.Game(want.ID)
				if err != nil {
					return err
				}
				change(g)
				return tx.SaveGame(g)
			})
			change(want)
			f.wantStored(name, want)
		}
	})
}

func TestAGameIsSavedByASecondAttempt(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		g, undone := f.newGame(ann, home, easy, store.Solo), errors.New("undone")
		wantError(t, "first attempt", f.try(ann, func(tx *store.Tx) error { return errors.Join(tx.SaveGame(g), undone) }), undone)
		_, err := f.game(g.ID)
		wantError(t, "the undone game", err, store.ErrNotFound)
		f.wantStored("second attempt", f.save(g))
	})
}

func TestADamagedGameSaysSoAndCanBeDeleted(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		damages := []string{"format = 2", "status = 9", "moves = -1", "spent = -1"}
		if !testdb.IsPostgres(f.database) {
			damages = append(damages, "moves = 'many'", "position = 1.5")
		}
		for _, damage := range damages {
			g := f.save(f.newGame(ann, home, easy, store.Coop))
			f.do(ann, func(tx *store.Tx) error { return move(tx, g.ID, ann) })
			f.exec("UPDATE games SET " + damage)
			got, err := f.game(g.ID)
			wantError(t, damage, err, engine.ErrDamaged)
			same(t, "its player", got.Player, ann)
			f.do(ann, func(tx *store.Tx) error { return tx.DeleteGame(g.ID) })
			same(t, "rows left", f.count("games")+f.count("moves")+f.count("seats"), 0)
		}
	})
}

func TestFindingAPlayersGames(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		want := func(free, touched store.ID, last store.Board, kind engine.Kind) {
			t.Helper()
			expect(f, "free", free, func(tx *store.Tx) (store.ID, error) { return tx.FreeGame(ann, beginner.Kind) })
			expect(f, "touched", touched, func(tx *store.Tx) (store.ID, error) { return tx.TouchedGame(ann, beginner.Kind) })
			expect(f, "last board", last, func(tx *store.Tx) (store.Board, error) { return tx.LastBoard(ann, beginner.Kind) })
			expect(f, "last kind", kind, func(tx *store.Tx) (engine.Kind, error) { return tx.LastKind(ann) })
		}
		f.save(f.newGame(bob, home, beginner, store.Solo))
		want(0, 0, store.Board{Kind: beginner.Kind}, "")

		solo := f.save(f.newGame(ann, home, noGuess, store.Solo))
		daily := f.save(f.newGame(ann, home, beginner, store.Daily))
		f.save(f.newGame(ann, home, beginner, store.Coop))
		want(solo.ID, daily.ID, noGuess, beginner.Kind)

		f.save(solo)
		f.save(f.newGame(ann, home, easy, store.Solo))
		want(solo.ID, solo.ID, noGuess, easy.Kind)

		solo.Status = engine.Won
		f.save(solo)
		want(0, 0, noGuess, easy.Kind)
		f.save(daily)
		want(0, daily.ID, noGuess, easy.Kind)
	})
}

func TestMovesAndSeats(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		g := f.save(f.newGame(ann, home, easy, store.Coop))
		f.name(ann, home, "Ann")
		f.name(bob, away, "Bob elsewhere")
		moves := []store.Move{{Number: 1, Player: ann, Text: "1 2 3 4"}, {Number: 2, Player: bob, Elapsed: 3725000, Text: "'; --"}}
		f.do(ann, func(tx *store.Tx) error { return errors.Join(tx.AddMove(g.ID, moves[1]), tx.AddMove(g.ID, moves[0])) })
		if f.try(ann, func(tx *store.Tx) error { return tx.AddMove(g.ID, moves[0]) }) == nil {
			t.Error("a move's number was used twice")
		}
		expect(f, "moves", moves, func(tx *store.Tx) ([]store.Move, error) { return tx.Moves(g.ID) })

		seats := []store.Seat{
			{Member: store.Member{Player: bob}, Moves: 1, LastMove: 2, Controls: []byte{1}},
			{Member: store.Member{Player: ann, Name: "Ann"}, Moves: 1, LastMove: 1, Controls: []byte{2}},
		}
		for _, seat := range []store.Seat{{Member: seats[0].Member}, seats[1], seats[0]} {
			f.do(seat.Player, func(tx *store.Tx) error { return tx.SaveSeat(g.ID, seat) })
		}
		expect(f, "seats", seats, func(tx *store.Tx) ([]store.Seat, error) { return tx.Seats(g) })
	})
}

func TestPlayersPressingOneGameLoseNoMove(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		const players, presses = 20, 4
		g := f.save(f.newGame(ann, home, beginner, store.Coop))
		must(t, errors.Join(f.together(players*presses, func(f *fixture, i int) error {
			player := ann + store.ID(i/presses)
			return f.try(player, func(tx *store.Tx) error { return move(tx, g.ID, player) })
		})...))
		g.Moves = players * presses
		f.wantStored("the game", g)
		same(t, "moves, and seats with every move", []int{f.count("moves"), f.count("seats WHERE moves = 4")}, []int{g.Moves, players})
	})
}
