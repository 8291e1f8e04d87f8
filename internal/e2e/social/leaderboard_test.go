package social

import (
	"fmt"
	"testing"
	"time"

	"pegmine/internal/player"
	"pegmine/internal/standin"
)

// own and unlisted follow a page's lines, and say where the player who asked stands.
func own(name string, place int) string { return fmt.Sprintf("\n👤 %s is #%d", name, place) }

func unlisted(name string) string { return "\n👤 " + name + " is not on this leaderboard." }

// best opens a level's leaderboard of best results.
func (p person) best(options ...string) player.Reply {
	p.t.Helper()
	return p.Run("leaderboard", append(options, "by", "best")...)
}

func TestLeaderboardByEachMeasure(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		lucky, steady, busy := w.member("lucky"), w.member("steady"), w.member("busy")
		lucky.best().Public().Shows("Nobody is on this leaderboard yet").Lacks("👤")
		lucky.win(2, 9*time.Second)
		lucky.Run("leaderboard").Shows(lines("**Most wins · All time**", "🥇 lucky · 1 win"))
		for _, rows := range []int{6, 3, 3, 3, 3, 4} {
			steady.win(rows, time.Duration(rows)*10*time.Second)
		}
		for game := range 8 {
			if game == 4 {
				busy.lose() // so there are no five in a row
			}
			busy.win(3, 20*time.Second)
		}

		lucky.best().Shows("Code Breaker · Easy", "3 players",
			lines("**Best result · All time**", "🥇 lucky · 2 rows · 0:09", "🥈 busy · 3 rows · 0:20", "🥉 steady · 3 rows · 0:30", own("lucky", 1)))
		for by, want := range map[string]string{
			"mean":   lines("🥇 steady · 3.2 rows · 0:32", unlisted("lucky"), "-# This one takes five wins in a row."),
			"wins":   lines("🥇 busy · 8 wins", "🥈 steady · 6 wins", "🥉 lucky · 1 win", own("lucky", 3)+" · 1 win"),
			"streak": lines("🥇 steady · 6 wins", "🥈 busy · 4 wins", "🥉 lucky · 1 win", own("lucky", 3)),
		} {
			lucky.Run("leaderboard", "by", by).Shows(want)
		}
		lucky.Run("leaderboard").Shows("**Best average of five wins in a row", "🥇 steady")
	})
}

func TestMinesweeperLeaderboard(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	for seconds := range 5 {
		ann.dig("level", "beginner")
		ann.sweep(time.Duration(20+seconds) * time.Second)
	}
	bob.dig("level", "beginner")
	bob.Press("menu")
	w.wait(time.Hour)
	bob.Press("resume")
	bob.sweep(15 * time.Second)
	bob.dig("level", "beginner", "no-guess", "true")
	bob.sweep(5 * time.Second)

	ann.Run("leaderboard").Shows("Minesweeper · Beginner", lines("🥇 ann · 0:20", "🥈 bob · 1:00:15"))
	ann.Pick("Beginner · No-guess").Shows(lines("🥇 bob · 0:05", unlisted("ann")))
	ann.Run("leaderboard", "by", "mean").Shows(lines("🥇 ann · 0:22", own("ann", 1)))
}

func TestLeaderboardPeriods(t *testing.T) {
	w := start(t)
	ann, bob, cat := w.member("ann"), w.member("bob"), w.member("cat")
	clock := w.Discord.Clock()
	board := func(period string, want ...string) {
		t.Helper()
		ann.best("period", period).Shows("**\n" + lines(append(want, "\n👤 ann")...))
	}
	ann.win(2, time.Second)
	clock.Set(time.Date(2040, time.March, 18, 23, 59, 58, 0, time.UTC)) // a Sunday
	bob.win(3, time.Second)
	board("week", "🥇 ann · 2 rows · 0:01", "🥈 bob · 3 rows · 0:01")
	w.wait(time.Second)
	ann.best("period", "week").Shows("Nobody is on this leaderboard yet").Lacks("👤")
	ann.win(5, time.Second)
	board("week", "🥇 ann · 5 rows · 0:01")
	board("month", "🥇 ann · 2 rows · 0:01", "🥈 bob · 3 rows · 0:01")

	clock.Set(time.Date(2040, time.April, 1, 0, 0, 0, 0, time.UTC))
	cat.win(4, time.Second)
	board("month", "🥇 cat · 4 rows · 0:01")
	board("all", "🥇 ann · 2 rows · 0:01", "🥈 bob · 3 rows · 0:01", "🥉 cat · 4 rows · 0:01")
}

