package social

import (
	"bytes"
	"testing"
	"time"

	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

func (p person) race(options ...string) chat.Message {
	p.t.Helper()
	return p.Run("challenge race", options...).Public().Message
}

// setCode challenges others to break an easy code.
func (p person) setCode(code string, options ...string) chat.Message {
	p.t.Helper()
	p.Run("challenge code", append(options, "level", "easy")...)
	return p.Submit(code).Public().Message
}

func TestAnOpenRace(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		for game, scores := range rig.InOrder(map[string][2]string{pegs: {"2 rows · 0:10", "2 rows · 0:30"}, mines: {"0:10", "0:30"}}) {
			ann, bob, cat, dan := w.member("ann"), w.member("bob"), w.member("cat"), w.member("dan")
			race := ann.race("game", game, "level", "medium")
			ann.join(race).Private().Shows("Medium", "Race", "0:00")
			secret := ann.Peek().Secret
			ann.solve(30 * time.Second).Shows("Solved!")

			// Every token so far has expired, and the bot has forgotten them.
			w.wait(time.Hour)
			w.Restart()
			for _, p := range []person{cat, dan, bob} {
				if p.join(race); !bytes.Equal(p.Peek().Secret, secret) {
					t.Errorf("%s has another %s", p.User().Username, game)
				}
			}
			bob.solve(10 * time.Second)
			cat.giveUp()
			board := dan.Message
			dan.on(race).Press("refresh").Shows("ann challenges everybody!", "4/25",
				lines("🥇 bob · "+scores[0], "🥈 ann · "+scores[1], "⏳ dan · playing", "❌ cat · not solved")).Lacks("wins!")

			bob.on(race).Press("close").Refused("Only the host")
			ann.end(race, "close")
			ann.Press("close 1")
			closed := ann.on(race).Press("refresh").Shows("**bob** wins!", "dan · did not finish").Lacks("Play]", "End challenge]")
			w.member("eve").on(race).Press("join").Refused("This challenge is over")
			dan.join(closed.Shows("My board").Message).Shows(board.Rows[0].Components[0].Label, "has ended")
			dan.solve(time.Second).Shows("Solved!")
			dan.on(race).Press("refresh").Shows(closed.String())
			if seen := w.public(home); seen[len(seen)-1].ID != race.ID {
				t.Errorf("the channel saw:\n%s", player.Describe(seen[len(seen)-1]))
			}
		}
	})
}

func TestARaceBetweenTwo(t *testing.T) {
	t.Parallel()
	for name, place := range map[string]standin.Place{"server": home, "server without the bot": botless, "group": group} {
		t.Run(name, func(t *testing.T) {
			w := start(t)
			ann, bob, cat := w.member("ann").at(place), w.member("bob").at(place), w.member("cat").at(place)
			race := ann.race("game", pegs, "player", bob.id())
			cat.on(race).Press("join").Refused("between two other players")
			cat.Press("decline").Refused("Only the invited player")
			cat.Press("refresh").Shows("ann challenges bob!") // who has never played
			bob.join(race)
			bob.Press("menu", "resume")
			bob.crack(3, time.Second)
			bob.on(race).Press("decline").Shows("ann challenges bob!", "1/2", "bob · 3 rows · 0:01\n").Lacks("declined", "Decline]")
			w.wait(16 * time.Minute)
			ann.join(race)
			end := ann.crack(2, time.Hour).Message
			ann.Press("standings").Private().Shows("**ann** wins!", "🥈 bob")
			ann.finds(end, "Solved!")

			over := cat.on(race).Press("refresh").Shows("**ann** wins!").Message
			cat.Press("rematch").Refused("between two other players")
			rematch := bob.on(over).Press("rematch").Public().Shows("bob challenges <@"+ann.id()+">!", "Easy", "0/2").Message
			ann.join(rematch).Shows("Row 1 of 10")
		})
	}
}

func TestRematches(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	ann.join(ann.race("game", mines, "level", "hard"))
	first := ann.Peek().Secret
	over := ann.on(w.public(home)[0]).Press("close").Message

	both := atOnce([]person{ann, bob.on(over)}, func(p person) standin.Action { return p.Pressing("rematch") })
	both[0].Shows("Minesweeper · Hard")
	both[1].Shows("Minesweeper · Hard")
	seen := w.public(home)
	if len(seen) != 2 {
		t.Fatalf("two who ask for a rematch leave %d cards", len(seen))
	}
	rematch := seen[1]
	ann.finds(over, "A rematch has been started")
	if ann.join(rematch); bytes.Equal(ann.Peek().Secret, first) {
		t.Error("the rematch has the old board")
	}

	mod := w.manager("mod")
	mod.end(rematch, "close")
	mod.Press("close 1").Shows("no winner")
	bob.on(over).Press("rematch").Shows("bob challenges everybody!", "0/25", "Play]")
}

