package social

import (
	"testing"
	"time"

	"pegmine/internal/standin"
)

const unlisted = "You are not on this leaderboard."

func TestLeaderboardByEachMeasure(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		lucky, steady, busy := w.member("lucky"), w.member("steady"), w.member("busy")
		lucky.Run("leaderboard").Public().Shows("Nobody is on this leaderboard yet").Lacks("Your rank")
		lucky.win(2, 9*time.Second)
		for _, rows := range []int{6, 3, 3, 3, 3, 4} {
			steady.win(rows, time.Duration(rows)*10*time.Second)
		}
		for game := range 8 {
			if game == 4 {
				busy.lose() // so there are no five in a row
			}
			busy.win(3, 20*time.Second)
		}

		lucky.Run("leaderboard").Shows("Code Breaker · Easy", "3 players",
			lines("**Best result · All time**", "🥇 lucky · 2 rows · 0:09", "🥈 busy · 3 rows · 0:20", "🥉 steady · 3 rows · 0:30", "Your rank", "🥇 lucky"))
		for by, want := range map[string]string{
			"mean":   lines("🥇 steady · 3.2 rows · 0:32", "Your rank", unlisted),
			"wins":   lines("🥇 busy · 8 wins", "🥈 steady · 6 wins", "🥉 lucky · 1 win", "Your rank", "🥉 lucky · 1 win"),
			"streak": lines("🥇 steady · 6 wins", "🥈 busy · 4 wins", "🥉 lucky · 1 win", "Your rank"),
		} {
			lucky.Run("leaderboard", "by", by).Shows(want)
		}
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

	ann.Run("leaderboard").Shows("Minesweeper · Beginner", lines("🥇 bob · 0:15 ⏸️", "🥈 ann · 0:20"), "The clock was stopped")
	ann.Pick("Beginner · No-guess").Shows(lines("🥇 bob · 0:05", "Your rank", unlisted)).Lacks("The clock was stopped")
	ann.Run("leaderboard", "by", "mean").Shows(lines("🥇 ann · 0:22", "Your rank"))
}

func TestLeaderboardPeriods(t *testing.T) {
	w := start(t)
	ann, bob, cat := w.member("ann"), w.member("bob"), w.member("cat")
	clock := w.Discord.Clock()
	board := func(period string, want ...string) {
		t.Helper()
		ann.Run("leaderboard", "period", period).Shows("**\n" + lines(append(want, "Your rank")...))
	}
	ann.win(2, time.Second)
	clock.Set(time.Date(2040, time.March, 18, 23, 59, 58, 0, time.UTC)) // a Sunday
	bob.win(3, time.Second)
	board("week", "🥇 ann · 2 rows · 0:01", "🥈 bob · 3 rows · 0:01")
	w.wait(time.Second)
	ann.Run("leaderboard", "period", "week").Shows("Nobody is on this leaderboard yet").Lacks("Your rank")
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
	first := last.Run("leaderboard").Shows(lines("🥇 p12 · 2 rows · 0:01", "🥈 p11"), lines("`10` p03 · 2 rows · 0:01", "Your rank", "`12` p01"),
		"12 players", "(◀️ Previous)[▶️ Next]")
	last.Press("Next").Shows(lines("**", "`11` p02 · 2 rows · 0:01", "`12` p01"), "(▶️ Next)")
	w.Restart()
	last.Press("Previous").Shows(first.String())

	last.Press("Next")
	last.Pick("Most wins").Shows(lines("**Most wins · All time**", "🥇 p12 · 1 win"))
	last.Pick("This week").Shows("**Most wins · This week**")
	last.Pick("Hard").Shows("Code Breaker · Hard", "**Most wins · This week**", "Nobody is on this leaderboard")
	last.Press("Minesweeper").Shows("Minesweeper · Beginner", "**Most wins · This week**")
	shown := last.Press("Code Breaker").Shows("Code Breaker · Easy").Message
	if shown.ID != first.Message.ID {
		t.Error("the controls posted a new message")
	}

	other.on(shown).Press("Next").Private().Shows(lines("Your rank", "` 7` p06"), "`11` p02")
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

	away.Run("leaderboard").Shows("Nobody is on this leaderboard").Lacks("Your rank")
	away.win(6, time.Second)
	away.Run("leaderboard").Shows(lines("🥇 Roamer · 6 rows · 0:01", "Your rank")).Lacks("Homely", "bob")
	ann.Run("leaderboard").Shows(lines("🥇 Homely · 2 rows · 0:01", "🥈 bob")).Lacks("Roamer")

	guest := ann.at(botless)
	guest.win(7, time.Second)
	guest.Run("leaderboard").Shows(lines("🥇 Homely · 7 rows · 0:01", "Your rank"))
}

func TestLeaderboardOutsideAServer(t *testing.T) {
	w := start(t)
	w.member("bob").at(group).win(2, time.Second)
	ann := w.member("ann")
	ann.at(group).win(3, time.Second)
	for _, place := range []standin.Place{dm, group} {
		ann.at(place).Run("leaderboard").Private().Shows("Leaderboards exist only in servers", "Best: 3 rows · 0:01").Lacks("bob", "2 rows")
	}
	ann.Run("leaderboard").Shows("Nobody is on this leaderboard")
}

func TestAskingForNoGuessMeansMinesweeper(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	for _, command := range []string{"leaderboard", "stats", "coop"} {
		ann.win(2, time.Second)
		ann.Run(command, "no-guess", "true").Shows("Minesweeper")
	}
}
