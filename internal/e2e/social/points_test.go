package social

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// scoreDaily wins the day's Code Breaker, whose par is six rows.
func (p person) scoreDaily(rows int, took time.Duration) player.Reply {
	p.t.Helper()
	p.beginDaily(pegs)
	return p.crack(rows, took)
}

func TestEachEndSaysWhatTheGameCountedFor(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	ann.win(2, time.Second).Shows("Ranked: it counts for this level’s leaderboards")
	ann.at(dm).win(2, time.Second).Shows("on no leaderboard")
	ann.win(1, time.Second).Shows("the very first move won it").Lacks("personal best", "in this server")
	ann.Run(pegs, "pegs", "5", "rows", "3")
	ann.crack(2, time.Second).Shows("it is a custom game")

	ann.Run(pegs, "level", "easy")
	ann.miss(1)
	ann.Press("menu").Shows("A hint ends your streak")
	ann.Press("hint")
	ann.crack(1, time.Second).Shows("you took a hint. It ends your streak")
	ann.win(2, time.Second)
	ann.Run("leaderboard", "by", "streak").Shows("🥇 ann · 1 win\n")
	ann.Pick("Most wins").Shows("🥇 ann · 2 wins")

	ann.playDaily(pegs).Shows("Dailies count for points")
	for _, invitation := range []chat.Message{bob.race("game", pegs), bob.setCode("1 2 3")} {
		ann.join(invitation)
		ann.solve(time.Second).Shows("It counts for this challenge").Lacks("in this server", "⭐")
	}
	ann.Run("coop", "game", pegs)
	ann.solve(time.Second).Shows("co-op statistics")

	ann.dig("level", "beginner")
	ann.Press("menu")
	w.wait(time.Hour)
	ann.Press("resume")
	ann.sweep(6*time.Second).Shows("⏱️ 0:06", "1:00:06 with pauses")
	ann.Run("stats", "game", mines, "level", "beginner").Shows("Best: 0:06")

	ann.Run("privacy")
	ann.Press("Hide me")
	ann.win(2, time.Second).Shows("on no leaderboard")
}

func TestTheEndOfADaily(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann, bob, cat, dan, eve := w.member("ann"), w.member("bob"), w.member("cat"), w.member("dan"), w.member("eve")
		bob.scoreDaily(14, time.Second).Shows("**3 points**")
		w.wait(day)
		next := fmt.Sprintf("<t:%d:R>", opening.Add(36*time.Hour).Unix())
		ann.scoreDaily(6, time.Second).Shows("**10 points**", "making par (6 rows)", "#1 for the day · #1 for the week", "Your streak: 1 day\n", next)
		bob.scoreDaily(8, time.Second).Shows("**8 points**", "10 minus 2, for going over par (6 rows)", "#2 for the day · #1 for the week", "Your streak: 2 days")
		bob.Press("Minesweeper").Private().Shows("Daily · 2040-03-15 · Minesweeper", "One try")
		cat.beginDaily(pegs)
		cat.miss(15).Shows("**1 point**", "For playing to the end", "🏆 #3 for the week", "Your streak: 1 day").Lacks("for the day")
		dan.beginDaily(pegs)
		dan.miss(1)
		dan.giveUp().Shows("**0 points**", "Giving up earns nothing").Lacks("for the week", "streak")
		dan.at(dm).playDaily(mines).Shows("**10 points**", "Your streak: 1 day").Lacks("for the day", "for the week")

		eve.beginDaily(pegs)
		w.wait(day)
		eve.crack(2, 0).Shows("**0 points**", "had closed before you finished").Lacks("for the day", "⏳")
	})
}

func TestADailyCountsWhereverItIsOpenedOrShared(t *testing.T) {
	w := start(t)
	ann, mod := w.member("ann"), w.manager("mod")
	points := func(p person) player.Reply { return p.Run("leaderboard", "by", "points") }
	third := standin.Place{GuildID: elsewhere.GuildID + 1}
	ann.at(elsewhere).Run("daily", "game", mines)
	ann.at(dm).scoreDaily(7, time.Second)
	points(ann).Shows("Nobody has points")
	points(ann.at(elsewhere)).Shows("🥇 ann · 9 points")
	for range 2 {
		ann.Run("daily", "game", pegs).Shows("🥇 ann · 7 rows")
		points(ann).Shows("🥇 ann · 9 points")
	}

	result := offered(t, mod.Suggest("admin strike", "result", "", "player", "ann"), "Shared puzzles · Code Breaker · Hard · 7 rows · 0:01 · 2040-03-14")[0]
	mod.Run("admin strike", "player", "ann", "result", result).Shows("Taken off")
	ann.Run("daily", "game", pegs).Lacks("🥇")
	points(ann).Shows("Nobody has points")
	points(ann.at(elsewhere)).Shows("🥇 ann · 9 points")

	share := ann.Run("daily", "game", pegs).Message
	control, _ := player.Find(share, "share")
	forge := func(p person) {
		p.Act(standin.ForgePress(p.Run("help").Message, control.CustomID)).Public().Shows("9 points")
	}
	forge(ann.at(third))
	points(ann.at(third)).Shows("🥇 ann · 9 points")
	w.wait(day)
	forge(ann.at(botless))
	ann.at(botless).Run("daily")
	points(ann.at(botless)).Shows("Nobody has points")
}

