package social

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// atOnce sends an action of each player before it waits for any answer.
func atOnce(players []person, action func(person) standin.Action) []player.Reply {
	players[0].t.Helper()
	calls := make([]*standin.Call, len(players))
	for i, p := range players {
		var err error
		if calls[i], err = p.Send(action(p)); err != nil {
			p.t.Fatal(err)
		}
	}
	replies := make([]player.Reply, len(players))
	for i, p := range players {
		replies[i] = p.Await(calls[i])
	}
	return replies
}

// walledIn is a medium board whose first opening stops short of the pad, G4 to K7.
// The pad's top and bottom rows are safe and touch mines, so each cell opens alone.
const walledIn = "D1:D10 H5:H6 J5:J6 O10 P1:P10"

// coopMines starts a shared medium board with known mines.
func (p person) coopMines(cells string) chat.Message {
	p.t.Helper()
	p.Run("coop", "game", mines, "level", "medium")
	p.plant(cells)
	p.Press("move")
	return p.Press("back").Message
}

func TestCoopCodeBreaker(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann, bob, cat := w.member("ann"), w.member("bob"), w.member("cat")
		board := ann.Run("coop", "game", pegs, "level", "easy").Public().Shows("Co-op", "Anybody here can play").Message
		ann.plantCode(3, 4, 5)
		// Each builds a row of their own, however their presses interleave.
		for _, pair := range [][2]string{{"🔴", "🔵"}, {"🟡", "🏀"}, {"🔵", "🟣"}} {
			ann.on(board).Press(pair[0])
			bob.on(board).Press(pair[1])
		}
		cat.on(board).Press("confirm").Shows("⚠️ cat: The row is empty", "Row 1 of 10")
		ann.Press("confirm").Shows("` 1` 🔴R 🟡Y 🔵Bu", "Last move: ann", "🔵Bu 🏀O 🟣Pu · bob")
		w.wait(time.Hour)
		w.Restart()
		cat.Press("type")
		cat.Submit("4 3 5").Shows("` 2` 🏀O 🔵Bu 🟣Pu", "Last move: cat")
		cat.miss(1)
		// This button was for the first row, and Bob has not seen the clues since.
		bob.Press("confirm").Shows("Row 4 of 10", "🔵Bu 🏀O 🟣Pu · bob")
		end := bob.Press("confirm").Shows("Solved!", "4 rows · 1:00:00", lines("Last move: bob", "👤 cat · 2 moves", "👤 ann · 1 move", "👤 bob · 1 move"))
		if end.Message.ID != board.ID || len(w.public(home)) != 1 {
			t.Error("the game left its one message")
		}
		end.Lacks("🏅", "personal best", "in this server")
		cat.on(end.Message).Press("review").Private().Shows("Row 4")
		cat.on(end.Message).Press("coop").Public().Shows("Easy · Co-op", "Row 1 of 10")
	})
}

func TestCoopIsCountedApart(t *testing.T) {
	w := start(t)
	ann, bob, idle := w.member("ann"), w.member("bob"), w.member("idle")
	bob.win(5, time.Second)
	bob.Run(pegs)
	bob.miss(1)
	board := idle.Run("coop", "game", pegs).Message
	ann.on(board).miss(1)
	bob.on(board).crack(1, time.Second)

	bob.Run("stats").Shows(lines("Easy", "Played: 1 · Won: 1 (100%)", "Streak: 1 · Longest: 1", "Best: 5 rows · 0:01", "Easy · Co-op", "Played: 1 · Won: 1"))
	ann.Run("stats").Shows(lines("Code Breaker", "Easy · Co-op", "Played: 1 · Won: 1"))
	idle.Run("stats").Shows("No finished games yet")
	ann.Run("leaderboard").Shows("🥇 bob · 1 win", "ann is not on this leaderboard")
	bob.Run(pegs).Shows("Row 2 of 10")
}

func TestCoopMinesweeperAtAnyLevelAndInAnyPlace(t *testing.T) {
	w := start(t)
	for level, place := range rig.InOrder(map[string]standin.Place{"hard": group, "expert": botless, "marathon": home}) {
		ann, bob := w.member("ann").at(place), w.member("bob").at(place)
		board := ann.Run("coop", "game", mines, "level", level, "no-guess", "true").Shows("No-guess · Co-op").Message
		bob.on(board).PressAt(1, 2).Shows("Last move: bob")
		ann.sweep(time.Hour).Shows("Solved!", "1:00:00", "👤 ann", "👤 bob · 1 move")
	}
}

func TestTwentyPlayersPressAtOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		crowd := w.crowd(20)
		digging := crowd[0].coopMines(walledIn)
		// Each takes one cell of the pad. Half of them have switched to flag mode.
		atOnce(crowd[5:15], func(p person) standin.Action { return p.on(digging).Pressing("own") })
		next := 0
		atOnce(crowd, func(p person) standin.Action {
			button := digging.Rows[next/5].Components[next%5]
			next++
			return standin.Press(digging, button)
		})
		view := crowd[0].on(digging).PeekField().View()
		for c := range (minesweeper.Area{First: minesweeper.Cell{Column: 6, Row: 3}, Last: minesweeper.Cell{Column: 10, Row: 6}}).Cells() {
			if face, flagged := view.At(c), c.Row == 4 || c.Row == 5; flagged != (face == minesweeper.Flagged) || face == minesweeper.Hidden {
				t.Errorf("the move at %v was lost or changed", c)
			}
		}
		crowd[0].finds(digging, "Mines left: 15 ")
		end := crowd[0].explode().Shows("👤 p01 · 2 moves")
		for _, p := range crowd[1:] {
			end.Shows("👤 " + p.User().Username + " · 1 move")
		}
	})
}

func TestTwentyPlayersBuildRowsAtOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		crowd := w.crowd(20)
		board := crowd[0].Run("coop", "game", pegs, "level", "extreme").Message
		colours := []string{"🔴R", "🟡Y", "🔵Bu", "🏀O", "🟣Pu"}
		// Each builds another row. None can be the code, which has a colour at most three times.
		rows := map[chat.ID][]string{}
		for i, p := range crowd {
			rows[p.User().ID] = append(slices.Repeat([]string{colours[i%5]}, 5), colours[i/5])
		}
		for hole := range 6 {
			atOnce(crowd, func(p person) standin.Action { return p.on(board).Pressing(string([]rune(rows[p.User().ID][hole])[0])) })
		}
		// All confirm the first row. One is played, and the others keep theirs.
		for _, reply := range atOnce(crowd, func(p person) standin.Action { return p.on(board).Pressing("confirm") }) {
			reply.Shows("Row 2 of 20")
		}
		var end player.Reply
		for _, p := range crowd {
			if p.on(p.latest(board)).Can("confirm") {
				end = p.Press("confirm")
			}
		}
		for _, p := range crowd {
			discs := regexp.MustCompile(`[A-Za-z]`).ReplaceAllString(strings.Join(rows[p.User().ID], " "), "")
			end.Shows("Game over", " "+discs+"  ", "👤 "+p.User().Username+" · 1 move")
		}
	})
}

func TestTwentyPlayersTypeAtOnce(t *testing.T) {
	w := start(t)
	crowd := w.crowd(20)
	board := crowd[0].coopMines(walledIn)
	atOnce(crowd, func(p person) standin.Action { return p.on(board).Pressing("type") })
	next := 0
	atOnce(crowd, func(p person) standin.Action {
		cell := fmt.Sprintf("%c%d", 'M'+next%2, 1+next/2)
		next++
		return standin.Submit(p.Form, "", cell)
	})
	crowd[0].finds(board, "Mines left: 5 ")
}

func TestTwoWhoMakeOneMoveDoNotUndoIt(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	board := ann.coopMines(walledIn)
	ann.Press("own")
	bob.on(board).Press("own").Shows("In flag mode: ann, bob")

	ann.on(board).Press("H4").Shows("Mines left: 24")
	bob.on(board).Press("H4").Shows("Mines left: 24", "Last move: ann")
	bob.Press("own").Lacks("bob")
	bob.on(board).Press("H4").Shows("Mines left: 24", "Last move: ann")
	// With the wrong flags on H4 and J4, a chord of I4 would open the mine at H5.
	ann.on(board).Press("J4").Shows("Mines left: 23")
	ann.Press("own").Lacks("In flag mode")
	ann.on(board).Press("I4")
	bob.on(board).Press("I4").Shows("Last move: ann").Lacks("Game over")
}

func TestFlagModeIsEachPlayersOwn(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	board := ann.coopMines(walledIn)
	ann.Press("own").Shows("In flag mode: ann")
	ann.on(board).Press("own").Shows("In flag mode: ann") // the same press again does not switch back
	w.Restart()
	bob.on(ann.Message).Press("G4").Shows("Mines left: 25", "Last move: bob")
	ann.on(bob.Message).Press("H5").Shows("Mines left: 24", "Last move: ann")
	bob.on(ann.Message).Press("flagged H5").Shows("Mines left: 24", "⚠️ bob: ")
	ann.on(bob.Message).Press("flagged H5").Shows("Mines left: 25").Lacks("⚠️")
}

func TestOnlyTheHostOrAModeratorGivesUp(t *testing.T) {
	w := start(t)
	host, bob, mod := w.member("host"), w.member("bob"), w.manager("mod")
	for game, allowed := range rig.InOrder(map[string]person{pegs: host, mines: mod}) {
		board := host.Run("coop", "game", game).Lacks("Menu", "Hint").Message
		if bob.on(board); game == pegs {
			bob.miss(1)
		} else {
			bob.plant("D1:D9 I9")
			bob.typed("dig", "cells", "E1")
		}
		bob.Press("quit").Refused("Only the host")
		question := allowed.on(board).Press("quit").Shows("end the game for everybody").Message
		bob.on(question).Press("resign").Refused("Only the host")
		allowed.Press("resign").Shows("Given up", "👤 bob · 1 move")
		bob.on(board).PressAt(0, 0).Shows("Given up")
		bob.Run("stats", "game", game).Shows("Co-op", "Played: 1 · Won: 0")
	}
	host.Run("coop")
	host.Press("quit")
	host.Press("resign").Shows("does not count")
}

func TestASharedBoardLooksTheSameWhoeverPresses(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.seat(standin.User{Username: "bob", Locale: "en-US"}, home)
	bob.choose("Pegs: digits", "Clues: numbers")
	bob.Press("Play in private")
	board := ann.Run("coop", "game", pegs).Message
	bob.on(board).miss(1).Public().Shows("no colour twice", "🔴R 🔴R 🔴R", "● exact")
	bob.Run("coop").Public()
}

func TestATypedMoveMeansWhatItDidWhenTheFormOpened(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	board := ann.coopMines(walledIn)
	ann.Press("type")
	bob.on(board).Press("type")
	ann.Submit("", "H4 J4").Shows("Mines left: 23")
	bob.Submit("", "H4 J4").Shows("Mines left: 23")

	ann.Press("type")
	bob.Press("type")
	ann.Submit("I4")
	bob.Submit("I4").Shows("Last move: ann").Lacks("Game over")
}
