// Package pgurl reads a PostgreSQL URL without ever repeating its password.
package pgurl

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	connectTimeout = 5 * time.Second
	// Transactions mostly wait on the network and the disk, so pgx's default of
	// one connection for each core is too few. Six replicas still fit within
	// PostgreSQL's default of 100.
	poolSize = 16
)

var errUnreadable = errors.New("the PostgreSQL URL cannot be read: write it as postgres://user:password@host:5432/database, " +
	"percent-encode any @ / ? # % or space in the password, and check the options after the ?")

// Is reports whether database names PostgreSQL rather than a SQLite file.
func Is(database string) bool {
	return strings.HasPrefix(database, "postgres://") || strings.HasPrefix(database, "postgresql://")
}

// Parse reads a URL for which Is holds.
func Parse(url string) (*pgxpool.Config, error) {
	// An unescaped delimiter would turn part of the password into a host or
	// database name, which errors quote.
	_, rest, _ := strings.Cut(url, "://")
	if at := strings.LastIndexByte(rest, '@'); at >= 0 && strings.ContainsAny(rest[:at], "@/?#") {
		return nil, errUnreadable
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, errUnreadable // pgx's error quotes the URL
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	if !strings.Contains(url, "pool_max_conns=") {
		config.MaxConns = poolSize
	}
	if params := config.ConnConfig.RuntimeParams; params["application_name"] == "" {
		params["application_name"] = "pegmine"
	}
	return config, nil
}

// Name names the database for messages.
func Name(config *pgxpool.Config) string {
	c := config.ConnConfig
	return fmt.Sprintf("PostgreSQL database %q at %s", c.Database, net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))))
}

// Unreachable words a failure to connect as one line with its cure.
func Unreachable(config *pgxpool.Config, err error) error {
	cause, cure := strings.Join(strings.Fields(err.Error()), " "), "check that the server is running and that the URL's host, port and sslmode are right"
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		cause = e.Message
		switch {
		case strings.HasPrefix(e.Code, "28"):
			cure = "check the URL's user and password, and the server's pg_hba.conf"
		case strings.Contains(e.Message, "unsupported startup parameter"): // PgBouncer has one code for everything
			cure = "take that option out of the URL, and set it on the server with ALTER ROLE"
		case e.Code == "3D000":
			cure = "create it with createdb, or correct its name in the URL"
		}
	} else if e, ok := errors.AsType[*net.OpError](err); ok {
		cause = e.Err.Error()
	}
	return fmt.Errorf("cannot connect to %s (%s): %s", Name(config), cause, cure)
}
