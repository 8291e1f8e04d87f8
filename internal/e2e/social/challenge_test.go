package social

import (
	"bytes"
	"testing"
	"time"

	"pegmine/internal/e2e/rig"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

func (p player) race(options ...string) chat.Message {
	p.t.Helper()
	return public(p.t, p.Run("challenge race", options...)).Message
}

// setCode challenges others to break an easy code.
func (p player) setCode(code string, options ...string) chat.Message {
	p.t.Helper()
	p.Run("challenge code", append(options, "level", "easy")...)
	return public(p.t, p.Submit(code)).Message
}

func TestAnOpenRace(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		for game, scores := range map[string][2]string{pegs: {"2 rows · 0:10", "2 rows · 0:30"}, mines: {"0:10", "0:30"}} {
			ann, bob, cat, dan := w.member("ann"), w.member("bob"), w.member("cat"), w.member("dan")
			race := ann.race("game", game, "level", "medium")
			private(t, ann.join(race, "Play")).Shows("Medium", "Race", "0:00")
			secret := ann.peek().secret
			ann.solve(30 * time.Second).Shows("Solved!")

			// Every token so far has expired, and the bot has forgotten them.
			w.wait(time.Hour)
			w.Restart()
			for _, p := range []player{cat, dan, bob} {
				if p.join(race, "Play"); !bytes.Equal(p.peek().secret, secret) {
					t.Errorf("%s has another %s", p.User().Username, game)
				}
			}
			bob.solve(10 * time.Second)
			cat.giveUp()
			board := dan.Message
			dan.on(race).Press("Refresh").Shows("ann challenges everybody!", "4/25",
				lines("🥇 bob · "+scores[0], "🥈 ann · "+scores[1], "⏳ dan · playing", "❌ cat · not solved")).Lacks("wins!")

			bob.on(race).Press("Close").Refused("Only the host")
			closed := ann.on(race).Press("Close").Shows("**bob** wins!", "dan · did not finish").Lacks("Play]", "Close]")
			w.member("eve").on(race).Press("Play").Refused("This challenge is over")
			dan.join(closed.Message, "My board").Shows(board.Rows[0].Components[0].Label)
			dan.solve(time.Second).Shows("Solved!")
			dan.on(race).Press("Refresh").Shows(closed.String())
			if seen := w.public(home); seen[len(seen)-1].ID != race.ID {
				t.Errorf("the channel saw:\n%s", rig.Describe(seen[len(seen)-1]))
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
			cat.on(race).Press("Play").Refused("between two other players")
			cat.Press("Decline").Refused("Only the invited player")
			bob.join(race, "Play")
			bob.Press("Menu").Lacks("Hint")
			bob.Press("Resume")
			bob.crack(3, time.Second)
			bob.on(race).Press("Decline").Shows("ann challenges <@"+bob.id()+">!", "1/2", "bob · 3 rows · 0:01 ⏸️", "The clock was stopped").Lacks("declined", "Decline]")
			w.wait(16 * time.Minute)
			ann.join(race, "Play")
			end := ann.crack(2, time.Hour).Message
			private(t, ann.Press("Standings")).Shows("**ann** wins!", "🥈 bob")
			ann.finds(end, "Solved!")

			over := cat.on(race).Press("Refresh").Shows("**ann** wins!").Message
			cat.Press("Rematch").Refused("between two other players")
			rematch := public(t, bob.on(over).Press("Rematch")).Shows("bob challenges <@"+ann.id()+">!", "Easy", "0/2").Message
			ann.join(rematch, "Play").Shows("Row 1 of 10")
		})
	}
}

func TestRematches(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	ann.join(ann.race("game", mines, "level", "hard"), "Play")
	first := ann.peek().secret
	over := ann.on(w.public(home)[0]).Press("Close").Message

	both := atOnce([]player{ann, bob.on(over)}, func(p player) standin.Action { return p.Pressing("Rematch") })
	rematch := both[0].Shows("Minesweeper · Hard").Message
	if w.subject(rematch) != w.subject(both[1].Message) {
		t.Error("two who ask for a rematch do not meet")
	}
	if ann.join(rematch, "Play"); bytes.Equal(ann.peek().secret, first) {
		t.Error("the rematch has the old board")
	}

	w.manager("mod").on(rematch).Press("Close").Shows("no winner")
	bob.on(over).Press("Rematch").Shows("bob challenges everybody!", "0/25", "Play]")
}

