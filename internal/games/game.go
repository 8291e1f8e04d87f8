package games

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"pegmine/engine"
	"pegmine/internal/games/rules"
	"pegmine/store"
)

// Game is a game as the caller may see it. Its row has no Secret.
type Game struct {
	*store.Game
	Puzzle *rules.Puzzle
	Rules  Mode
	// Seats are a shared game's players, the caller first, and nil otherwise.
	Seats  []store.Seat
	GaveUp bool
	// Ended says that this call ended the game. Unplayed says that its typed move
	// was not played, as it may have been meant for a game that is over.
	Ended, Unplayed bool
	// Result and Earned are read from the database, so an end looks the same long
	// after. They are unset in a running or a shared game.
	Result store.Result
	Earned []store.Achievement
	// Struck says that the server's managers have taken the result or its player off their tables.
	Struck bool
	// Season is the number of the server's season, if the result took a place in it.
	Season int
	// Daily and Leg are set at the end of a daily, and of a tournament's puzzle.
	Daily *DailyEnd
	Leg   *LegEnd
	// Sealed keeps even a finished game's secret, until its tournament is over.
	Sealed bool
	// Answered says that this call made the move that the game was Asking for.
	Answered bool

	position rules.Position
	// view is kept until the next move, since a large minefield is costly.
	view *rules.View
	// unsaved holds the moves that this call has made.
	unsaved []string
	// opening is the move that waits for a no-guess layout.
	opening *rules.Move
}

// View is the board.
func (g *Game) View() *rules.View {
	if g.view == nil {
		if g.view = new(g.position.View()); g.Sealed && g.position.Status() == engine.Lost {
			g.view.Conceal()
		}
	}
	return g.view
}

// Over reports whether the game has been won or lost.
func (g *Game) Over() bool { return g.position.Status() != engine.Running }

// Lives is how many more mines it takes to lose.
func (g *Game) Lives() int { return g.position.Lives() }

// Stopped reports a stopped clock. A running game's board must then stay hidden.
func (g *Game) Stopped() bool { return g.Clock.Started && !g.Clock.Running() }

// Begun reports whether the game counts as played. One of a round does at once,
// since each player has one try, and so does practice. Any other is deleted if it is given up before a move.
func (g *Game) Begun() bool {
	return g.Moves > 0 || len(g.unsaved) > 0 || g.Round != 0 || g.Rules.TakeBack
}

// Unchanged reports whether the game looks as it did when it was read earlier.
func (g *Game) Unchanged(earlier *Game) bool {
	return g.Moves == earlier.Moves && g.Status == earlier.Status && g.Stopped() == earlier.Stopped() && bytes.Equal(g.Controls, earlier.Controls)
}

// Score is how a finished game went.
func (g *Game) Score() store.Score {
	return store.Score{Turns: g.position.Outcome().Turns, Elapsed: store.Millis(g.Clock.Spent.Milliseconds()), Paused: g.Clock.Paused}
}

// Movers are the seats of those who have made a move.
func (g *Game) Movers() []store.Seat {
	return slices.DeleteFunc(slices.Clone(g.Seats), func(s store.Seat) bool { return s.Moves == 0 })
}

// Late reports that the game's challenge, tournament or day has ended without it.
func (g *Game) Late(now time.Time) bool { return g.RoundEnd != 0 && store.MillisOf(now) >= g.RoundEnd }

func (g *Game) startClock(now time.Time) {
	if !g.Clock.Started {
		g.BeganAt = store.MillisOf(now)
	}
	g.Clock.Start(now)
}

func (g *Game) giveUp() {
	g.position.Resign()
	g.GaveUp, g.view = true, nil
}

// Look reads a game without changing it.
func (c *Core) Look(ctx context.Context, call *Call, target Target) (*Game, error) {
	return view(ctx, c, call, func(tx tx) (*Game, error) {
		id, _, err := tx.find(target)
		if err != nil {
			return nil, err
		}
		return tx.load(id)
	})
}

