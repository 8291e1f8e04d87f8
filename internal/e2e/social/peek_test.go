package social

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/standin/chat"
)

// Figures can be checked only if a test decides how each game goes. So these
// players read the secret from the database, and then move as anybody does.

// stored is the row of a game.
type stored struct {
	id                int64
	kind, level, mode string
	secret, position  []byte
}

// subject is the id of the game or the challenge that a message's buttons are for.
func (w *world) subject(m chat.Message) int64 {
	w.t.Helper()
	_, args, _ := strings.Cut(m.Rows[0].Components[0].CustomID, ":")
	text, _, _ := strings.Cut(args, ":")
	id, err := strconv.ParseInt(text, 36, 64)
	if err != nil {
		w.t.Fatalf("%v in:\n%s", err, rig.Describe(m))
	}
	return id
}

// peek reads the running game that the player looks at.
func (p player) peek() stored {
	p.t.Helper()
	g := stored{id: p.subject(p.Message)}
	err := p.db.QueryRowContext(p.t.Context(), `SELECT kind, level, mode, secret, position FROM games WHERE id = $1`, g.id).
		Scan(&g.kind, &g.level, &g.mode, &g.secret, &g.position)
	if err != nil {
		p.t.Fatalf("%v for:\n%s", err, rig.Describe(p.Message))
	}
	return g
}

func (p player) code() codebreaker.Row {
	p.t.Helper()
	var code codebreaker.Row
	for _, peg := range p.peek().secret {
		code = append(code, codebreaker.Peg(peg))
	}
	return code
}

// typed plays text: by command, or on a shared board through its Type button.
func (p player) typed(command, option, text string) rig.Reply {
	p.t.Helper()
	if p.peek().mode != "coop" {
		return p.Run(command, option, text).Shows()
	}
	p.use("type")
	return p.Submit(text).Shows()
}

// miss plays rows of one colour, which no standard level allows as a code.
func (p player) miss(rows int) (reply rig.Reply) {
	p.t.Helper()
	for range rows {
		reply = p.typed("guess", "pegs", strings.Repeat("1 ", len(p.code())))
	}
	return reply
}

// crack wins the Code Breaker game in so many more rows, the last after a wait.
func (p player) crack(rows int, after time.Duration) rig.Reply {
	p.t.Helper()
	p.miss(rows - 1)
	p.wait(after)
	return p.typed("guess", "pegs", p.code().String())
}

// win plays a whole game of easy Code Breaker, which takes two rows or more.
func (p player) win(rows int, took time.Duration) rig.Reply {
	p.t.Helper()
	p.Run(pegs, "level", "easy")
	return p.crack(rows, took)
}

// lose gives up a game of easy Code Breaker after one row.
func (p player) lose() rig.Reply {
	p.t.Helper()
	p.Run(pegs, "level", "easy")
	p.miss(1)
	p.wait(time.Second)
	return p.giveUp()
}

func (p player) giveUp() rig.Reply {
	p.t.Helper()
	p.use("menu")
	p.use("quit")
	return p.use("resign")
}

// field is a Minesweeper game that has had its first opening.
type field struct {
	*minesweeper.Game
	mines []minesweeper.Cell
}

func (p player) field() field {
	p.t.Helper()
	g := p.peek()
	level, err := minesweeper.LevelByID(g.level)
	if err != nil {
		p.t.Fatal(err)
	}
	game, err := minesweeper.Restore(level, g.secret, g.position)
	if err != nil {
		p.t.Fatal(err)
	}
	f := field{Game: game}
	for c := range level.Area().Cells() {
		if i := level.Index(c); g.secret[i/8]>>(i%8)&1 == 1 {
			f.mines = append(f.mines, c)
		}
	}
	return f
}

// clear wins the field, and lists the cells that it had to dig.
func (f field) clear() (cells []string) {
	for c := range f.Level().Area().Cells() {
		if !slices.Contains(f.mines, c) && f.Play(minesweeper.Move{Action: minesweeper.Open, Cell: c}) == nil {
			cells = append(cells, c.String())
		}
	}
	return cells
}

// sweep wins the Minesweeper game after a wait.
func (p player) sweep(after time.Duration) (reply rig.Reply) {
	p.t.Helper()
	p.wait(after)
	// A later list must not name a cell that an earlier one opened, which would be a chord.
	const listed = 150
	for cells := range slices.Chunk(p.field().clear(), listed) {
		reply = p.typed("dig", "cells", strings.Join(cells, " "))
	}
	return reply
}

func (p player) explode() rig.Reply {
	p.t.Helper()
	return p.typed("dig", "cells", p.field().mines[0].String())
}

// solve wins the game of either kind after a wait. A code takes two rows.
func (p player) solve(after time.Duration) rig.Reply {
	p.t.Helper()
	if p.peek().kind == pegs {
		return p.crack(2, after)
	}
	return p.sweep(after)
}

// dig starts a game of Minesweeper and makes its first opening, again if that wins it.
func (p player) dig(options ...string) {
	p.t.Helper()
	for {
		p.Run(mines, options...)
		if p.Run("dig", "cells", "A1").Shows(); !p.Can("🔄") {
			return
		}
	}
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
func (p player) plant(cells string) {
	p.t.Helper()
	g := p.peek()
	level, err := minesweeper.LevelByID(g.level)
	if err != nil {
		p.t.Fatal(err)
	}
	game := minesweeper.New(level)
	if err := game.Start(p.layout(level, cells), minesweeper.Cell{}); err != nil {
		p.t.Fatal(err)
	}
	secret, position := game.Save()
	p.exec(`UPDATE games SET secret = $1, position = $2, moves = 1 WHERE id = $3`, []byte(secret), position, g.id)
	p.exec(`INSERT INTO moves (game_id, number, player_id, elapsed, move) VALUES ($1, 1, 0, 0, 'open A1')`, g.id)
}

// plantCode gives a new Code Breaker game a known code.
func (p player) plantCode(code ...byte) {
	p.t.Helper()
	p.exec(`UPDATE games SET secret = $1 WHERE id = $2`, code, p.peek().id)
}
