//go:build linux

package faults

import (
	"errors"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/internal/e2e/process"
	"pegmine/internal/player"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/clock"
	"pegmine/internal/testdb"
)

var kills = flag.Int("kills", 5, "how often TestFaults kills the bot; every other fault comes once for each 100")

// ordeal is one bot, on the gateway, that faults are done to.
type ordeal struct {
	*harness
	database string
	// relay is nil for SQLite.
	relay  *testdb.Relay
	bot    *process.Process
	crowd  *crowd
	random *rand.Rand
}

func newOrdeal(t *testing.T, database string) *ordeal {
	o := &ordeal{harness: newHarness(t, database), database: database}
	o.random = rand.New(rand.NewPCG(o.seed, 0))
	if testdb.IsPostgres(database) {
		o.relay = testdb.NewRelay(t, database)
	}
	for range 2 {
		o.seat(player.Habit{Kind: engine.CodeBreaker, Level: "easy"}, player.Habit{Kind: engine.CodeBreaker, Level: "hard"},
			player.Habit{Kind: engine.Minesweeper, Level: "beginner"}, player.Habit{Kind: engine.Minesweeper, Level: "medium"})
	}
	o.start()
	t.Cleanup(func() {
		if log := o.bot.Log(); t.Failed() {
			t.Logf("the last bot's log ends:\n%s", log[max(0, len(log)-4000):])
		}
	})
	return o
}

func (o *ordeal) start() {
	database := o.database
	if o.relay != nil {
		database = o.relay.URL + "&pool_max_conns=5"
	}
	o.bot = o.spawn(database, "PEGMINE_MONITORING_ADDRESS=127.0.0.1:0")
	_, err := o.bot.Ready(o.deadline())
	o.must(err)
}

// fault causes some trouble while people play, sees that it was felt, and ends it.
type fault struct {
	name  string
	cause func(*ordeal)
}

func TestFaults(t *testing.T) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, database string) {
		t.Parallel()
		o := newOrdeal(t, database)
		others := slices.Concat(o.databaseFaults(), gatewayFaults, restFaults, lateFaults)
		faults := slices.Concat(slices.Repeat([]fault{{"a kill", (*ordeal).kill}}, *kills), slices.Repeat(others, max(1, *kills/100)))
		o.random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
		for i, f := range faults {
			t.Logf("fault %d: %s", i+1, f.name)
			o.crowd = o.play()
			o.crowd.await(1+o.random.IntN(60), player.Shown)
			f.cause(o)
			o.crowd.goesOn()
			o.crowd.rest()
			o.must(o.audit())
		}
		o.end(o.bot, (*process.Process).Stop)
		if n := o.ledger.count(player.NotSaved); n > 0 && o.relay != nil {
			t.Errorf("%d steps were called unsaved, though another replica might have saved them", n)
		}
		games := o.games()
		t.Logf("%d games, %d of them finished; steps: %v", len(games), len(finished(games)), o.ledger.outcomes)
	})
}

func (o *ordeal) kill() {
	o.end(o.bot, (*process.Process).Kill)
	o.crowd.abandon()
	o.start()
	o.crowd = o.play()
}

func TestTheAuditFindsWhatIsWrong(t *testing.T) {
	t.Parallel()
	database := testdb.SQLite(t)
	o := newOrdeal(t, database)
	const someGame = "(SELECT MIN(id) FROM games WHERE kind = 'codebreaker' AND status = 2)"
	c := o.play()
	c.until("a code was broken", func() bool { return o.winners("easy") > 0 })
	c.rest()
	o.end(o.bot, (*process.Process).Stop)
	o.must(o.audit())

	db := testdb.SQL(t, database)
	for _, c := range []struct {
		name, table, change string
		want                error
	}{
		{"a lost move", "moves", "DELETE FROM moves WHERE number = 1 AND game_id = " + someGame, errMoves},
		{"a move applied twice", "moves", "INSERT INTO moves SELECT game_id, 0, player_id, elapsed, move FROM moves WHERE number = 1 AND game_id = " + someGame, errMoves},
		{"a peg that nobody placed", "games", "UPDATE games SET controls = X'0101' WHERE id = " + someGame, errMoves},
		{"a move that missed the board", "games", "UPDATE games SET position = X'' WHERE id = " + someGame, errPosition},
		{"a lost result", "results", "DELETE FROM results WHERE game_id = " + someGame, errStatistics},
		{"a game counted twice", "tallies", "UPDATE tallies SET played = played + 1 WHERE guild_id = 0", errStatistics},
		{"a wrong leaderboard", "tallies", "UPDATE tallies SET wins = wins - 1 WHERE guild_id <> 0", errStatistics},
	} {
		_, err := db.Exec("CREATE TABLE sound AS SELECT * FROM " + c.table + "; " + c.change)
		o.must(err)
		if err := o.audit(); !errors.Is(err, c.want) {
			t.Errorf("after %s the audit says %v, want %v", c.name, err, c.want)
		}
		_, err = db.Exec("DELETE FROM " + c.table + "; INSERT INTO " + c.table + " SELECT * FROM sound; DROP TABLE sound")
		o.must(errors.Join(err, o.audit()))
	}
}

func TestOnlyAStepThatWasLeftOpenMayGoEitherWay(t *testing.T) {
	for outcome, want := range map[player.Outcome][2]bool{
		player.Shown: {false, true}, player.Busy: {true, false}, player.NotSaved: {true, false},
		player.Unsure: {true, true}, player.Unanswered: {true, true},
	} {
		steps := []entry{{player.Step{Move: "flag A1"}, outcome}}
		for times, want := range append(want[:], false) {
			if explains(steps, nil, slices.Repeat([]string{"flag A1"}, times), nil) != want {
				t.Errorf("a step that was %s and is stored %d times: want %t", outcome, times, want)
			}
		}
	}
}

func TestOnlyAnAnswerRepeatedAfterAStallIsExcused(t *testing.T) {
	repeat := check.Fault{Kind: check.DoubleAnswer, Interaction: new(clock.Clock).NewID()}
	for after, want := range map[time.Duration]int{time.Second: 1, resendAfter: 0} {
		l := newLedger()
		if l.noteRepeats([]check.Fault{repeat}, repeat.Interaction.Time().Add(after)); len(l.hasty) != want {
			t.Errorf("a repeat after %v counts %d times, want %d", after, len(l.hasty), want)
		}
	}
}
