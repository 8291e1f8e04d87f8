// Package limits tests, through real messages, that what one player makes grow
// or makes the bot compute is bounded, and costs the others nothing.
package limits

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/games"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/testdb"
)

func count(t *testing.T, r *rig.Rig, query string, args ...any) (n int) {
	t.Helper()
	if err := r.DB().QueryRowContext(t.Context(), query, args...).Scan(&n); err != nil {
		t.Fatal(err)
	}
	return n
}

func exec(t *testing.T, r *rig.Rig, query string, args ...any) {
	t.Helper()
	if _, err := r.DB().ExecContext(t.Context(), query, args...); err != nil {
		t.Fatal(err)
	}
}

// numbers begins a statement that can select k, from 1 to n, from numbers.
func numbers(n int) string {
	return fmt.Sprintf("WITH RECURSIVE numbers (k) AS (SELECT 1 UNION ALL SELECT k + 1 FROM numbers WHERE k < %d) ", n)
}

func wantFile(t *testing.T, reply player.Reply, name string) {
	t.Helper()
	if files := reply.Last().Attachments; len(files) != 1 || files[0].Filename != name {
		t.Fatalf("want %s in:\n%s", name, reply)
	}
}

func TestListsOfFlagsEndAtTheLimitAndTheGameIsStillReviewed(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.Options{})
	p := r.Player("ann")
	p.Run("minesweeper", "columns", "40", "rows", "20", "mines", "300")
	p.Run("dig", "cells", "AN20").Shows()
	var names []string
	for c := range (minesweeper.Area{Last: minesweeper.Cell{Column: 19, Row: 19}}).Cells() {
		names = append(names, c.String())
	}
	// The first opening counts, so the last round ends one move past the limit.
	for range games.MaxMoves / (2 * len(names)) {
		p.Run("flag", "cells", "A1-T20").Shows()
		for half := range slices.Chunk(names, len(names)/2) {
			p.Run("flag", "cells", strings.Join(half, " ")).Shows()
		}
	}
	p.Run("flag", "cells", "A1-T20").Refused("too many moves", "finish it")
	if n := count(t, r, "SELECT COUNT(*) FROM moves"); n != games.MaxMoves+1 {
		t.Errorf("%d moves are stored", n)
	}
	p.Run("dig", "cells", p.PeekField().Mines[0].String()).Ends(engine.Lost)
	p.Press("review").Shows("3BV")
	wantFile(t, p.Press("review replay"), "replay.gif")
	p.Run("privacy")
	wantFile(t, p.Press("export"), "pegmine.zip")
}

func TestAGameThatTheFirstReleaseLetGrowCanBeFinishedButNotReviewed(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.Options{})
	p := r.Player("ann")
	p.Run("minesweeper", "level", "expert")
	p.Run("dig", "cells", "A1")
	mine := p.PeekField().Mines[0].String()
	r.Stop()
	const flags = 400_000
	exec(t, r, numbers(flags)+`INSERT INTO moves SELECT game_id, 1 + k, player_id, k, CASE k % 2 WHEN 1 THEN 'flag ' ELSE 'unflag ' END || $1
		FROM numbers CROSS JOIN moves`, mine)
	exec(t, r, "UPDATE games SET moves = moves + $1", flags)
	r.Restart()

	p.Run("minesweeper").Ends(engine.Running)
	p.Run("flag", "cells", mine).Refused("too many moves")
	for player.Status(p.Message) == engine.Running {
		var names []string
		for _, c := range p.PeekField().Safe {
			names = append(names, c.String())
		}
		p.Run("dig", "cells", strings.Join(names[:min(len(names), 100)], " ")).Shows()
	}
	if status := player.Status(p.Message); status != engine.Won {
		t.Fatalf("the game ended as %v", status)
	}
	// A refusal that is the first answer has waited for no worker.
	if refusal := p.Press("review").Refused("too many moves to go through again"); len(refusal.FollowUps) > 0 || refusal.Type != chat.NewMessage {
		t.Errorf("the refusal came after an answer of type %d", refusal.Type)
	}
}

