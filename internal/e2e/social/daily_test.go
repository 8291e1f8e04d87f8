package social

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"pegmine/internal/app"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/render"
)

var bothGames = []string{pegs, mines}

func (p person) beginDaily(game string) player.Reply {
	p.t.Helper()
	p.Run("daily", "game", game)
	return p.Press("day")
}

func (p person) playDaily(game string) player.Reply {
	p.t.Helper()
	p.beginDaily(game)
	return p.solve(time.Second)
}

func TestTheDailyIsTheSameForEverybody(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		for _, game := range bothGames {
			players := []person{w.member("ann"), w.member("bob").at(elsewhere), w.member("cat").at(dm), w.member("dan").at(botless)}
			for _, p := range players {
				p.Run("daily", "game", game).Private().Shows("Daily · 2040-03-14", "One try")
			}
			// The first to press draws the puzzle, and here all are first.
			boards := atOnce(players, func(p person) standin.Action { return p.Pressing("day") })
			for i, p := range players {
				boards[i].Private().Shows(boards[0].String())
				if !bytes.Equal(p.Peek().Secret, players[0].Peek().Secret) {
					t.Errorf("%s has another %s", p.User().Username, game)
				}
			}
			w.Restart()
			late := w.member("eve")
			late.beginDaily(game)
			if !bytes.Equal(late.Peek().Secret, players[0].Peek().Secret) {
				t.Errorf("a restart changed the %s", game)
			}
			players[0].solve(time.Second).Shows("Solved!")
		}
		if seen := w.public(home); len(seen) > 0 {
			t.Errorf("the channel saw:\n%s", player.Describe(seen[0]))
		}
	})
}

func TestTheDailyIsDrawnAtRandom(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	for range 2 {
		w := startWith(t, rig.Options{Adjust: func(o *app.Options) { o.Random = nil }}) // as the program runs
		for range 2 {
			ann := w.member("ann")
			ann.beginDaily(mines).Shows("No-guess", "Dig mode").Lacks("Press any cell")
			seen[string(ann.Peek().Secret)] = true
			w.wait(day)
		}
	}
	if len(seen) != 4 {
		t.Errorf("two bots drew %d boards in two days", len(seen))
	}
}

func TestOneTryAtTheDailyWithNoHints(t *testing.T) {
	w := start(t)
	for _, game := range bothGames {
		ann := w.member("ann")
		offer := ann.Run("daily", "game", game).Message
		w.wait(time.Hour) // reading the offer is free
		board := ann.Press("day").Shows("0:00").Lacks("Review").Message
		w.wait(10 * time.Second)
		ann.Run("daily").Shows(map[string]string{pegs: "Hard · 5 pegs", mines: "Medium · No-guess · 16 × 10"}[game], "You are in the middle")
		ann.Press("Resume").Shows("0:10")
		ann.Press("menu").Lacks("Hint]", "New game")
		ann.Press("resume")
		id := strings.Split(board.Rows[0].Components[0].CustomID, ":")[1]
		if game == pegs {
			ann.miss(1)
		} else {
			ann.Run("flag", "cells", ann.PeekField().Mines[0].String())
		}
		for _, forged := range []string{"hint:" + id + ":where", "hint:" + id + ":move", "review:" + id, "share:" + id} {
			ann.Act(standin.ForgePress(ann.Message, forged)).Refused()
		}

		end := ann.giveUp().Shows("Given up").Message
		ann.Press("review").Private().Shows("**Review**")
		ann.Act(standin.ForgePress(end, offer.Rows[0].Components[0].CustomID)).Shows("Given up")
		ann.at(elsewhere).Run("daily", "game", game).Shows("You have played today’s puzzle").Lacks("Play]")
	}
}

func TestGivingUpAtOnceSpendsTheDailyToo(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.beginDaily(pegs)
	ann.giveUp().Shows("The code:")
	ann.Run("daily").Shows("You have played today’s puzzle", "Your streak: 0 days")
	ann.Press("My board").Shows("Given up")
}

func TestTheDailyRunsBesideFreePlay(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.Run(pegs, "level", "easy")
	ann.miss(2)
	ann.beginDaily(pegs)
	ann.miss(1).Private().Shows("Daily", "Row 2 of 15")
	ann.Run(pegs).Public().Shows("Easy", "Row 3 of 10")
	ann.crack(1, time.Second).Shows("Solved!")
	ann.Run("daily")
	ann.Press("Resume").Shows("Row 2 of 15")
}

