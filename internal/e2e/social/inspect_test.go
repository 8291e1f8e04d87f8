package social

import (
	"strconv"
	"testing"
	"time"

	"pegmine/engine/minesweeper"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/store"
)

// askForReview presses the Review button of a game, wherever the player got it from.
func (p person) askForReview(game int64) player.Reply {
	p.t.Helper()
	return p.Act(standin.ForgePress(p.Run("help").Message, "review:"+strconv.FormatInt(game, 36)))
}

func (p person) lastGame() (id int64) {
	p.t.Helper()
	if err := p.DB().QueryRowContext(p.t.Context(), `SELECT MAX(id) FROM games WHERE player_id = $1`, int64(p.User().ID)).Scan(&id); err != nil {
		p.t.Fatal(err)
	}
	return id
}

func TestAManagerLooksBeforeStriking(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		mod, ann := w.manager("mod"), w.member("ann")
		ann.at(elsewhere).win(9, time.Second)
		for range 5 {
			ann.lose()
		}
		mod.Run("admin results", "player", "ann").Private().Shows("ann", "Easy").Lacks("🍀", "9 rows", "Next")
		ann.Run(pegs, "level", "hard")
		ann.crack(1, time.Second)
		mod.Run("admin results", "player", "ann").Shows("🍀 By luck alone: 1 in ", "Everybody who plays a lot has a few")
		mod.Press("Next").Shows("Easy").Lacks("🍀", "9 rows")

		// She opens cells all over the board, of which no clue tells.
		ann.dig("level", "classic-expert")
		field := ann.PeekField()
		var blind []minesweeper.Cell
		for i, c := range field.Safe {
			if i%7 == 0 && field.Play(minesweeper.Move{Action: minesweeper.Open, Cell: c}) == nil {
				blind = append(blind, c)
			}
		}
		ann.Run("dig", "cells", player.Names(blind...))
		ann.sweep(3 * time.Second)
		mod.Run("admin results", "player", "ann")
		result := mod.pickFirst().Shows("Minesweeper", "🍀").Message
		mod.Press("review").Private().Shows("3BV", "👤 ann")
		mod.on(result).Press("strike").Shows("Taken off", "0:03")
		mod.Press("Back").Shows("Recent games", "🚫")
		ann.Run("leaderboard", "game", mines).Shows("Nobody is on this leaderboard")
		mod.Run("admin results", "player", "ann").Shows("🚫")
		mod.pickFirst()
		mod.Press("undo").Shows("Back on").Offers("Back")
		ann.Run("leaderboard", "game", mines).Shows("🥇 ann")

		// The largest standard code must not keep the rest from being listed.
		ann.Run(pegs, "level", "master-extreme")
		ann.crack(2, time.Second)
		mod.Run("admin results", "player", "ann").Shows("Master", "2 rows")

		ann.beginDaily(pegs)
		ann.giveUp()
		mod.Run("admin results", "player", "ann")
		mod.pickFirst().Shows("(🔍 Review)")
	})
}

func TestWhatAManagerMayNotOpen(t *testing.T) {
	w := start(t)
	mod, ann, bob := w.manager("mod"), w.member("ann"), w.member("bob")
	const playable, theirs = "You can still play", "somebody else’s"
	ann.at(elsewhere).win(2, time.Second)
	mod.askForReview(ann.lastGame()).Refused(theirs)
	ann.Run(pegs, "level", "easy")
	ann.miss(1)
	running := ann.lastGame()
	mod.askForReview(running).Refused(theirs)
	ann.crack(1, time.Second)
	bob.askForReview(running).Refused(theirs)
	mod.at(dm).askForReview(running).Refused(theirs)
	mod.askForReview(running).Shows("**Review**")

	race := ann.race("game", pegs)
	ann.join(race)
	ann.solve(time.Second)
	mod.askForReview(ann.lastGame()).Refused(playable)
	ann.on(race).Press("close")
	mod.askForReview(ann.lastGame()).Shows("**Review**")

	ann.playDaily(pegs)
	daily := ann.lastGame()
	mod.askForReview(daily).Refused(playable)
	mod.beginDaily(pegs)
	mod.askForReview(daily).Refused(playable)
	mod.Run("daily", "game", pegs)
	mod.Press("Resume")
	mod.solve(time.Second)
	mod.askForReview(daily).Shows("**Review**")
	ann.playDaily(mines)
	w.wait(13 * time.Hour) // the date goes on further west
	mod.askForReview(ann.lastGame()).Refused(playable)
	w.wait(11 * time.Hour)
	mod.askForReview(ann.lastGame()).Shows("3BV")

	list := mod.Run("admin results", "player", "ann").Message
	result := mod.pickFirst().Message
	demoted := mod.changed(func(u *standin.User) { u.Permissions = chat.Member })
	demoted.on(list).pickFirst().Refused("Manage Server")
	demoted.on(result).Press("strike").Refused("Manage Server")
	demoted.on(result).Press("review").Refused(theirs)

	ann.Run("privacy")
	ann.Press("Hide me")
	mod.Run("admin results", "player", ann.id()).Refused("private")
	mod.on(list).pickFirst().Refused("private")
	mod.askForReview(running).Refused("private")
	offered(t, mod.Suggest("admin strike", "result", "", "player", ann.id()))
	mod.Run("admin strike", "player", ann.id()).Shows("Taken off")
}