func TestALongHistoryIsDeletedWhileOthersPlay(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.Options{})
	ann, bob := r.Player("ann"), r.Player("bob")
	ann.Run("codebreaker", "level", "easy")
	ann.Win()
	exec(t, r, numbers(20_000)+`INSERT INTO games SELECT id - k * 4194304, format, kind, level, no_guess, mode, player_id, guild_id, round_id,
		locale, status, private, secret, position, controls, moves, hinted_at, started, spent, since, paused, 0, 0, 0, 0 FROM numbers CROSS JOIN games`)
	left := func() int {
		return count(t, r, "SELECT COUNT(*) FROM games WHERE player_id = $1", int64(ann.User().ID))
	}

	ann.Run("privacy")
	ann.Press("forget", "erase").Shows("has been deleted")
	ann.Run("stats").Shows("No finished games yet")
	bob.Run("codebreaker").Ends(engine.Running)
	if left() == 0 {
		t.Error("the other player waited for the whole deletion")
	}
	r.Restart()
	for deadline := time.Now().Add(time.Minute); left() > 0; {
		if bob.Run("codebreaker").Ends(engine.Running); time.Now().After(deadline) {
			t.Fatalf("%d games are left", left())
		}
	}
}

func TestAManagerChoosesAmongABoundedNumberOfWins(t *testing.T) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, database string) {
		r := rig.Start(t, rig.Options{Database: database})
		ann := r.Seat(standin.User{Username: "ann", Permissions: chat.Member | chat.ManageGuild}, standin.Place{})
		ann.Run("codebreaker", "level", "easy")
		ann.Win()
		game := count(t, r, "SELECT game_id FROM results")
		// Each copy is slower than the one before.
		exec(t, r, numbers(games.MaxOffered)+`INSERT INTO results SELECT game_id - k, player_id, guild_id, round_id, kind, level, no_guess, class, won,
			turns, elapsed + k, paused, effort, finished_at, season, struck, record, place, place_in, lasted, day, hinted, gave_up, points FROM numbers CROSS JOIN results`)
		offered := func(k int) bool {
			return len(ann.Suggest("admin strike", "result", fmt.Sprint(ann.User().ID, "/", game-k), "player", "ann")) > 0
		}
		if !offered(games.MaxOffered-1) || offered(games.MaxOffered) {
			t.Error("the list does not end at its limit")
		}
		ann.Run("codebreaker", "level", "hard")
		ann.Win()
		if first := ann.Suggest("admin strike", "result", "", "player", "ann")[:2]; !strings.Contains(fmt.Sprint(first), "Hard") {
			t.Errorf("the best of each board should come first, got %v", first)
		}
	})
}

func TestUnplayedBoardsAndRacesAreCleared(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.Options{})
	ann, bob := r.Player("ann"), r.Player("bob")
	var boards, races []chat.Message
	for range 200 {
		boards = append(boards, ann.Run("coop", "game", "codebreaker", "level", "easy").Shows().Message)
		races = append(races, ann.Run("challenge race", "game", "codebreaker", "level", "easy").Shows().Message)
	}
	if kept, open := count(t, r, "SELECT COUNT(*) FROM games"), count(t, r, "SELECT COUNT(*) FROM rounds"); kept != games.MaxUnfinished || open != games.MaxUnentered {
		t.Errorf("%d boards and %d races are stored", kept, open)
	}
	oldestBoard, oldestRace := len(boards)-games.MaxUnfinished, len(races)-games.MaxUnentered
	bob.On(boards[oldestBoard-1]).Press("peg").Refused("no longer stored")
	bob.On(boards[oldestBoard]).Press("peg").Shows()
	bob.On(races[oldestRace-1]).Press("join").Refused("no longer stored")
	bob.AwaitFollowUp(bob.On(races[oldestRace]).Press("join")).Ends(engine.Running)
}