func TestSharingADaily(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	ann.beginDaily(pegs)
	ann.plantCode(1, 2, 3, 4, 5)
	ann.Run("guess", "pegs", "1 3 2 6 6")
	ann.crack(1, 65*time.Second)
	shared := ann.Press("share").Public().Message
	if want := lines("🔐 Daily · 2040-03-14 · Code Breaker", "ann solved it: 2 rows · 1:05", "✅🔶🔶➖➖", "✅✅✅✅✅", "⭐ 10 points"); shared.Text() != want {
		t.Errorf("shared:\n%s\nwant:\n%s", shared.Text(), want)
	}
	bob.on(shared).Press("Try it").Private().Shows("One try", "🥇 ann")

	bob.beginDaily(mines)
	w.wait(7 * time.Second)
	bob.explode()
	shared = bob.Press("share").Public().Message
	if want := lines("💣 Daily · 2040-03-14 · Minesweeper", "bob did not solve it: 0:07", "🟩💥", "⭐ 1 point"); shared.Text() != want || len(shared.Attachments) > 0 {
		t.Errorf("shared:\n%s\nwant:\n%s", player.Describe(shared), want)
	}
}

func TestDailyStandingsAndYesterday(t *testing.T) {
	w := start(t)
	crowd := w.crowd(13)
	var code string
	for i, p := range crowd[:12] {
		p.beginDaily(pegs)
		code = render.Style{}.Row(p.Peek().Code())
		p.crack(1+i/11, time.Duration(30-i)*time.Second)
	}
	loser, last := crowd[12], crowd[11]
	loser.beginDaily(pegs)
	loser.miss(15).Shows("Game over")
	w.member("stranger").at(elsewhere).playDaily(pegs)
	crowd[0].playDaily(mines)

	last.Run("daily").Shows(lines("**Today in this server**", "🥇 p11 · 1 row · 0:20", "🥈 p10"), "`10` p02 · 1 row · 0:29", "`12` p12 · 2 rows · 0:19", "… and 1 more",
		fmt.Sprintf("<t:%d:R>", opening.Add(12*time.Hour).Unix())).Lacks("p01", "p13", "stranger", code, "Yesterday")
	last.at(dm).Run("daily").Shows("only in servers").Lacks("p11")

	w.wait(day - time.Second - w.Discord.Clock().Now().Sub(opening))
	loser.Run("daily").Shows("Solution: " + code)
	loser.Press("Minesweeper").Shows("once the day is over everywhere").Lacks("<board.png")
	w.wait(time.Second)
	loser.Run("daily", "game", pegs).Shows("2040-03-15", "Nobody in this server has solved it",
		lines("Yesterday", "🥇 p11 · 1 row · 0:20", "🥈 p10 · 1 row · 0:21", "🥉 p09 · 1 row · 0:22", "… and 9 more", "Solution: "+code))
	loser.Press("Minesweeper").Shows(lines("Yesterday", "🥇 p01 · 0:01", "The picture shows yesterday’s solution"), "<board.png")
	loser.Press("Code Breaker").Lacks("<board.png")
	loser.at(dm).Run("daily").Shows(lines("Yesterday", "Solution: "+code))
}

func TestTheDailyStreak(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	for days := 1; days <= 7; days++ {
		ann.Run("daily", "game", pegs).Shows(fmt.Sprintf("Your streak: %d day", days-1))
		earnedIf(t, days == 7, ann.playDaily(pegs), "Regular")
		ann.Press("Standings").Shows(fmt.Sprintf("Your streak: %d day", days))
		w.wait(day)
	}
	ann.Run("daily", "game", mines).Shows("Your streak: 0 days")
	w.wait(day)
	ann.Run("daily", "game", pegs).Shows("Your streak: 0 days")
	ann.playDaily(pegs)
	ann.Press("Standings").Shows("Your streak: 1 day\n")
}

func TestADailyAcrossMidnight(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		ann.playDaily(pegs)
		w.Discord.Clock().Set(time.Date(2040, time.March, 15, 23, 59, 0, 0, time.UTC))
		ann.beginDaily(pegs)
		bob.Run("daily", "game", pegs)
		w.wait(2 * time.Minute)
		w.Restart()

		bob.Press("day").Shows("2040-03-16", "One try") // too late for the puzzle that was on offer
		ann.Run("daily").Shows("2040-03-16", "Your streak: 1 day\n", "The solution stays hidden").Lacks("Solution:")
		ann.Press("Finish yesterday’s")
		ann.solve(2 * time.Minute)
		end := ann.Message
		ann.Press("share").Shows("2040-03-15", "2 rows · 4:00")
		ann.on(end).Press("Standings").Shows("2040-03-16", "One try", "Your streak: 2 days",
			lines("Nobody in this server has solved it.", "Yesterday", "🥇 ann · 2 rows · 4:00", "Solution:"))
		ann.playDaily(pegs)
		ann.Press("Standings").Shows("Your streak: 3 days")
	})
}