func TestUndoSaysWhenNothingComesBack(t *testing.T) {
	w := start(t)
	mod, ann, bob := w.manager("mod"), w.member("ann"), w.member("bob")
	const nothing = "nothing comes back yet"
	mod.Run("admin undo", "entry", "ann").Refused("Nothing has been taken off")
	ann.win(2, time.Second)
	bob.win(2, time.Second)
	result := mod.Suggest("admin strike", "result", "", "player", "ann")[0].Value.Text
	strike := func() chat.Message {
		return mod.Run("admin strike", "player", "ann", "result", result).Shows("Taken off").Message
	}

	struck := strike()
	mod.Run("admin undo", "entry", bob.id()).Refused("not been taken off")
	mod.Run("admin strike", "player", "ann")
	mod.on(struck).Press("undo").Shows(nothing)
	mod.on(struck).Press("undo").Refused("not been taken off")
	mod.Run("admin undo", "entry", "ann").Shows("Back on")

	struck = strike()
	w.wait(time.Second)
	mod.Run("admin season")
	mod.AwaitFollowUp(mod.Press("Start season 2"))
	mod.on(struck).Press("undo").Shows(nothing)

	struck = mod.Run("admin strike", "player", "bob").Message
	bob.Run("privacy")
	bob.Press("Hide me")
	mod.on(struck).Press("undo").Shows(nothing)
}

func TestTheHiddenAndTheStruckInARace(t *testing.T) {
	w := start(t)
	mod, shy, cheat, bob := w.manager("mod"), w.member("shy"), w.member("cheat"), w.member("bob")
	shy.Run("privacy")
	shy.Press("Hide me")
	cheat.lose()
	mod.Run("admin strike", "player", "cheat")
	race := bob.race("game", pegs, "level", "easy")
	for i, p := range []person{cheat, shy, bob} {
		p.join(race)
		if end := p.crack(2+i, time.Second); i == 0 {
			end.Shows("only in your statistics")
		} else {
			end.Shows("counts for this challenge")
		}
	}
	late := w.member("late")
	late.join(race)
	bob.on(race).Press("refresh").Shows(lines("🥇 shy · 3 rows · 0:01", "🥈 bob")).Lacks("cheat")
	cheat.erase()
	bob.end(race, "close")
	bob.Press("close 1")
	bob.on(race).Press("refresh").Shows("**shy** wins!").Lacks("Somebody")
	late.solve(time.Second).Shows("only in your statistics")
	for _, by := range []string{"best", "wins", "points", "fame"} {
		bob.Run("leaderboard", "by", by).Lacks("shy", "🥇")
	}
}

func TestADeletionLiftsNoStrikeAndGivesNoSecondTry(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		mod, cheat, bob := w.manager("mod"), w.member("cheat"), w.member("bob")
		marks := func() (n int) {
			if err := w.DB().QueryRowContext(t.Context(), `SELECT COUNT(*) FROM marks`).Scan(&n); err != nil {
				t.Fatal(err)
			}
			return n
		}
		race := bob.race("game", pegs)
		cheat.join(race)
		cheat.giveUp()
		offer := cheat.Run("daily", "game", pegs).Message
		cheat.playDaily(pegs)
		mod.Run("admin strike", "player", "cheat")
		cheat.Run("privacy")
		cheat.Press("forget").Shows("no second try", "scrambled form")
		cheat.Press("erase")
		if tables := w.traces(cheat.id(), "cheat"); tables != nil || marks() != 3 {
			t.Errorf("the player is in %v, with %d marks", tables, marks())
		}
		if entries := mod.Suggest("admin undo", "entry", "deleted their data"); len(entries) != 1 {
			t.Errorf("offered %v", entries)
		}

		cheat.on(offer).Press("day").Refused("your one try")
		cheat.on(race).Press("join").Refused("your one try")
		cheat.Run("daily", "game", pegs).Shows("You have played").Lacks("Play]")
		cheat.playDaily(mines).Lacks("for the day")
		cheat.win(2, time.Second).Shows("on no leaderboard").Lacks("in this server")
		bob.best().Shows("Nobody is on")
		offered(t, mod.Suggest("admin undo", "entry", ""), "cheat")

		// A start clears the marks of what has closed.
		bob.on(race).Press("close")
		w.Restart()
		for deadline := time.Now().Add(time.Minute); marks() != 1; time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%d marks are left", marks())
			}
		}

		cheat.erase()
		mod.Run("admin undo", "entry", mod.Suggest("admin undo", "entry", "")[0].Value.Text).Shows("nothing comes back yet")
		cheat.win(2, time.Second).Shows("#1 in this server")

		mod.Run("admin strike", "player", "cheat")
		cheat.erase()
		w.Stop()
		db, err := store.Open(t.Context(), store.Options{Database: w.Database})
		if err != nil {
			t.Fatal(err)
		}
		if eraseErr, err := db.Erase(t.Context(), store.ID(cheat.User().ID)), db.Close(); eraseErr != nil || err != nil || marks() != 0 {
			t.Fatalf("the operator's erase left %d marks: %v, %v", marks(), eraseErr, err)
		}
		w.Restart()
		cheat.playDaily(pegs).Shows("#1 for the day")
	})
}
