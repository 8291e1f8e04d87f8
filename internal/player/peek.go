package player

import (
	"context"
	"database/sql"
	"fmt"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/standin/chat"
)

// Stored is a game as the database has it.
type Stored struct {
	Kind             engine.Kind
	Level, Mode      string
	Secret, Position []byte
}

// Peek reads a game from a bot's database.
func Peek(ctx context.Context, db *sql.DB, game chat.ID) (g Stored, err error) {
	row := db.QueryRowContext(ctx, "SELECT kind, level, mode, secret, position FROM games WHERE id = $1", int64(game))
	if err = row.Scan(&g.Kind, &g.Level, &g.Mode, &g.Secret, &g.Position); err != nil {
		err = fmt.Errorf("game %d: %w", game, err)
	}
	return g, err
}

// Code is the secret of a game of Code Breaker.
func (g Stored) Code() (code codebreaker.Row) {
	for _, peg := range g.Secret {
		code = append(code, codebreaker.Peg(peg))
	}
	return code
}

// Field is a game of Minesweeper that has had its first opening.
type Field struct {
	*minesweeper.Game
	// Mines and Safe are the cells that are neither open nor flagged.
	Mines, Safe []minesweeper.Cell
}

// PeekField reads a game of Minesweeper from a bot's database.
func PeekField(ctx context.Context, db *sql.DB, game chat.ID) (f Field, err error) {
	g, err := Peek(ctx, db, game)
	if err != nil {
		return f, err
	}
	level, err := minesweeper.LevelByID(g.Level)
	if err != nil {
		return f, err
	}
	if f.Game, err = minesweeper.Restore(level, g.Secret, g.Position); err != nil {
		return f, err
	}
	view := f.View()
	for c := range level.Area().Cells() {
		switch {
		case view.At(c) != minesweeper.Hidden:
		case mined(level, g.Secret, c):
			f.Mines = append(f.Mines, c)
		default:
			f.Safe = append(f.Safe, c)
		}
	}
	return f, nil
}

func mined(l minesweeper.Level, layout []byte, c minesweeper.Cell) bool {
	i := l.Index(c)
	return i/8 < len(layout) && layout[i/8]>>(i%8)&1 == 1
}
