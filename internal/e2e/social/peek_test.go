package social

import (
	"slices"
	"strings"
	"time"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/player"
	"pegmine/internal/standin/chat"
)

// Figures can be checked only if a test decides how each game goes. So these
// players read the secret from the database, and then move as anybody does.

// typed plays text: by command, or on a shared board through its Type button.
func (p person) typed(command, option, text string) player.Reply {
	p.t.Helper()
	if p.Peek().Mode != "coop" {
		return p.Run(command, option, text).Shows()
	}
	p.Press("type")
	return p.Submit(text).Shows()
}

// miss plays rows of one colour, which no standard level allows as a code.
func (p person) miss(rows int) (reply player.Reply) {
	p.t.Helper()
	for range rows {
		reply = p.typed("guess", "pegs", strings.Repeat("1 ", len(p.Peek().Code())))
	}
	return reply
}

// crack wins the Code Breaker game in so many more rows, the last after a wait.
func (p person) crack(rows int, after time.Duration) player.Reply {
	p.t.Helper()
	p.miss(rows - 1)
	p.wait(after)
	return p.typed("guess", "pegs", p.Peek().Code().String())
}

// win plays a whole game of easy Code Breaker, which takes two rows or more.
func (p person) win(rows int, took time.Duration) player.Reply {
	p.t.Helper()
	p.Run(pegs, "level", "easy")
	return p.crack(rows, took)
}

// lose gives up a game of easy Code Breaker after one row.
func (p person) lose() player.Reply {
	p.t.Helper()
	p.Run(pegs, "level", "easy")
	p.miss(1)
	p.wait(time.Second)
	return p.giveUp()
}

func (p person) giveUp() player.Reply {
	p.t.Helper()
	return p.Press("menu", "quit", "resign")
}

// sweep wins the Minesweeper game after a wait.
func (p person) sweep(after time.Duration) (reply player.Reply) {
	p.t.Helper()
	p.wait(after)
	// A later list must not name a cell that an earlier one opened, which would be a chord.
	const listed = 150
	f := p.PeekField()
	needed := slices.DeleteFunc(f.Safe, func(c minesweeper.Cell) bool {
		return f.Play(minesweeper.Move{Action: minesweeper.Open, Cell: c}) != nil
	})
	for cells := range slices.Chunk(needed, listed) {
		reply = p.typed("dig", "cells", player.Names(cells...))
	}
	return reply
}

func (p person) explode() player.Reply {
	p.t.Helper()
	return p.typed("dig", "cells", p.PeekField().Mines[0].String())
}

// solve wins the game of either kind after a wait. A code takes two rows.
func (p person) solve(after time.Duration) player.Reply {
	p.t.Helper()
	if p.Peek().Kind == pegs {
		return p.crack(2, after)
	}
	return p.sweep(after)
}

// dig starts a game of Minesweeper and makes its first opening.
func (p person) dig(options ...string) {
	p.t.Helper()
	p.Run(mines, options...)
	p.Run("dig", "cells", "A1").Ends(engine.Running)
}

// layout lays mines on the cells of ranges such as "D1:D10".
func (w *world) layout(level minesweeper.Level, cells string) minesweeper.Layout {
	w.t.Helper()
	entries, err := minesweeper.ParseCells(cells, level, false, minesweeper.Words{})
	if err != nil {
		w.t.Fatal(err)
	}
	var all []minesweeper.Cell
	for _, e := range entries {
		all = slices.AppendSeq(all, e.Area.Cells())
	}
	return minesweeper.LayAt(level, all...)
}

// plant gives a new Minesweeper game known mines, and its first opening at A1.
func (p person) plant(cells string) {
	p.t.Helper()
	level, err := minesweeper.LevelByID(p.Peek().Level)
	if err != nil {
		p.t.Fatal(err)
	}
	p.plantOn(level, cells)
}

func (p person) plantOn(level minesweeper.Level, cells string) {
	p.t.Helper()
	game := minesweeper.New(level)
	if err := game.Start(p.layout(level, cells), minesweeper.Cell{}); err != nil {
		p.t.Fatal(err)
	}
	secret, position := game.Save()
	p.exec(`UPDATE games SET secret = $1, position = $2, moves = 1 WHERE id = $3`, []byte(secret), position, p.gameID())
	p.exec(`INSERT INTO moves (game_id, number, player_id, elapsed, move) VALUES ($1, 1, 0, 0, 'open A1')`, p.gameID())
}

// plantCode gives a new Code Breaker game a known code.
func (p person) plantCode(code ...byte) {
	p.t.Helper()
	p.exec(`UPDATE games SET secret = $1 WHERE id = $2`, code, p.gameID())
}

func (p person) gameID() int64 { return subject(p.Message) }

// subject is the id under which the game or the challenge of a message is stored.
func subject(m chat.Message) int64 { return int64(player.Subject(m)) }
