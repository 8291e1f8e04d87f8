package social

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/internal/app"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/rest"
)

// otherChannel is a second channel of the default server.
var otherChannel = standin.Place{ChannelID: 1400000000000000000}

// sees requires that the player's channel holds just these messages.
func (p person) sees(want ...chat.Message) {
	p.t.Helper()
	if got := p.History(); !slices.EqualFunc(got, want, func(a, b chat.Message) bool { return a.ID == b.ID }) {
		var all []string
		for _, m := range got {
			all = append(all, player.Describe(m))
		}
		p.t.Fatalf("want %d particular messages, got %d:\n%s", len(want), len(got), strings.Join(all, "\n---\n"))
	}
}

func (p person) guess(row string) player.Reply {
	p.t.Helper()
	return p.Run("guess", "pegs", row)
}

// played requires the number of rows in the game of a message.
func (p person) played(m chat.Message, want int) {
	p.t.Helper()
	var got int
	if err := p.DB().QueryRowContext(p.t.Context(), "SELECT moves FROM games WHERE id = $1", subject(m)).Scan(&got); err != nil || got != want {
		p.t.Fatalf("%d moves (%v), want %d, in:\n%s", got, err, want, player.Describe(m))
	}
}

func TestTypedMovesLeaveOneBoardAndTheEndStays(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		for _, private := range []string{"false", "true"} {
			ann := w.member("ann").at(standin.Place{ChannelID: w.Discord.Clock().NewID()})
			ann.Run(pegs, "level", "easy", "private", private)
			ann.miss(2)
			w.Restart()
			ann.sees(ann.miss(3).Message)
			end := ann.crack(1, time.Second).Message
			ann.sees(end)
			ann.Press("again")
			ann.on(end).Press("again")
			ann.sees(end, ann.Run(pegs, "level", "medium", "private", private).Message)
		}
	})
}

func TestPressesKeepABoardWithinReach(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.Run(pegs, "level", "easy")
	stored := w.dump("messages")
	w.wait(time.Minute)
	if ann.Press("🔴"); w.dump("messages") != stored {
		t.Error("an ordinary press stored a token")
	}
	for range 3 {
		w.wait(10 * time.Minute)
		ann.Press("🔴")
	}
	w.wait(10 * time.Minute)
	ann.Press("type")
	ann.Submit("nonsense").Refused()
	notice := ann.History()[1]
	old := ann.miss(1).Message
	ann.sees(notice, old)

	// The stand-in fails the test if a dead token is tried.
	w.wait(16 * time.Minute)
	ann.sees(notice, old, ann.miss(1).Message)
	w.wait(time.Minute)
	ann.on(old).Press("🔴")
	ann.sees(notice, old)
}

func TestFailingToTidyUpCostsNoMove(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	if err := ann.Delete(ann.Run(pegs, "level", "easy").Message); err != nil {
		t.Fatal(err)
	}
	stays := ann.miss(1).Message
	w.Discord.FailREST(rest.Outage{Failure: rest.ServerError, Status: 403, Path: "/messages/", Calls: 1})
	ann.miss(1)
	ann.sees(stays, ann.miss(1).Message)
	ann.played(stays, 3)
}

func TestTokensAreNotExported(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	board := ann.Run(pegs)
	if token := board.Call.Token(); !slices.Equal(w.traces(token), []string{"messages"}) {
		t.Fatalf("the token is in %v", w.traces(token))
	} else if file := string(ann.export().Data); strings.Contains(file, token) || !strings.Contains(file, board.Message.ID.String()) {
		t.Errorf("the export should have the message and not its token:\n%s", file)
	}
}

