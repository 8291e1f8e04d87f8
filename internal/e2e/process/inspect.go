package process

import (
	"database/sql"
	"net/url"
	"strings"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver "pgx"
	_ "github.com/mattn/go-sqlite3"    // the driver "sqlite3"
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
