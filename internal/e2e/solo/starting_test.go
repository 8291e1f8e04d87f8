package solo_test

import (
	"testing"

	"pegmine/engine"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// eachGame makes a scene of every story for both games.
func eachGame(stories map[string]func(t *testing.T, p *rig.Player, game string)) map[string]scene {
	scenes := map[string]scene{}
	for name, story := range stories {
		for game := range games {
			scenes[game+"/"+name] = func(t *testing.T, p *rig.Player) { story(t, p, game) }
		}
	}
	return scenes
}

var firstLevel = map[string]string{"codebreaker": "Easy", "minesweeper": "Beginner"}

func TestStartingAndLeaving(t *testing.T) {
	perform(t, eachGame(map[string]func(*testing.T, *rig.Player, string){
		"a typed move needs a game": func(_ *testing.T, p *rig.Player, game string) {
			move := games[game].move
			p.Run(move[0], move[1:]...).Refused("no game running", "/"+game)
		},
		"a move typed for a game that has ended reaches no other": func(t *testing.T, p *rig.Player, game string) {
			begin(p, game)
			p.Run("daily", "game", game)
			p.Press("day")
			p.Lose()
			move, before := games[game].move, progressOf(t, p.Rig)
			p.Run(move[0], move[1:]...).Shows("I did not play that move", "Medium")
			if progressOf(t, p.Rig) != before {
				t.Error("the move was played")
			}
			p.Win()
		},
		"an old promise that giving up is free costs no game": func(_ *testing.T, p *rig.Player, game string) {
			p.Run(game, "level", "medium")
			p.Press("menu")
			question := p.Press("quit").Shows("will not count").Message
			keepMessages(p)
			firstMove(p, game)
			p.On(question).Press("resign").Ends(engine.Running)
		},
		"the bare command starts the first level, and later the last one played": func(_ *testing.T, p *rig.Player, game string) {
			p.Run(game).Shows(firstLevel[game])
			begin(p, game)
			p.Lose()
			p.Run(game).Ends(engine.Running).Shows("Medium").Lacks("⏱️")
		},
		"the bare command brings back a deleted board": func(t *testing.T, p *rig.Player, game string) {
			board := begin(p, game).Message
			if err := p.Delete(board); err != nil {
				t.Fatal(err)
			}
			p.Run(game).Shows("⏱️")
			p.Win()
		},
		"giving up asks, shows the secret and counts as a loss": func(t *testing.T, p *rig.Player, game string) {
			begin(p, game)
			p.Press("menu")
			p.Press("quit").Shows("counts as a loss")
			p.Press("resume").Offers("type")
			p.Press("menu", "quit").Shows()
			yes := p.Pressing("resign")
			for _, end := range p.AtOnce(yes, yes) {
				if end.Ends(engine.Lost).Shows("Given up"); !hasBoard(end) {
					t.Errorf("the end has no board:\n%s", end)
				}
			}
			p.Press("review").Shows("Review")
			p.Run("stats").Shows("Played: 1 · Won: 0")
		},
		"a game with no move leaves no trace": func(_ *testing.T, p *rig.Player, game string) {
			old := p.Run(game).Message
			p.Run(game, "level", "hard").Shows("Hard").Offers("type")
			p.Press("menu")
			p.Press("quit").Shows("will not count")
			p.Press("resign").Shows("does not count", "Play again").Lacks("Review")
			p.On(old).Press("menu").Refused("no longer stored")
			p.Run("stats").Shows("No finished games yet")
		},
		"replacing a played game asks first": func(_ *testing.T, p *rig.Player, game string) {
			old := begin(p, game).Message
			keepMessages(p)
			p.Run(game, "level", "hard").Shows("Start a new game?", "Medium", "Hard")
			p.Press("resume").Shows("Medium", "⏱️")
			p.Run(game, "level", "hard")
			yes := p.Pressing("new")
			for _, reply := range p.AtOnce(yes, yes) {
				reply.Shows("Hard").Offers("type")
			}
			p.On(old).Press("menu").Ends(engine.Lost)
			p.Run("stats").Shows("Played: 1 · Won: 0")
		},
		"consent to replace one game is not consent for the next": func(_ *testing.T, p *rig.Player, game string) {
			begin(p, game)
			p.Run(game, games[game].start...)
			yes := p.Pressing("new")
			p.Act(yes)
			keepMessages(p)
			firstMove(p, game)
			p.Act(yes).Shows("Start a new game?")
		},
		"the menu starts any level": func(_ *testing.T, p *rig.Player, game string) {
			p.Run(game)
			p.Press("menu")
			p.Pick("Medium").Shows("Medium").Offers("type")
			firstMove(p, game)
			p.Press("menu")
			p.Pick("Hard").Shows("Start a new game?")
			p.Press("new").Shows("Hard").Offers("type")
		},
		"Play again leaves the finished game in the channel": func(t *testing.T, p *rig.Player, game string) {
			begin(p, game)
			end := p.Lose().Message
			again := p.Pressing("again")
			if next := p.Act(again).Shows("Medium").Offers("type"); next.Message.ID == end.ID {
				t.Error("the new game took the old one's message")
			}
			firstMove(p, game)
			p.Act(again).Shows("Start a new game?")
		},
		"a private game stays private": func(t *testing.T, p *rig.Player, game string) {
			p.Run(game, append([]string{"private", "true"}, games[game].start...)...)
			firstMove(p, game)
			p.Run(game)
			p.Lose()
			p.Press("again")
			for _, m := range p.History() {
				if !m.Ephemeral {
					t.Errorf("everybody sees:\n%s", player.Describe(m))
				}
			}
		},
		"a running game can go private and come back": func(t *testing.T, p *rig.Player, game string) {
			public := begin(p, game).Message
			p.Run(game, "private", "true").Shows().Private()
			p.On(public).Press("menu").Shows().Private()
			p.Press("resume").Shows().Private()
			p.Run(game, "private", "false").Shows("⏱️").Public()
		},
	}))
}

func TestBothGamesSurviveARestart(t *testing.T) {
	r, p := alone(t, rig.Options{})
	mines := begin(p, "minesweeper").Message
	p.Press("mode 1", "menu").Shows()
	paused := p.Message
	begin(p, "codebreaker")
	p.Press("🔵", "🟢", "type").Shows()

	r.Restart()
	p.Press("🔴")
	wantDraft(t, p, "3 6 1 _")
	p.Submit("5 5 5 5")
	wantRows(t, p, "1 1 2 2", "5 5 5 5")
	p.On(paused).Press("resume").Shows("Flag mode")
	want, _ := player.Pad(mines)
	if got, ok := player.Pad(p.Message); !ok || got != want {
		t.Errorf("the pad has moved from %v to %v", want, got)
	}
	p.Win()
}

func TestAStrangerCanPressNothing(t *testing.T) {
	r, ann := alone(t, rig.Options{})
	bob := r.Seat(standin.User{Permissions: chat.Member | chat.Administrator}, standin.Place{})
	tryAll := func(game string, m chat.Message) {
		for _, c := range m.Components() {
			switch {
			case c.Disabled || player.ControlOf(c).Name == "rules":
			case player.ControlOf(c).Name == "review": // he is a manager
				bob.Act(standin.Press(m, c)).Private().Shows("**Review**").Lacks("Practi")
				r.Player("cat").Act(standin.Press(m, c)).Refused("somebody else’s game", "/"+game)
			case c.Type == chat.StringSelect:
				bob.Act(standin.Pick(m, c, c.Options[0].Value)).Refused("somebody else’s game", "/"+game)
			default:
				bob.Act(standin.Press(m, c)).Refused("somebody else’s game", "/"+game)
			}
		}
	}
	for game := range rig.InOrder(games) {
		tryAll(game, begin(ann, game).Message)
		tryAll(game, ann.Press("menu").Message)
		tryAll(game, ann.Run(game, "level", "hard").Message)
		ann.Press("resume")
		ann.Press("menu", "quit").Shows()
		tryAll(game, ann.Message)
		ann.Press("resume").Ends(engine.Running)
		tryAll(game, ann.Lose().Lacks("Unranked").Message)
		begin(ann, game)
		tryAll(game, hint(ann).Message)
	}
	bob.Run("stats").Shows("No finished games yet")
}