func TestATypedMoveGoesToTheGameTouchedLast(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		daily := ann.beginDaily(pegs).Message
		coop := bob.Run("coop", "game", pegs, "level", "hard").Message
		ann.on(coop).Press("🔴")
		moved := ann.guess("11111").Public().Message
		bob.sees(moved)
		ann.played(coop, 1)
		ann.played(daily, 0)

		w.member("newcomer").guess("22222").Shows("Co-op")
		w.member("far").at(otherChannel).guess("22222").Refused("no game running here")
		ann.at(otherChannel).guess("11111").Private()
		ann.guess("11111").Private()
		ann.played(coop, 2)
		ann.played(daily, 2)

		// Somebody else ends the board while Ann is typing.
		ann.Run("coop")
		bob.on(ann.Message).crack(1, time.Second)
		ann.guess("11111").Private().Shows("did not play that move")
		ann.played(daily, 2)
		ann.guess("11111").Lacks("did not play")
		ann.played(daily, 3)
	})
}

func TestAMoveTypedForAFinishedGameShowsTheRunningOne(t *testing.T) {
	w := start(t)
	for _, command := range []string{mines, "coop"} {
		ann := w.member("ann")
		if command == mines {
			ann.Run(mines)
		} else {
			ann.Run("coop", "game", mines)
		}
		other := ann.Message
		ann.playDaily(mines)
		ann.Run("dig", "cells", "A1").Public().Shows("did not play that move")
		ann.played(other, 0)
		ann.Run("dig", "cells", "A1")
		ann.played(other, 1)
	}
}

func TestManyTypeOnOneCoopBoardAtOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		crowd := w.crowd(10)
		crowd[0].Run("coop", "game", pegs, "level", "extreme")
		atOnce(crowd, func(person) standin.Action { return standin.Run("guess", standin.Args{"pegs": "111111"}) })
		seen := w.public(home)
		if len(seen) != 1 || !strings.Contains(seen[0].Text(), "Row 11 of 20") {
			t.Fatalf("%d boards are left, of which the first is:\n%s", len(seen), player.Describe(seen[0]))
		}
	})
}

func TestACommandBringsItsMessageBack(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	for command, first := range rig.InOrder(map[string]chat.Message{
		"coop": ann.Run("coop").Message, "challenge race": ann.race("player", bob.id()), "challenge code": ann.setCode("1 2 3", "player", bob.id()),
	}) {
		if err := ann.Delete(first); err != nil {
			t.Fatal(err)
		}
		for _, p := range []person{ann, bob} {
			if back := p.Run(command).Public().Shows("here it is again").Message; subject(back) != subject(first) || back.Pinged != 0 {
				t.Errorf("/%s posted, pinging %d:\n%s", command, back.Pinged, player.Describe(back))
			}
		}
		ann.at(otherChannel).Run(command).Lacks("here it is again")
		ann.Run(command, "level", "easy").Lacks("here it is again")
	}
	if seen := w.public(home); len(seen) != 5 {
		t.Errorf("%d messages for three old games and two new ones", len(seen))
	}
}

func TestPlayingACoopAgainTwiceMakesOneBoard(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	ann.Run("coop", "game", pegs)
	end := ann.crack(1, time.Second).Message
	first := ann.Press("coop").Message
	second := bob.on(end).Press("coop").Message
	if ann.sees(end, second); subject(first) != subject(second) {
		t.Error("there are two games")
	}
}

func TestNobodyCouldJoin(t *testing.T) {
	w := start(t)
	muted := standin.User{Username: "muted", Permissions: chat.SendMessages}
	for why, p := range map[string]person{"private chat with me": w.member("ann").at(dm), "only to you": w.seat(muted, botless)} {
		for _, command := range []string{"coop", "challenge race", "challenge code"} {
			p.Run(command).Refused("Nobody else could join", why)
		}
	}
	w.seat(muted, home).Run("coop").Public()

	// A move whose answer is forced to be private leaves the shared board where it is.
	host := w.member("host").at(botless)
	board := host.Run("coop", "game", pegs, "level", "easy").Message
	w.seat(muted, botless).guess("111").Private()
	host.finds(board, "Row 2 of 10")
}

