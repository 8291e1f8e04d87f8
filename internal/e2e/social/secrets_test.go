package social

import (
	"reflect"
	"testing"
	"time"

	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin/chat"
)

// secrets differ between two worlds in which the same people make the same moves.
// Nothing that those moves earn tells them apart: neither code has a 1, and the
// minefields are the same as far as the wall of mines in column K.
type secrets struct {
	easy, hard []byte
	typed      string
	mines      string
}

var twins = [2]secrets{
	{[]byte{2, 3, 4}, []byte{2, 3, 4, 5, 6}, "2 3 4", "K1:K10 M1:M10 O1:O5"},
	{[]byte{5, 4, 3}, []byte{7, 7, 6, 2, 2}, "purple orange blue", "K1:K10 N1:N10 P1:P5"},
}

// witness keeps every version of what a passer-by sees, and of the boards of
// those who still play, with their ids, files and custom_ids.
type witness struct {
	*world
	seen []chat.Message
	// ends are private screens that do show the secret.
	ends []string
}

func (w *witness) look(boards ...player.Reply) {
	w.seen = append(w.seen, w.public(home)...)
	for _, board := range boards {
		w.seen = append(w.seen, board.Shows().Last())
	}
}

// compete has one player win, one lose and one play on, in that order of entering.
func (w *witness) compete(enter func(person) player.Reply, afterwards func(person)) {
	winner, loser, slow := w.member("winner"), w.member("loser"), w.member("slow")
	for _, p := range []person{winner, loser, slow} {
		w.look(enter(p))
	}
	if slow.Peek().Kind == pegs {
		w.look(slow.miss(2), slow.Press("🔴"), slow.Press("copy"))
	} else {
		w.look(slow.Press("edge"), slow.Run("flag", "cells", "K5 M5 N5"), slow.Press("edge"), slow.Press("move"))
	}
	winner.solve(time.Second) // within par, since points past it go by the board's 3BV
	w.ends = append(w.ends, loser.giveUp().Shows("Given up").String()+string(picture(loser.Message)))
	for _, p := range []person{winner, loser} {
		w.look()
		afterwards(p)
	}
	w.look()
}

func picture(m chat.Message) []byte {
	if len(m.Attachments) == 0 {
		return nil
	}
	return m.Attachments[0].Data
}

func (w *witness) challenge(host person, invitation chat.Message) {
	w.compete(func(p person) player.Reply { return p.join(invitation) }, func(p person) { p.on(invitation).Press("refresh") })
	host.on(invitation).Press("close")
	w.look()
}

func (w *witness) playEveryMode(s secrets) {
	host := w.member("host")
	medium, err := minesweeper.LevelByID("medium")
	if err != nil {
		w.t.Fatal(err)
	}
	layout := []byte(w.layout(medium, s.mines))
	fixLatestRound := func(secret []byte) {
		w.exec(`UPDATE rounds SET secret = $1 WHERE id = (SELECT MAX(id) FROM rounds)`, secret)
	}

	w.challenge(host, host.setCode(s.typed))
	for _, c := range []struct {
		game, level string
		secret      []byte
	}{{pegs, "hard", s.hard}, {mines, "medium", layout}} {
		invitation := host.race("game", c.game, "level", c.level)
		fixLatestRound(c.secret)
		w.challenge(host, invitation)

		host.beginDaily(c.game)
		fixLatestRound(c.secret)
		w.compete(func(p person) player.Reply { return p.beginDaily(c.game) }, func(p person) { p.Press("share") })
		host.Run("leaderboard").Shows("winner")
		w.look(host.Run("daily", "game", c.game))
	}

	host.Run("coop", "game", pegs, "level", "easy")
	host.plantCode(s.easy...)
	w.look(host.miss(2), host.Press("🔴"), host.Press("copy"))
	host.coopMines(s.mines)
	w.look(host.Press("edge"), host.Press("own"), host.typed("dig", "cells", "!K5 !M5 !N5"), host.Press("edge"), host.Press("quit"))
}

func TestNothingThatOthersSeeDiffersWithTheSecret(t *testing.T) {
	t.Parallel()
	var both [2]*witness
	for i, s := range twins {
		both[i] = &witness{world: startWith(t, rig.Options{})}
		both[i].playEveryMode(s)
	}
	a, b := both[0], both[1]
	if len(a.seen) != len(b.seen) {
		t.Fatalf("%d messages against %d", len(a.seen), len(b.seen))
	}
	for i := range a.seen {
		if !reflect.DeepEqual(a.seen[i], b.seen[i]) {
			t.Fatalf("these differ:\n%s\n%+v\n\n%s\n%+v", player.Describe(a.seen[i]), a.seen[i].Rows, player.Describe(b.seen[i]), b.seen[i].Rows)
		}
	}
	for i := range a.ends {
		if a.ends[i] == b.ends[i] {
			t.Errorf("game %d had one secret in both worlds, so it shows nothing", i)
		}
	}
}
