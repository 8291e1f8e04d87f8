// Package stock makes the benchmark's databases, and fills them with history.
package stock

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver "pgx"
	_ "github.com/mattn/go-sqlite3"    // the driver "sqlite3"
)

// Database is an empty database for one bot.
type Database struct {
	// Name is the value for PEGMINE_DATABASE.
	Name string
	// Remove deletes it.
	Remove func() error

	driver string
}

// SQLite picks a new file in a folder.
func SQLite(folder string) (Database, error) {
	own, err := os.MkdirTemp(folder, "sqlite")
	return Database{Name: filepath.Join(own, "pegmine.db"), Remove: func() error { return os.RemoveAll(own) }, driver: "sqlite3"}, err
}

// Postgres makes a schema on a server, and touches nothing outside it.
func Postgres(ctx context.Context, server string) (Database, error) {
	u, err := url.Parse(server)
	if err != nil || !strings.HasPrefix(u.Scheme, "postgres") {
		return Database{}, errors.New("the PostgreSQL server must be given as a postgres:// URL")
	}
	schema := "pegmine_load_" + strings.ToLower(rand.Text()[:8])
	query := u.Query()
	query.Set("search_path", schema)
	u.RawQuery = query.Encode()
	d := Database{Name: u.String(), driver: "pgx"}
	d.Remove = func() error { return d.exec(context.WithoutCancel(ctx), "DROP SCHEMA "+schema+" CASCADE") }
	return d, d.exec(ctx, "CREATE SCHEMA "+schema)
}

func (d Database) open(use func(*sql.DB) error) error {
	db, err := sql.Open(d.driver, d.Name)
	if err != nil {
		return err
	}
	db.SetMaxOpenConns(1)
	return errors.Join(use(db), db.Close())
}

func (d Database) exec(ctx context.Context, statement string) error {
	return d.open(func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, statement)
		return err
	})
}

// PlayerGap must lie between the ids of any two players, and of any two servers.
// The copies' players fill the gaps, so that the real ones are spread all over each index.
const PlayerGap = 1 << 22

// copiesEach is how many copies of a player's games go to one made-up player.
const copiesEach = 25

// Multiply copies the finished games, with their moves, results and players,
// into the past until at least so many games are stored. No bot may be running.
func (d Database) Multiply(ctx context.Context, games int) error {
	return d.open(func(db *sql.DB) error {
		var stored, finished, first, last int64
		err := db.QueryRowContext(ctx, "SELECT COUNT(*), COUNT(NULLIF(status, 1)), MIN(id), MAX(id) FROM games").Scan(&stored, &finished, &first, &last)
		if err != nil || finished == 0 {
			return errors.Join(errors.New("no game has been finished to copy"), err)
		}
		copies := (int64(games) - stored + finished - 1) / finished
		if copies <= 0 {
			return nil
		}
		// Rising keys make most inserts appends.
		earlier, other := fmt.Sprintf(" - (%d - k) * %d", copies, last-first+1), fmt.Sprintf(" + 1 + k / %d", copiesEach)
		shifts := map[string]string{"id": earlier, "game_id": earlier, "player_id": other, "guild_id": other}
		once := fmt.Sprintf("k %% %d = 0", copiesEach)

		return d.copyRows(ctx, db, copies, shifts, []part{
			{"moves", "game_id IN (SELECT game_id FROM results)"}, {"results", "TRUE"}, {"games", "status <> 1"},
			{"names", once}, {"tallies", once}, {"achievements", once},
		})
	})
}

// Hoard copies a player's only game into the past until they have so many. No bot may be running.
func (d Database) Hoard(ctx context.Context, player int64, games int) error {
	if games == 1 {
		return nil
	}
	return d.open(func(db *sql.DB) error {
		var game int64
		if err := db.QueryRowContext(ctx, "SELECT id FROM games WHERE player_id = $1", player).Scan(&game); err != nil {
			return err
		}
		// The games are a minute apart, and their times differ, so that they do not pack too well.
		earlier, own := fmt.Sprintf(" - (%d - k) * 60000", games), fmt.Sprint("player_id = ", player)
		id := earlier + " * 4194304"
		shifts := map[string]string{"id": id, "game_id": id, "finished_at": earlier, "elapsed": " + k * k % 99991"}
		err := d.copyRows(ctx, db, int64(games-1), shifts, []part{
			{"moves", fmt.Sprint("game_id = ", game)}, {"results", fmt.Sprint(own, " AND game_id = ", game)}, {"games", fmt.Sprint("id = ", game)},
		})
		if err == nil {
			_, err = db.ExecContext(ctx, "UPDATE tallies SET played = $1, wins = wins * $1 WHERE "+own, games)
		}
		return err
	})
}

// part is some rows of a table. Its condition may use k, the number of the copy.
type part struct{ table, where string }

func (d Database) copyRows(ctx context.Context, db *sql.DB, copies int64, shifts map[string]string, parts []part) error {
	var script []string
	if d.driver == "sqlite3" {
		script = append(script, "PRAGMA cache_size = -500000", "PRAGMA journal_mode = OFF")
	}
	for _, part := range parts {
		columns, err := shifted(ctx, db, part.table, shifts)
		if err != nil {
			return err
		}
		script = append(script, fmt.Sprintf(`WITH RECURSIVE copies (k) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT k + 1 FROM copies WHERE k + 1 < %d)
			INSERT INTO %s SELECT %s FROM copies CROSS JOIN %[2]s WHERE %[4]s`, copies, part.table, columns, part.where))
		if d.driver == "pgx" {
			script = append(script, "ANALYZE "+part.table) // as the server soon would
		}
	}
	_, err := db.ExecContext(ctx, strings.Join(script, "; "))
	return err
}

// shifted lists a table's columns for a SELECT, with the ids moved. An id of 0 means none, and stays.
func shifted(ctx context.Context, db *sql.DB, table string, shifts map[string]string) (string, error) {
	rows, err := db.QueryContext(ctx, "SELECT * FROM "+table+" LIMIT 0")
	if err != nil {
		return "", err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	for i, name := range columns {
		if shift, ok := shifts[name]; ok {
			columns[i] = fmt.Sprintf("CASE %s WHEN 0 THEN 0 ELSE %[1]s%s END", name, shift)
		}
	}
	return strings.Join(columns, ", "), errors.Join(err, rows.Err())
}
