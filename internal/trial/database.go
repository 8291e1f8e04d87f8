package trial

import (
	"context"
	"database/sql"
	"fmt"
	"net/url"
	"strings"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver "pgx"
	_ "github.com/mattn/go-sqlite3"    // the driver "sqlite3"

	"pegmine/engine/minesweeper"
	"pegmine/store"
)

// Database looks into a bot's database from outside.
type Database struct{ *sql.DB }

// Inspect opens a SQLite file or a postgres:// URL. A file is opened read-only,
// so that tidying up after a crash is left to the bot.
func Inspect(database string) (Database, error) {
	driver := "pgx"
	if !strings.Contains(database, "://") {
		driver, database = "sqlite3", "file:"+(&url.URL{Path: database}).EscapedPath()+"?mode=ro&_busy_timeout=30000"
	}
	db, err := sql.Open(driver, database)
	if err == nil {
		db.SetMaxOpenConns(2)
	}
	return Database{db}, err
}

// Secret is a game's code or mine layout.
func (d Database) Secret(ctx context.Context, game store.ID) (secret []byte, err error) {
	if err = d.QueryRowContext(ctx, "SELECT secret FROM games WHERE id = $1", int64(game)).Scan(&secret); err != nil {
		err = fmt.Errorf("the secret of game %d: %w", game, err)
	}
	return secret, err
}

// Hidden lists the mines and the safe cells of a minefield that are neither open nor flagged.
func (d Database) Hidden(ctx context.Context, game store.ID) (mines, safe []minesweeper.Cell, err error) {
	var id string
	var secret, position []byte
	if err := d.QueryRowContext(ctx, "SELECT level, secret, position FROM games WHERE id = $1", int64(game)).Scan(&id, &secret, &position); err != nil {
		return nil, nil, fmt.Errorf("the position of game %d: %w", game, err)
	}
	level, err := minesweeper.LevelByID(id)
	if err != nil {
		return nil, nil, err
	}
	g, err := minesweeper.Restore(level, secret, position)
	if err != nil {
		return nil, nil, err
	}
	view := g.View()
	for c := range level.Area().Cells() {
		switch {
		case view.At(c) != minesweeper.Hidden:
		case mined(level, secret, c):
			mines = append(mines, c)
		default:
			safe = append(safe, c)
		}
	}
	return mines, safe, nil
}

func mined(l minesweeper.Level, layout []byte, c minesweeper.Cell) bool {
	i := l.Index(c)
	return i/8 < len(layout) && layout[i/8]>>(i%8)&1 == 1
}