func TestLeaderboardPagesSelectsAndTies(t *testing.T) {
	w := start(t)
	crowd := w.crowd(12)
	// All tie, and the last to be seated gets there first.
	for i := range crowd {
		crowd[len(crowd)-1-i].win(2, time.Second)
	}
	last, other := crowd[0], crowd[5]
	first := last.best().Shows(lines("🥇 p12 · 2 rows · 0:01", "🥈 p11"), lines("`10` p03 · 2 rows · 0:01", own("p01", 12)),
		"12 players", "(◀️ Previous)[▶️ Next]")
	last.Press("Next").Shows(lines("**", "`11` p02 · 2 rows · 0:01", "`12` p01"), "(▶️ Next)")
	w.Restart()
	last.Press("Previous").Shows(first.String())

	last.Press("Next")
	last.Pick("Most wins").Shows(lines("**Most wins · All time**", "🥇 p12 · 1 win"))
	last.Pick("This week").Shows("**Most wins · This week**")
	last.Pick("Hard").Shows("Code Breaker · Hard", "**Most wins · This week**", "Nobody is on this leaderboard")
	last.Press("Minesweeper").Shows("Minesweeper · Beginner", "**Best result · All time**")
	shown := last.Press("Code Breaker").Shows("Code Breaker · Easy").Message
	if shown.ID != first.Message.ID {
		t.Error("the controls posted a new message")
	}

	other.on(shown).Press("Next").Private().Shows(own("p06", 7), "`11` p02")
	other.Press("Previous").Private().Shows("🥇 p12")
	if last.latest(shown).Version != shown.Version {
		t.Error("somebody else turned the caller's page")
	}
}

func TestAResultBelongsToTheServerWhereItBegan(t *testing.T) {
	w := start(t)
	ann := w.seat(standin.User{Username: "ann", Nick: "Homely"}, home)
	away := ann.at(elsewhere).changed(func(u *standin.User) { u.Nick = "Roamer" })
	w.member("bob").win(4, time.Second)
	ann.Run(pegs, "level", "easy")
	ann.miss(1)
	away.Run(pegs)
	away.crack(1, time.Second).Shows("personal best").Lacks("in this server")

	away.best().Shows("Nobody is on this leaderboard").Lacks("👤")
	away.win(6, time.Second)
	away.best().Shows(lines("🥇 Roamer · 6 rows · 0:01", own("Roamer", 1))).Lacks("Homely", "bob")
	ann.best().Shows(lines("🥇 Homely · 2 rows · 0:01", "🥈 bob")).Lacks("Roamer")

	guest := ann.at(botless)
	guest.win(7, time.Second)
	guest.best().Shows(lines("🥇 Homely · 7 rows · 0:01", own("Homely", 1)))
}

func TestLeaderboardOutsideAServer(t *testing.T) {
	w := start(t)
	w.member("bob").at(group).win(2, time.Second)
	ann := w.member("ann")
	ann.at(group).win(3, time.Second)
	for _, place := range []standin.Place{dm, group} {
		ann.at(place).best().Private().Shows("Leaderboards exist only in servers", "Best: 3 rows · 0:01").Lacks("bob", "2 rows")
	}
	ann.best().Shows("Nobody is on this leaderboard")
}

func TestAskingForNoGuessMeansMinesweeper(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	for _, command := range []string{"leaderboard", "stats", "coop"} {
		ann.win(2, time.Second)
		ann.Run(command, "no-guess", "true").Shows("Minesweeper")
	}
}