func TestASlowCoopIsStillPublic(t *testing.T) {
	t.Parallel()
	deferred := make(chan struct{})
	w := startWith(t, rig.Options{StandIn: standin.Options{AnswerWindow: 6 * time.Second}, Adjust: func(o *app.Options) {
		rig.Stall(o, func() {
			<-deferred
		})
	}})
	ann := w.member("ann")
	call, err := ann.Send(standin.Run("coop", standin.Args{"game": pegs, "level": "easy"}))
	if err == nil {
		_, err = call.Answer(t.Context())
	}
	if close(deferred); err != nil {
		t.Fatal(err)
	}
	ann.sees(ann.Await(call).Public().Last())
	ann.sees(ann.guess("111").Message)
}

func TestTheChannelLearnsTheWinner(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann, bob, passer := w.member("ann"), w.member("bob"), w.member("passer")
		race := ann.race("game", pegs, "player", bob.id())
		passer.finds(race, "fewest rows wins")
		passer.finds(race, fmt.Sprintf("<t:%d:R>", opening.Add(day).Unix()))
		ann.join(race)
		ann.crack(3, time.Second)
		passer.finds(race, "**ann** is in the lead")
		bob.join(race)
		w.Restart()
		bob.crack(2, time.Second)
		passer.finds(race, "**bob** wins!")
		if passer.sees(race); race.Pinged != bob.User().ID {
			t.Errorf("the challenge pinged %d", race.Pinged)
		}
		if seen := bob.History(); len(seen) != 2 {
			t.Errorf("Bob has %d messages, want the card and his board", len(seen))
		}
	})
}

func TestTheDecidingMovePostsTheResultIfTheCardIsOutOfReach(t *testing.T) {
	for name, lose := range map[string]func(person, chat.Message) error{
		"expired": func(p person, _ chat.Message) error { p.wait(time.Hour); return nil },
		"deleted": person.Delete,
	} {
		t.Run(name, func(t *testing.T) {
			w := start(t)
			ann, bob := w.member("ann"), w.member("bob")
			for _, place := range []standin.Place{otherChannel, home} {
				card := ann.setCode("1 2 3", "player", bob.id())
				bob.join(card)
				if err := lose(ann, card); err != nil {
					t.Fatal(err)
				}
				before := len(w.public(home))
				bob.at(place).guess("123")
				news := slices.Concat(w.public(home)[before:], w.public(otherChannel))
				if place == otherChannel && len(news) == 0 {
					continue
				}
				if place != home || len(news) != 1 || !strings.Contains(news[0].Text(), "**bob** wins!") || news[0].Pinged != 0 {
					t.Errorf("a move in %v posted %+v", place, news)
				}
			}
		})
	}
}

// end presses a challenge's button, and waits for the question that follows.
func (p person) end(card chat.Message, route string) player.Reply {
	p.t.Helper()
	return p.AwaitFollowUp(p.on(card).Press(route)).Private().Shows("End this challenge for everybody?")
}

func TestEndingAChallengeForOthersAsksFirst(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann, bob, cat := w.member("ann"), w.member("bob"), w.member("cat")
		race := ann.race("game", pegs)
		cat.join(race)
		w.wait(time.Hour)
		board := bob.join(race).Last()
		ann.end(race, "close").Shows("Still playing: cat, bob.")
		ann.Press("refresh").Lacks("over")
		ann.end(race, "close")
		ann.Press("close 1").Shows("over, with no winner")
		ann.finds(race, "over, with no winner")
		bob.finds(board, "This challenge has ended")
		cat.Press("🔴").Shows("This challenge has ended")
		w.member("passer").sees(race)

		duel := ann.race("game", pegs, "player", bob.id())
		board = ann.join(duel).Last()
		bob.end(duel, "decline").Shows("Still playing: ann.")
		bob.Press("decline 1")
		ann.finds(duel, "declined")
		ann.finds(board, "This challenge has ended")
	})
}

func TestAChallengeEndsAfterADay(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	race := ann.race("game", pegs)
	ann.join(race)
	ann.crack(3, time.Second)
	w.wait(day - time.Minute)
	bob.join(race).Lacks("has ended")
	w.wait(time.Minute)
	bob.miss(1).Shows("This challenge has ended")
	bob.crack(1, time.Second)
	ann.finds(race, "**ann** wins!")
	w.member("cat").on(race).Press("join").Refused("This challenge is over")
}

