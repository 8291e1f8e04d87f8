//go:build linux

package faults

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pegmine/engine"
	"pegmine/internal/e2e/process"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/testdb"
	"pegmine/store"
)

func TestThreeReplicasActAsOneBot(t *testing.T) {
	t.Parallel()
	database := testdb.Postgres(t)
	r := newHarness(t, database)
	replicas := r.startReplicas(database, 3)

	// Everybody asks for a daily puzzle that nobody has drawn yet.
	for range 4 {
		r.seat(player.Habit{Kind: engine.CodeBreaker, Level: "hard", Daily: true}, player.Habit{Kind: engine.Minesweeper, Level: "medium", Daily: true},
			player.Habit{Kind: engine.Minesweeper, Level: "beginner"})
	}
	c := r.play()
	for round := range 6 {
		r.discord.DeliverTwice(round%2 == 1)
		c.await(100, player.Shown)
	}
	c.rest()
	r.crowdOneGame()
	// They touched the shared board last, so each must turn to their own before typing.
	for _, p := range r.players {
		p.Message = chat.Message{}
	}

	c = r.play()
	c.await(50, player.Shown)
	r.end(replicas[0], (*process.Process).Kill)
	c.await(100, player.Shown)
	r.discord.DeliverTwice(false)
	c.goesOn()
	c.until("the leaderboards had winners", func() bool { return r.winners("hard") > 1 && r.winners("beginner") > 1 })
	c.rest()

	r.must(r.audit())
	r.wantOneDailyEach()
	r.wantLeaderboard(store.Board{Kind: engine.CodeBreaker, Level: "hard"})
	r.wantLeaderboard(store.Board{Kind: engine.Minesweeper, Level: "beginner"})
	for _, replica := range replicas[1:] {
		r.end(replica, (*process.Process).Stop)
	}
	for i, replica := range replicas {
		if log := replica.Log(); !strings.Contains(log, "outcome=answered") || !strings.Contains(log, "outcome=silent") || strings.Contains(log, "level=ERROR") {
			t.Errorf("replica %d should have answered some presses and left repeated ones to others, without errors:\n%s", i, log)
		}
	}
	t.Log(r.ledger.outcomes)
}

// startReplicas starts them at once on an empty database, which just one may set up.
func (r *harness) startReplicas(database string, n int) (replicas []*process.Process) {
	r.replicated = true
	for range n {
		replicas = append(replicas, r.spawn(database+"&pool_max_conns=5", "PEGMINE_INTERACTIONS_ADDRESS=127.0.0.1:0", "PEGMINE_LOG_LEVEL=debug"))
	}
	var urls []string
	var migrations int
	for _, replica := range replicas {
		url, err := replica.Ready(r.deadline())
		r.must(err)
		urls = append(urls, url)
		migrations += strings.Count(replica.Log(), "creating the database")
	}
	var repeats int
	r.must(r.db.QueryRow("SELECT COUNT(*) - COUNT(DISTINCT version_id) FROM pegmine_migrations").Scan(&repeats))
	if migrations != 1 || repeats != 0 {
		r.t.Errorf("%d replicas migrated, and %d versions are recorded twice", migrations, repeats)
	}
	r.must(r.discord.UseEndpoints(r.deadline(), urls...))
	return replicas
}

// crowdOneGame has everybody flag a mine of one shared board at the same moment.
func (r *harness) crowdOneGame() {
	host := r.players[0]
	reply, err := host.Do(r.deadline(), standin.Run("coop", standin.Args{"game": "minesweeper", "level": "expert"}))
	r.must(err)
	id := player.GameOf(reply.Message)
	route := "p:" + strconv.FormatInt(int64(id), 36)
	first, _ := player.Find(reply.Message, "first")
	reply, err = host.Do(r.deadline(), standin.Press(reply.Message, first.Component))
	r.must(err)
	field, err := player.PeekField(r.deadline(), r.db, id)
	r.must(err)

	var calls []*standin.Call
	for i, p := range r.players {
		call, err := p.Send(standin.ForgePress(reply.Message, route+":flag:"+field.Mines[i].String()))
		r.must(err)
		calls = append(calls, call)
	}
	var want []string
	for i, call := range calls {
		switch outcome := process.Judge(call.Wait(r.deadline())); outcome {
		case player.Shown:
			want = append(want, "flag "+field.Mines[i].String())
		case player.Busy:
		default:
			r.t.Errorf("a press on the shared board was %s", outcome)
		}
	}
	if got := r.games()[store.ID(id)].history[1:]; !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		r.t.Errorf("the shared board has %q, want %q", got, want)
	}
}

func (r *harness) winners(level string) (n int) {
	r.must(r.db.QueryRow("SELECT COUNT(DISTINCT player_id) FROM results WHERE won AND class = 'ranked' AND level = $1", level).Scan(&n))
	return n
}

func (r *harness) wantOneDailyEach() {
	var games, rounds, secrets, days int
	r.must(r.db.QueryRow(`SELECT COUNT(*), COUNT(DISTINCT round_id), COUNT(DISTINCT g.secret), COUNT(DISTINCT (r.kind, r.day))
		FROM games g LEFT JOIN rounds r ON r.id = round_id AND r.secret = g.secret WHERE g.mode = 'daily'`).Scan(&games, &rounds, &secrets, &days))
	// There are two puzzles, unless the test ran over midnight.
	if games < 8 || days < 2 || rounds != days || secrets != days {
		r.t.Errorf("%d daily games of %d puzzles have %d rounds and %d secrets", games, days, rounds, secrets)
	}
}

var standing = regexp.MustCompile(`(player\d\d)\D+(\d+) win`)

// wantLeaderboard compares what /leaderboard shows with the games.
func (r *harness) wantLeaderboard(board store.Board) {
	tallies := recount(r.games())
	want := map[string]int64{}
	for _, p := range r.players {
		if wins := tallies[tallyKey{store.ID(p.User().ID), store.ID(p.Place().GuildID), board, store.Ranked}].Wins; wins > 0 {
			want[p.User().Username] = wins
		}
	}
	reply, err := r.players[0].Do(r.deadline(), standin.Run("leaderboard", standin.Args{"game": string(board.Kind), "level": board.Level, "by": "wins"}))
	r.must(err)
	if len(reply.Message.Embeds) == 0 {
		r.t.Fatalf("no leaderboard: %s", reply.Message.Text())
	}
	got := map[string]int64{}
	var order []int64
	for _, line := range standing.FindAllStringSubmatch(reply.Message.Embeds[0].Description, -1) {
		got[line[1]], _ = strconv.ParseInt(line[2], 10, 64)
		order = append(order, -got[line[1]])
	}
	if fmt.Sprint(got) != fmt.Sprint(want) || !slices.IsSorted(order) {
		r.t.Errorf("want %v from the top in:\n%s", want, reply.Message.Text())
	}
}