func TestAChallengeTakes25Players(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		crowd := w.crowd(28)
		race := crowd[0].race("game", pegs)
		var admitted []person
		for i, reply := range atOnce(crowd, func(p person) standin.Action { return p.on(race).Pressing("join") }) {
			if reply.IsRefusal() {
				reply.Refused("all its 25 players")
			} else {
				admitted = append(admitted, crowd[i])
			}
		}
		if len(admitted) != 25 {
			t.Fatalf("%d got in", len(admitted))
		}
		crowd[0].finds(race, "25/25")
		for i, p := range admitted {
			p.join(race) // their own board again
			p.crack(1, time.Duration(i+1)*time.Second)
		}
		crowd[0].on(race).Press("refresh").Shows("25/25", "**"+admitted[0].User().Username+"** wins!", "`25` "+admitted[24].User().Username)
	})
}

func TestChallengesThatComeToNothing(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	for _, command := range []string{"challenge race", "challenge code"} {
		ann.Run(command, "player", ann.id()).Refused("cannot challenge yourself")
		ann.Run(command, "player", standin.AppID.String()).Refused("Bots do not play")
	}
	ann.Run("challenge race", "game", mines, "level", "easy").Refused("no such level")
	if seen := w.public(home); len(seen) > 0 {
		t.Errorf("the channel saw:\n%s", player.Describe(seen[0]))
	}

	for _, invitation := range []chat.Message{ann.race("player", bob.id()), ann.setCode("1 2 3", "player", bob.id())} {
		bob.on(invitation).Press("decline").Shows("declined").Lacks("Play]", "My board")
		bob.on(invitation).Press("join").Refused("This challenge is over")
		ann.on(invitation).Press("close").Shows("declined")
	}

	ignored := ann.race("player", bob.id())
	w.wait(400 * day)
	ann.on(ignored).Press("close").Shows("over, with no winner")
	bob.on(ignored).Press("decline").Shows("over, with no winner")
	ann.Run("stats").Shows("No finished games yet")
}

func TestSettingACode(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann, bob, cat := w.member("ann"), w.member("bob"), w.member("cat")
		ann.Run("challenge code", "level", "easy").Shows("Your secret code", "no colour twice")
		for code, why := range map[string]string{"1 1 2": "cannot be the code", "1 _ 2": "cannot be the code", "1 2": "Pegs needed: 3", "1 2 9": "not a colour"} {
			ann.Submit(code).Refused(why)
		}
		invitation := ann.Submit("blue red purple").Public().Shows("Player’s code").Message
		ann.Press("join").Refused("You set this code")
		w.Restart()

		bob.join(invitation)
		bob.Run("guess", "pegs", "3 1 5").Private().Shows("Solved!", "It counts for this challenge").Lacks("🏅", "personal best", "Place")
		cat.join(invitation)
		cat.miss(10).Shows("Game over")
		ann.end(invitation, "close").Lacks("Still playing")
		ann.Press("close 1").Shows("**bob** wins!", "❌ cat")
		bob.Run("leaderboard").Shows("Nobody is on this")
		bob.Run("stats").Shows(lines("Easy · Shared puzzles", "Played: 1"))
	})
}

func TestACodeForOnePlayerAndItsRematch(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann").at(botless), w.member("bob").at(botless)
	invitation := ann.setCode("1 2 3", "player", bob.id())
	w.member("cat").at(botless).on(invitation).Press("join").Refused("between two other players")
	bob.join(invitation)
	bob.solve(time.Second)
	bob.on(invitation).Press("refresh").Shows("**bob** wins!", "1/1")
	bob.Press("rematch").Shows("Your secret code")
	ann.join(bob.Submit("5 4 3").Public().Shows("bob challenges <@" + ann.id() + ">!").Message)
	ann.Run("guess", "pegs", "5 4 3").Shows("Solved!")
}

func TestARaceCanBeAtAnyLevel(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	for game, level := range rig.InOrder(map[string]string{pegs: "master-extreme", mines: "marathon"}) {
		ann.join(ann.race("game", game, "level", level))
		ann.solve(time.Minute).Shows("Solved!", "It counts for this challenge").Lacks("#1")
	}
}

func TestAChallengeKeepsItsHostsLanguage(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	bob := w.seat(standin.User{Username: "bob", Locale: "en-US"}, home)
	race := ann.race("game", pegs)
	bob.join(race).Shows("no color twice")
	bob.finds(race, "no colour twice")
}
