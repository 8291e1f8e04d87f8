package solo_test

import (
	"fmt"
	"regexp"
	"slices"
	"testing"

	"pegmine/engine"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
)

// hint asks for the first step of a hint, which takes two presses.
func hint(p *rig.Player) player.Reply {
	return p.Press("menu", "hint").Shows("💡").Offers("hint move")
}

var (
	safeHint = regexp.MustCompile(`(?:so|leaves|left for) ([A-Z]+\d+)(?: is safe| empty|, so it is safe)`)
	mineHint = regexp.MustCompile(`(?:so|mine on|one on) ([A-Z]+\d+)(?: is a mine|\.)`)
)

func TestHints(t *testing.T) {
	scenes := eachGame(map[string]func(*testing.T, *rig.Player, string){
		"there is none before the first move": func(_ *testing.T, p *rig.Player, game string) {
			p.Run(game)
			p.Press("menu").Shows("(💡 Hint)", "after your first move")
		},
		"there is none in the daily": func(_ *testing.T, p *rig.Player, game string) {
			p.Run("daily", "game", game)
			p.Press("day", "menu").Shows("(💡 Hint)", "others play the same puzzle")
		},
		"declining the warning keeps the game ranked": func(_ *testing.T, p *rig.Player, game string) {
			begin(p, game)
			p.Press("menu").Shows("A hint ends your streak")
			p.Press("resume").Lacks("💡")
			p.Win().Shows("#1 in this server").Lacks("Unranked")
		},
		"a hint unranks the game, and warns only once": func(_ *testing.T, p *rig.Player, game string) {
			begin(p, game)
			hint(p)
			p.Press("menu").Lacks("unranked")
			p.Press("hint").Shows("💡").Offers("type")
			p.Win().Shows("Unranked, because you took a hint.").Lacks("in this server", "🏅")
		},
	})
	scenes["a hint stays until its row is played"] = func(t *testing.T, p *rig.Player) {
		begin(p, "codebreaker")
		where := after(t, hint(p), "💡")
		p.Press("🔴").Shows(where)
		row := after(t, p.Press("hint move"), "A strong next row: ")
		p.Press("🔴").Shows(row)
		p.Press("menu", "resume").Shows("A strong next row: " + row)
		p.Press("confirm").Lacks("💡")
	}
	scenes["after a mine that is left unflagged, the next hint is a safe cell"] = func(t *testing.T, p *rig.Player) {
		var text string
		s := position(t, p, func(*player.Sweeper) bool {
			hint(p)
			text = after(t, p.Press("hint move"), "💡")
			return mineHint.MatchString(text)
		})
		next := after(t, p.Press("menu", "hint"), "💡")
		if safe := safeHint.FindStringSubmatch(next); safe == nil || !slices.Contains(s.Safe(), cell(t, safe[1])) {
			t.Errorf("after %q comes %q", text, next)
		}
	}
	scenes["the suggested rows break the code"] = func(t *testing.T, p *rig.Player) {
		begin(p, "codebreaker")
		var end player.Reply
		for player.Status(p.Message) == engine.Running {
			fitting := p.BestRow().Fitting
			hint(p).Lacks("Possible codes", "next row")
			full := p.Press("hint move").Shows(fmt.Sprintf("Possible codes: %d.", fitting))
			end = p.Run("guess", "pegs", after(t, full, "A strong next row: "))
		}
		end.Ends(engine.Won)
	}
	scenes["an old More gives only the first step of a later position"] = func(_ *testing.T, p *rig.Player) {
		begin(p, "codebreaker")
		hint(p)
		more := p.Pressing("hint move")
		p.Press("🔵", "confirm").Shows()
		p.Act(more).Offers("hint move").Lacks("next row")
	}
	scenes["the hinted cells clear a minefield"] = func(t *testing.T, p *rig.Player) {
		p.Run("minesweeper", "columns", "7", "rows", "7", "mines", "10", "no-guess", "true")
		end := p.Press("D4")
		for player.Status(p.Message) == engine.Running {
			hint(p).Lacks("is safe", "is a mine")
			text := after(t, p.Press("hint move"), "💡")
			if safe := safeHint.FindStringSubmatch(text); safe != nil {
				end = p.Press(safe[1])
			} else if mine := mineHint.FindStringSubmatch(text); mine != nil {
				p.Run("flag", "cells", mine[1])
			} else {
				t.Fatalf("the hint names no move: %s", text)
			}
		}
		end.Ends(engine.Won)
	}
	scenes["a flag is called wrong where logic proves it"] = func(t *testing.T, p *rig.Player) {
		safe := player.Names(midgame(t, p).Safe()[0])
		p.Run("flag", "cells", safe)
		hint(p).Lacks("wrong")
		p.Press("hint move").Shows("Your flag on " + safe + " is wrong.")
	}
	scenes["an unavoidable guess comes with its odds"] = func(t *testing.T, p *rig.Player) {
		stuck(t, p)
		hint(p).Shows("you have to guess")
		p.Press("hint move").Shows("You have to guess.", "%")
	}
	scenes["a 50/50 that nothing can settle comes before safer guesses"] = func(t *testing.T, p *rig.Player) {
		plantMines(t, p, "D1 C3 D3 E3 F3 G3 H3 I3 G1 I2")
		hint(p)
		p.Press("hint move").Shows("No clue can ever settle ", "50/50")
	}
	perform(t, scenes)
}

// stuck opens a board on which logic proves no cell safe.
func stuck(t *testing.T, p *rig.Player) *player.Sweeper {
	t.Helper()
	p.Rig.Pin(unluckyBoard)
	p.Run("minesweeper", "columns", "9", "rows", "9", "mines", "50")
	s := p.Sweeper(player.Typing)
	if !s.Step() || len(s.Safe()) > 0 {
		t.Fatalf("unluckyBoard needs no guess:\n%s", player.Describe(p.Message))
	}
	return s
}

func TestAHundredHintsDoNotHoldUpAPress(t *testing.T) {
	r, p := alone(t, rig.Options{})
	p.Run("codebreaker")
	var askers []*rig.Player
	for range 100 {
		asker := newcomer(t, r)
		asker.Run("codebreaker", "level", "hard", "rows", "14")
		asker.Run("guess", "pegs", "1 1 1 2 2")
		asker.Press("menu")
		askers = append(askers, asker)
	}

	r.Discord.Hold()
	hints := make([]*standin.Call, len(askers))
	for i, asker := range askers {
		var err error
		if hints[i], err = asker.Send(asker.Pressing("hint")); err != nil {
			t.Fatal(err)
		}
	}
	press, err := p.Send(p.Pressing("🔴"))
	if err != nil {
		t.Fatal(err)
	}
	r.Discord.Release()

	p.Await(press).Shows("🔴🔻🔘")
	given := 0
	for _, asker := range askers {
		// Each hint edits its message once.
		given += current(asker, asker.Message).Version - asker.Message.Version
	}
	if given == len(hints) {
		t.Error("the press waited for every hint")
	}
	for i, call := range hints {
		askers[i].Await(call).Shows("💡").Offers("hint move")
	}
}