func TestASharedMinefieldHasATrace(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	ann.beginDaily(mines)
	ann.Run("flag", "cells", ann.PeekField().Mines[0].String())
	ann.sweep(time.Minute)
	if shared := ann.Press("share").Public().Message; !regexp.MustCompile(`1:00\n🟧🟩{7}🏁\n⭐ \d+ points$`).MatchString(shared.Text()) || len(shared.Attachments) > 0 {
		t.Errorf("shared:\n%s", player.Describe(shared))
	}
	bob.beginDaily(mines)
	bob.giveUp()
	bob.Press("share").Shows("🏳️\n⭐ 0 points")
}

func TestTheWaysToThePointsTable(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.playDaily(pegs)
	w.wait(7 * day)
	ann.Run("leaderboard", "level", "easy")
	ann.Press("Points").Shows("Points · All time", "🥇 ann")
	ann.Run("leaderboard", "period", "last-week").Lacks("Only the points table")
	ann.Run("leaderboard", "level", "easy", "period", "last-week").Shows("Only the points table", "🥇 ann")
}

func TestThePointsTableByEachPeriod(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		on := func(month time.Month, day int) {
			w.Discord.Clock().Set(time.Date(2040, month, day, 12, 0, 0, 0, time.UTC))
		}
		ann.win(2, time.Second)
		ann.Run("leaderboard").Shows("Code Breaker · Easy")
		ann.Press("Points").Shows("Nobody has points", "`/daily`")
		ann.playDaily(pegs)
		ann.playDaily(mines)
		on(time.March, 31)
		bob.scoreDaily(7, time.Second)
		on(time.April, 1) // a Sunday
		bob.scoreDaily(8, time.Second)
		on(time.April, 2)
		ann.Run("leaderboard").Shows("Points · All time")
		ann.scoreDaily(11, time.Second)

		ann.Run("leaderboard").Public().Shows("Points · This week")
		for _, c := range [][3]string{
			{"last-week", "Last week", lines("🥇 bob · 17 points", unlisted("ann"))},
			{"month", "This month", lines("🥇 bob · 8 points", "🥈 ann · 5 points", own("ann", 2))},
			{"last-month", "Last month", lines("🥇 ann · 20 points", "🥈 bob · 9 points", own("ann", 1))},
			{"all", "All time", lines("🥇 ann · 25 points", "🥈 bob · 17 points", own("ann", 1))},
			{"week", "This week", lines("🥇 ann · 5 points", own("ann", 1))},
		} {
			ann.Pick(c[1]).Shows(lines("Points · "+c[1], c[2]))
			ann.Run("leaderboard", "period", c[0]).Shows(lines("Points · "+c[1], c[2]))
		}
		ann.Press("Code Breaker").Shows("Code Breaker · Easy", "🥇 ann · 1 win")
		ann.at(dm).Run("leaderboard", "by", "points").Shows("only in servers")
	})
}

func TestAPublicTableNamesWhoAsked(t *testing.T) {
	w := start(t)
	crowd := w.crowd(11)
	for i, p := range crowd {
		p.scoreDaily(2, time.Duration(1+i)*time.Second)
	}
	table := crowd[10].Run("leaderboard").Public().Shows(lines("`10` p10 · 10 points · 0:10", own("p11", 11)), "11 players").Lacks("You").Message
	crowd[2].on(table).Press("Next").Private().Shows("`11` p11", own("p03", 3))
	if crowd[10].latest(table).Version != table.Version {
		t.Error("somebody else turned the caller's page")
	}
}

