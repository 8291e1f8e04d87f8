//go:build linux

package faults

import (
	"os"

	"golang.org/x/sys/unix"

	"pegmine/internal/player"
	"pegmine/internal/standin/chat"
	"pegmine/internal/testdb"
	"pegmine/store"
)

func (o *ordeal) databaseFaults() []fault {
	faults := []fault{{"a locked database", (*ordeal).lock}, {"a damaged game", (*ordeal).damage}, {"damaged controls", (*ordeal).damageControls}}
	if o.relay == nil {
		return append(append(faults, fileFaults...), fault{"a full disk", (*ordeal).fillDisk})
	}
	return append(faults,
		fault{"PostgreSQL goes away", func(o *ordeal) { o.relay.Cut(); o.awaitReturn() }},
		fault{"PostgreSQL goes away before a commit", func(o *ordeal) { o.cutAtCommit(false) }},
		fault{"PostgreSQL goes away after a commit", func(o *ordeal) { o.cutAtCommit(true) }})
}

// fillDisk limits the size of the bot's files, so that a write breaks off
// somewhere in the log. The log grows to 4 MB before it is used again.
func (o *ordeal) fillDisk() {
	size := int64(o.random.IntN(64 << 10))
	if wal, err := os.Stat(o.database + "-wal"); err == nil {
		size += min(wal.Size(), 2<<20)
	}
	var before unix.Rlimit
	o.must(unix.Prlimit(o.bot.PID(), unix.RLIMIT_FSIZE, nil, &before))
	o.must(unix.Prlimit(o.bot.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(size), Max: before.Max}, nil))
	o.crowd.await(2*len(o.players), player.NotSaved)
	o.must(unix.Prlimit(o.bot.PID(), unix.RLIMIT_FSIZE, &before, nil))
}

// lock holds the write lock, as an operator's forgotten shell would.
func (o *ordeal) lock() {
	statement := "BEGIN IMMEDIATE"
	if o.relay != nil {
		statement = "BEGIN; LOCK TABLE interactions IN EXCLUSIVE MODE"
	}
	db := testdb.SQL(o.t, o.database)
	defer db.Close()
	conn, err := db.Conn(o.deadline())
	o.must(err)
	defer conn.Close()
	_, err = conn.ExecContext(o.deadline(), statement)
	o.must(err)
	o.crowd.await(len(o.players), player.NotSaved, player.Unsure, player.Busy)
	_, err = conn.ExecContext(o.deadline(), "ROLLBACK")
	o.must(err)
}

func (o *ordeal) cutAtCommit(delivered bool) {
	o.relay.Set(testdb.Trap{Text: "COMMIT", Deliver: delivered, Cut: true})
	o.awaitReturn()
}

func (o *ordeal) awaitReturn() {
	o.crowd.await(2*len(o.players), player.Unsure)
	o.relay.Restore()
}

var damages = []string{"secret = 'x'", "position = 'x'", "level = 'unknown'", "format = 99"}

// spoilGame changes the row of somebody's running game, and leaves the crowd at rest.
func (o *ordeal) spoilGame(damage string) (victim *player.Routine, game store.ID) {
	victim = o.players[o.random.IntN(len(o.players))]
	o.crowd.rest()
	for victim.Game() == 0 {
		o.crowd = o.play()
		o.crowd.goesOn()
		o.crowd.rest()
	}
	_, err := victim.Next(o.deadline()) // to learn the secret while it is sound
	o.must(err)
	db := testdb.SQL(o.t, o.database)
	defer db.Close()
	_, err = db.Exec("UPDATE games SET "+damage+" WHERE id = $1", int64(victim.Game()))
	o.must(err)
	return victim, store.ID(victim.Game())
}

// damage spoils a game under each of several players. The audit excuses those games alone.
func (o *ordeal) damage() {
	for _, damage := range damages {
		_, game := o.spoilGame(damage)
		o.ledger.damaged[game] = true
		o.crowd = o.play()
		o.crowd.goesOn()
		var left int
		if o.must(o.db.QueryRow("SELECT COUNT(*) FROM games WHERE id = $1", int64(game)).Scan(&left)); left != 0 {
			o.t.Fatalf("the game with %s is still in its player's way", damage)
		}
	}
}

// damageControls may cost the row being built. The game and its moves are whole without them.
func (o *ordeal) damageControls() {
	victim, game := o.spoilGame("controls = 'x'")
	o.ledger.games[game] = append(o.ledger.games[game], entry{outcome: draftLost})
	before := len(o.ledger.games[game])
	victim.Message = chat.Message{} // it shows that row
	o.crowd = o.play()
	o.crowd.goesOn()
	o.crowd.rest()
	if len(o.ledger.games[game]) == before {
		o.t.Fatal("the game with damaged controls was not played on")
	}
	o.crowd = o.play()
}