func TestAChallengeTakes25Players(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		crowd := w.crowd(28)
		race := crowd[0].race("game", pegs)
		var admitted []player
		for i, reply := range atOnce(crowd, func(p player) standin.Action { return p.on(race).Pressing("Play") }) {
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
			p.join(race, "Play") // their own board again
			p.crack(1, time.Duration(i+1)*time.Second)
		}
		crowd[0].on(race).Press("Refresh").Shows("25/25", "**"+admitted[0].User().Username+"** wins!", "`25` "+admitted[24].User().Username)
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
		t.Errorf("the channel saw:\n%s", rig.Describe(seen[0]))
	}

	for _, invitation := range []chat.Message{ann.race("player", bob.id()), ann.setCode("1 2 3", "player", bob.id())} {
		bob.on(invitation).Press("Decline").Shows("declined").Lacks("Play]", "My board")
		bob.on(invitation).Press("Play").Refused("This challenge is over")
		ann.on(invitation).Press("Close").Shows("declined")
	}

	ignored := ann.race("player", bob.id())
	w.wait(400 * day)
	ann.on(ignored).Press("Close").Shows("over, with no winner")
	bob.on(ignored).Press("Decline").Shows("over, with no winner")
	ann.Run("stats").Shows("No finished games yet")
}

func TestSettingACode(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann, bob, cat := w.member("ann"), w.member("bob"), w.member("cat")
		ann.Run("challenge code", "level", "easy").Shows("Your secret code", "5 colours", "no colour twice")
		for code, why := range map[string]string{"1 1 2": "cannot be the code", "1 _ 2": "cannot be the code", "1 2": "Pegs needed: 3", "1 2 9": "not a colour"} {
			ann.Submit(code).Refused(why)
		}
		invitation := public(t, ann.Submit("blue red purple")).Shows("Player’s code", "unranked").Message
		ann.Press("Play").Refused("You set this code")
		w.Restart()

		bob.join(invitation, "Play")
		private(t, bob.Run("guess", "pegs", "3 1 5")).Shows("Solved!", "Unranked, because a player chose the code").Lacks("🏅", "personal best", "Place")
		cat.join(invitation, "Play")
		cat.miss(10).Shows("Game over")
		ann.on(invitation).Press("Close").Shows("**bob** wins!", "❌ cat")
		bob.Run("leaderboard").Shows("Nobody is on this board")
		bob.Run("stats").Shows(lines("Easy · Unranked", "Played: 1"))
	})
}

func TestACodeForOnePlayerAndItsRematch(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann").at(botless), w.member("bob").at(botless)
	invitation := ann.setCode("1 2 3", "player", bob.id())
	w.member("cat").at(botless).on(invitation).Press("Play").Refused("between two other players")
	bob.join(invitation, "Play")
	bob.solve(time.Second)
	bob.on(invitation).Press("Refresh").Shows("**bob** wins!", "1/1")
	bob.Press("Rematch").Shows("Your secret code")
	ann.join(public(t, bob.Submit("5 4 3")).Shows("bob challenges <@"+ann.id()+">!").Message, "Play")
	ann.Run("guess", "pegs", "5 4 3").Shows("Solved!")
}

func TestARaceIsRankedAtEveryLevel(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	for game, level := range map[string]string{pegs: "master-extreme", mines: "marathon"} {
		ann.join(ann.race("game", game, "level", level), "Play")
		ann.solve(time.Minute).Shows("Solved!", "Place 1")
	}
}

func TestAChallengeKeepsItsHostsLanguage(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	bob := w.seat(standin.User{Username: "bob", Locale: "en-US"}, home)
	race := ann.race("game", pegs)
	bob.join(race, "Play").Shows("no color twice")
	bob.finds(race, "no colour twice")
}