func TestResultsThatDifferDoNotLookTied(t *testing.T) {
	w := start(t)
	race := w.member("host").race("game", pegs)
	var p person
	for i, ms := range []int{5010, 5012, 5900, 7000} {
		took := time.Duration(ms) * time.Millisecond
		p = w.member(string(rune('a' + i)))
		p.win(2, took)
		p.scoreDaily(2, took)
		p.join(race)
		p.crack(2, took)
	}
	want := lines("🥇 a · # · 0:05.010", "🥈 b · # · 0:05.012", "🥉 c · # · 0:05.9", "` 4` d · # · 0:07")
	rows := strings.ReplaceAll(want, "#", "2 rows")
	p.best().Shows(rows)
	p.Run("daily").Shows(rows)
	p.on(race).Press("refresh").Shows(rows)
	p.Run("leaderboard").Shows(strings.ReplaceAll(want, "#", "10 points"))
}

func TestAWinIsFoundWithOrWithoutOptions(t *testing.T) {
	w := start(t)
	w.member("bob").win(2, time.Second)
	ann := w.member("ann")
	found := func(title, score string, asks ...[]string) {
		t.Helper()
		for _, options := range append(asks, nil) {
			ann.Run("leaderboard", options...).Shows(title, "🥇 ann")
			ann.Run("stats", options...).Shows(score)
		}
	}
	ann.dig("level", "medium", "no-guess", "true")
	ann.sweep(42 * time.Second)
	found("Medium · No-guess", "0:42", []string{"game", mines}, []string{"game", mines, "level", "medium"})
	ann.Run(pegs, "level", "master-hard")
	ann.crack(7, 9*time.Second)
	found("Master", "7 rows", []string{"game", pegs}, []string{"level", "master-hard"}, []string{"game", pegs, "level", "master-hard"})

	var marked []string
	for _, o := range ann.Run("leaderboard").Message.Rows[0].Components[0].Options {
		if o.Description != "No wins yet" {
			marked = append(marked, o.Label)
		}
	}
	if len(marked) != 2 || !slices.Contains(marked, "Easy") {
		t.Errorf("the picker has results for %q", marked)
	}

	ann.scoreDaily(4, 13*time.Second)
	ann.Run("leaderboard").Shows("🥇 ann · 10 points")
	ann.Run("leaderboard", "game", pegs, "level", "hard").Shows("Dailies earn points instead").Offers("Points")
	ann.Run("stats", "game", pegs, "level", "hard").Shows("4 rows · 0:13")
}

func TestASeasonEndsInAPodiumAndTheHallOfFame(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		mod, crowd := w.manager("mod"), w.crowd(4)
		mod.Run("leaderboard", "by", "fame").Shows("Nobody is here yet")
		for i, p := range crowd {
			p.scoreDaily(6+i, time.Second)
		}
		podium := lines("🥇 p01 · 10 points", "🥈 p02 · 9 points", "🥉 p03 · 8 points")
		question := mod.Run("admin season").Message
		post := mod.AwaitFollowUp(mod.Press("Start season 2")).Public().Shows("Season 1 is over", podium).Lacks("p04").Last()
		before := len(w.public(home))
		mod.on(question).Press("Start season 2").Shows("Season 2 has begun")
		if len(w.public(home)) != before {
			t.Error("the podium was posted twice")
		}

		last := crowd[3]
		last.Run("leaderboard").Shows("This week", podium)
		last.Pick("Season 2").Shows("Nobody has points").Lacks("All time")
		last.playDaily(mines)
		last.Run("leaderboard", "period", "all").Shows(lines("Points · Season 2", "🥇 p04 · 10 points", own("p04", 1)))
		w.wait(7 * day)
		last.on(post).Press("Hall of fame").Private().Shows(lines("Season 1", podium), "`2040-03-12` · p04 · ⭐\u00a017")
		last.Pick("Season 1").Shows("Points · Season 1", lines(podium, "` 4` p04 · 7 points"))

		// A daily can be struck after its season, and the hall follows that, hiding and deletion.
		result := mod.Suggest("admin strike", "result", "", "player", "p01")[0].Value.Text
		struck := mod.Run("admin strike", "player", "p01", "result", result).Shows("Taken off").Message
		crowd[1].Run("privacy")
		crowd[1].Press("Hide me")
		last.erase()
		mod.Run("leaderboard", "by", "fame").Shows("🥇 p03", "`2040-03-12` · p03").Lacks("p01", "p02", "p04")
		mod.on(struck).Press("undo").Shows("Back on")
		mod.Run("leaderboard", "by", "fame").Shows("🥇 p01")

		for range 6 {
			crowd[0].playDaily(pegs)
			w.wait(7 * day)
		}
		mod.Run("leaderboard", "by", "fame").Shows("`2040-04-23` · p01").Lacks("2040-03-19")
		mod.Press("Next").Shows("`2040-03-19`", "`2040-03-12`", "(▶️ Next)").Lacks("Season 1")
	})
}
