package release_test

import (
	"fmt"
	"time"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/standin/chat"
)

// lastWeek leaves a past daily, a finished tournament and an ended season, and comes back to today.
func (r *recorder) lastWeek() {
	const week = 7 * 24 * time.Hour
	clock := r.rig.Discord.Clock()
	clock.Set(clock.Now().Add(-week))
	p := r.press(r.run(r.newPlayer(), "daily", "game", "codebreaker"), "day")
	p.Win()
	r.press(r.run(p, "tournament", "name", "Old cup", "game", "codebreaker", "level", "easy", "puzzles", "2"), "compete").Win()
	end := p.Message
	r.press(r.run(p, "admin season"), "season")
	clock.Advance(week)
	r.press(p.On(end), "table", "solution")
	r.press(r.run(p, "history"), "open")
	r.press(r.run(p, "history"), "archive", "past", "answer")
}

// records visits the tables, and what a manager sees of a player.
func (r *recorder) records() {
	p := r.run(r.newPlayer(), "codebreaker", "level", "hard")
	p.Lose()
	r.press(p, "review", "Find a better move")
	r.press(r.begin(engine.CodeBreaker, p), "back")
	r.run(p, "leaderboard", "game", "minesweeper", "level", "medium")
	r.press(r.run(p, "leaderboard"), "hall")
	r.press(r.run(r.newPlayer(), "admin results", "player", fmt.Sprint(p.User().ID)), "result")

	host, guest := r.newPlayer(), r.newPlayer()
	host.Run("challenge code", "level", "easy")
	host.Submit("1 2 3").Shows()
	r.press(guest.On(host.Message), "join").Win()
	r.run(host, "challenge code")

	p = r.press(r.run(r.newPlayer(), "coop", "game", "minesweeper", "level", "medium", "no-guess", "true"), "first")
	p.Run("dig", "cells", p.PeekField().Mines[0].String()).Shows()
	r.keep(p)
}

// hosting sets the server up, with a tournament that is yet to start.
func (r *recorder) hosting() {
	p := r.newPlayer()
	role := r.rig.Discord.PutRole(server, chat.Role{Name: "Champion"})
	r.run(p, "admin setup", "channel", p.Place().ChannelID.String(), "time-zone", "Europe/London", "language", "de", "champion-role", role.ID.String())
	r.press(r.run(p, "daily"), "bulletin")
	r.press(r.run(p, "tournament", "name", "Next cup", "start", "2d"), "table", "cancel")
}

// screens visits those that the games did not.
func (r *recorder) screens() {
	p := r.begin(engine.CodeBreaker, r.run(r.newPlayer(), "codebreaker", "level", "hard"))
	r.press(p, "peg", "hole", "copy", "pick", "back", "type")
	r.keepForm(p, "1 2 _ 4 5")
	r.press(p, "menu", "hint", "hint")
	r.run(p, "codebreaker", "level", "easy")

	p = r.run(r.newPlayer(), "minesweeper", "level", "marathon")
	r.press(p, "move", "zoom", "move", "step", "area", "pad", "first", "mode", "flag", "mode")
	if len(p.Minefield().Cells(minesweeper.Flagged)) == 0 {
		r.t.Fatal("the flag is out of sight: record again")
	}

	r.run(r.newPlayer(), "minesweeper")
	r.press(r.run(r.newPlayer(), "help"), "commands", "home", "rules")

	p = r.run(r.newPlayer(), "codebreaker")
	p.Win()
	r.press(r.run(p, "stats"), "detail", "stats", "awards")
	r.run(p, "leaderboard")
	r.press(r.run(p, "settings"), "set", "languages")
	r.press(r.run(p, "challenge race"), "close")
	r.run(p, "admin strike", "player", fmt.Sprint(p.User().ID))
	r.run(p, "admin season")
	r.press(r.run(p, "privacy"), "forget")

	// The last control of each sort has its effect recorded, so these stay in play.
	r.press(r.begin(engine.CodeBreaker, r.run(r.newPlayer(), "codebreaker")), "peg", "peg", "peg", "menu", "quit")
	r.run(r.newPlayer(), "challenge race")
}
