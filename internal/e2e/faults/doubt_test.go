//go:build linux

package faults

import (
	"testing"
	"time"

	"pegmine/internal/e2e/process"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/testdb"
)

// It does not run beside the crowds, which could make the bot too busy for its first command.
func TestAReplicaWithoutItsDatabaseDoesNotDenyAMoveThatAnotherSaves(t *testing.T) {
	database := testdb.Postgres(t)
	r, relay := newHarness(t, database), testdb.NewRelay(t, database)
	var urls []string
	for _, way := range []string{database, relay.URL} {
		replica := r.spawn(way, "PEGMINE_INTERACTIONS_ADDRESS=127.0.0.1:0")
		defer r.end(replica, (*process.Process).Kill)
		url, err := replica.Ready(r.deadline())
		r.must(err)
		urls = append(urls, url)
	}
	sound, cutOff := urls[0], urls[1]
	r.must(r.discord.UseEndpoints(r.deadline(), cutOff))
	p := player.New(t, r.discord.Client(standin.User{}, standin.Place{}))
	p.Run("codebreaker", "level", "hard").Shows()

	// The replica that fails answers first, so its words are the ones that the player gets.
	relay.Cut()
	told := p.Run("guess", "pegs", "1 1 1 2 2")
	r.must(r.discord.UseEndpoints(r.deadline(), sound))
	told.Call.Redeliver()
	for ctx, saved := r.deadline(), false; !saved; time.Sleep(10 * time.Millisecond) {
		r.must(r.db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM moves)").Scan(&saved))
	}
	told.Refused("Check the board").Lacks("was not saved", "nothing has changed")
}