// load reads a game that the player may act on.
func (tx tx) load(id store.ID) (*Game, error) {
	tx.call.Game = id
	row, err := tx.Game(id)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, Gone
	case err != nil:
		return nil, err
	case !modes[row.Mode].Shared && row.Player != tx.call.Player:
		return nil, NotOwnerError{row.Kind}
	}
	g, err := tx.open(row)
	if err == nil && g.Over() {
		err = tx.loadResult(g)
	}
	return g, err
}

// loadOrDiscard deletes a damaged game and returns nil, so that its player can
// start another. A finished one is in nobody's way and its result still counts, so it stays.
func (tx tx) loadOrDiscard(id store.ID) (*Game, error) {
	g, err := tx.load(id)
	if !errors.Is(err, engine.ErrDamaged) {
		return g, err
	}
	if row, _ := tx.Game(id); row != nil && (row.Status == engine.Won || row.Status == engine.Lost) {
		return nil, err
	}
	tx.log.Warn("a damaged game is discarded", "game", id, "error", err)
	return nil, tx.DeleteGame(id)
}

// open brings a stored or a new row to life, and takes the secret out of it.
func (tx tx) open(row *store.Game) (g *Game, err error) {
	g = &Game{Game: row, Puzzle: rules.Of(row.Board), Rules: modes[row.Mode]}
	if g.Puzzle == nil {
		return nil, fmt.Errorf("%w: no such board", engine.ErrDamaged)
	}
	if g.position, err = g.Puzzle.Open(row, tx.random); err != nil {
		return nil, err
	}
	row.Secret, g.Sealed = nil, g.Rules.Tournament && !g.Late(tx.call.Now)
	if row.Status == engine.Lost && !g.Over() {
		g.giveUp()
	}
	if g.position.Status() != row.Status {
		return nil, fmt.Errorf("%w: the status disagrees with the position", engine.ErrDamaged)
	}
	if g.Rules.Shared {
		err = tx.takeSeat(g)
	}
	return g, err
}

func (tx tx) takeSeat(g *Game) error {
	seats, err := tx.Seats(g.Game)
	own := store.Seat{Member: store.Member{Player: tx.call.Player}}
	if i := slices.IndexFunc(seats, func(s store.Seat) bool { return s.Player == own.Player }); i >= 0 {
		own = seats[i]
		seats = slices.Delete(seats, i, i+1)
	}
	own.Name = tx.call.Name
	g.Seats = slices.Insert(seats, 0, own)
	return err
}

// save stores the game with its new moves, and its results if it has ended.
func (tx tx) save(g *Game) error {
	g.Ended = g.Over()
	if g.Status = g.position.Status(); g.GaveUp && !g.Begun() {
		return tx.DeleteGame(g.ID)
	}
	if err := tx.saveMoves(g); err != nil {
		return err
	}
	if g.Over() {
		g.Clock.Stop(tx.call.Now)
	}
	if g.Rules.Shared && g.Channel == 0 {
		g.Channel = tx.call.Channel
	}
	g.Secret, g.Position = g.position.Save()
	err := tx.SaveGame(g.Game)
	if g.Secret = nil; err == nil && g.Rules.Shared {
		err = tx.SaveSeat(g.ID, g.Seats[0])
	}
	if err == nil {
		err = tx.saveName()
	}
	if err != nil || !g.Over() {
		return err
	}
	return tx.record(g)
}

// saveMoves also starts the clock, so a move ends a pause.
func (tx tx) saveMoves(g *Game) error {
	for _, text := range g.unsaved {
		g.startClock(tx.call.Now)
		g.Moves++
		elapsed := store.Millis(g.Clock.Elapsed(tx.call.Now).Milliseconds())
		if err := tx.AddMove(g.ID, store.Move{Number: g.Moves, Player: tx.call.Player, Elapsed: elapsed, Text: text}); err != nil {
			return err
		}
		if g.Rules.Shared {
			g.Seats[0].Moves++
			g.Seats[0].LastMove = g.Moves
		}
	}
	g.unsaved = nil
	return nil
}
