package pgurl_test

import (
	"strings"
	"testing"

	"pegmine/store/internal/pgurl"
)

func TestABadURLIsRefusedWithoutItsPassword(t *testing.T) {
	for _, url := range []string{
		"postgres://bot:hunter2@db:port/x",
		"postgres://bot:12/hunter2@db/x",
		"postgres://bot:a@hunter2@db/x",
		"postgres://bot:hunter2#@db/x",
		"postgres://bot:hunter2?@db/x",
		"postgres://bot:hunter2%@db/x",
		"postgres://db/x?password=hunter2&sslmode=maybe",
	} {
		if _, err := pgurl.Parse(url); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", url, err)
		}
	}
}

func TestAGoodURLKeepsItsOptions(t *testing.T) {
	config, err := pgurl.Parse("postgresql://bot:a%40b%2F@db:6432/games?pool_max_conns=3&application_name=mine")
	if err != nil {
		t.Fatal(err)
	}
	if c := config.ConnConfig; c.Password != "a@b/" || config.MaxConns != 3 || c.RuntimeParams["application_name"] != "mine" {
		t.Errorf("password %q, %d connections, parameters %v", c.Password, config.MaxConns, c.RuntimeParams)
	}
	if got, want := pgurl.Name(config), `PostgreSQL database "games" at db:6432`; got != want {
		t.Errorf("Name = %s, want %s", got, want)
	}
}