func TestAWinnerWhoDeletesTheirDataStillWon(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		race := ann.race("game", pegs, "player", bob.id())
		for rows, p := range []person{bob, ann} {
			p.join(race)
			p.crack(rows+1, time.Second)
		}
		over := ann.latest(race)
		bob.erase()
		ann.on(race).Press("refresh").Shows("ann challenges Somebody!", "**Somebody** wins!", "🥈 ann", "2/2").Lacks("bob", bob.id(), "Rematch")
		w.member("cat").on(over).Press("rematch").Refused("This challenge is over")
	})
}

func TestTheSetterSeesTheAttempts(t *testing.T) {
	w := start(t)
	ann, bob, cat := w.member("ann"), w.member("bob"), w.member("cat")
	card := ann.setCode("1 2 3")
	bob.join(card)
	bob.guess("5 3 1")
	cat.join(card)
	card = ann.latest(card)
	cat.on(card).Press("attempts").Refused("Only the player who set the code")
	ann.on(card).Press("attempts").Private().Shows("bob", "🟣🔵🔴")
	ann.Press("attempts next").Private().Shows("cat", "No rows played yet")
}

func TestATypoInASecretCodeCanBeCorrected(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		ann.Run("challenge code", "level", "medium", "player", bob.id())
		ann.Submit("red yellow bleu\x00 green x").Refused("`/challenge code` again")
		w.Restart()
		if typed := ann.Run("challenge code").Modal.Inputs()[0].Value; typed != "red yellow bleu green x" {
			t.Errorf("the form holds %q", typed)
		}
		ann.Submit("red yellow blue green").Public().Shows("Medium", "<@"+bob.id()+">")
		if typed := ann.Run("challenge code", "level", "easy").Modal.Inputs()[0].Value; typed != "" {
			t.Errorf("the next form holds %q", typed)
		}
	})
}

func TestTwoWhoSetARematchCodeMakeOneChallenge(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	card := ann.setCode("1 2 3", "player", bob.id())
	bob.join(card)
	bob.guess("123")
	over := ann.latest(card)
	ann.on(over).Press("rematch")
	bob.on(over).Press("rematch")
	rematch := bob.Submit("3 2 1").Public().Message
	ann.Submit("5 4 3").Refused("already started the rematch")
	ann.on(over).Press("rematch").Shows("A rematch has been started")
	w.member("passer").sees(card, rematch)
}

func TestSharingTwicePostsOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann := w.member("ann")
		end := ann.playDaily(pegs).Message
		both := ann.AtOnce(ann.Pressing("share"), ann.Pressing("share"))
		both[1].Shows()
		w.member("passer").sees(both[0].Public().Message)
		w.wait(time.Minute)
		ann.on(end).Press("share").Public()
	})
}

func TestTypedCommandsSeeACoopMinefieldAsItIs(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	ann.coopMines(walledIn)
	bob.Run("flag", "cells", "P1").Shows("Mines left: 24")
	bob.Press("type")
	bob.Run("flag", "cells", "P2").Shows("Mines left: 23")
	bob.Run("flag", "cells", "P2").Shows("Mines left: 24")
}

func TestARefusedCodeInvitesItsGuestOnlyInItsOwnChannel(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	ann.Run("challenge code", "player", bob.id())
	ann.Submit("1 2").Refused()
	elsewhere := ann.at(otherChannel)
	elsewhere.Run("challenge code")
	elsewhere.Submit("1 2 3").Shows("everybody").Lacks(bob.id())
}

func TestAPausedPlayerIsToldThatTheRaceHasEnded(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	card := ann.Run("challenge race", "game", pegs).Message
	bob.AwaitFollowUp(bob.on(card).Press("join"))
	paused := bob.Press("menu").Message
	ann.AwaitFollowUp(ann.on(card).Press("close"))
	ann.Press("close 1")
	bob.finds(paused, "This challenge has ended")
}
