package process

import (
	"database/sql"
	"net/url"
	"strings"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver "pgx"
	_ "github.com/mattn/go-sqlite3"    // the driver "sqlite3"

	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/locales"
)

// Inspect opens a bot's SQLite file or postgres:// URL. A file is opened read-only,
// so that tidying up after a crash is left to the bot.
func Inspect(database string) (*sql.DB, error) {
	driver := "pgx"
	if !strings.Contains(database, "://") {
		driver, database = "sqlite3", "file:"+(&url.URL{Path: database}).EscapedPath()+"?mode=ro&_busy_timeout=30000"
	}
	db, err := sql.Open(driver, database)
	if err == nil {
		db.SetMaxOpenConns(2)
	}
	return db, err
}

var notices = func() map[string]player.Outcome {
	english := locales.For(locales.English)
	return map[string]player.Outcome{
		english.Text("error.busy"): player.Busy, english.Text("error.busy-unsure"): player.Busy, english.Text("error.broken"): player.Unsure,
		english.Text("error.not-saved"): player.NotSaved,
		english.Text("error.unsure"):    player.Unsure, english.Text("error.damaged"): player.Damaged,
	}
}()

// Judge reads the result of waiting for an answer in English.
func Judge(reply standin.Reply, err error) player.Outcome {
	m := reply.Last()
	switch {
	case err != nil:
		return player.Unanswered
	case len(m.Rows) > 0 || len(m.Embeds) > 0:
		return player.Shown
	case notices[m.Content] != "":
		return notices[m.Content]
	}
	return player.Refused
}
