package solo_test

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

func padOf(t *testing.T, p *rig.Player) minesweeper.Area {
	t.Helper()
	pad, ok := player.Pad(p.Message)
	if !ok {
		t.Fatalf("no pad in:\n%s", player.Describe(p.Message))
	}
	return pad
}

// wantView requires a minefield that is shown once, as a picture or else as text.
func wantView(t *testing.T, reply player.Reply, picture bool) {
	t.Helper()
	m := reply.Shows().Last()
	if (len(m.Attachments) > 0) != picture || (len(player.ReadMinefield(m).Faces) > 0) == picture {
		t.Fatalf("want the board once, as a picture: %t, in:\n%s", picture, reply)
	}
}

// placesOn gives the presses of a Move pane's places, whose labels must say where they lead.
// No place may be nearly the same as another.
func placesOn(t *testing.T, m chat.Message) (all []standin.Action) {
	t.Helper()
	places := player.Places(m)
	for i, place := range places {
		for name := range strings.SplitSeq(place.Label, "–") {
			if !place.Area().Contains(cell(t, name)) {
				t.Errorf("%s leads to %v", place.Label, place.Area())
			}
		}
		for _, other := range places[:i] {
			if a, b := place.Cell(), other.Cell(); max(a.Column-b.Column, b.Column-a.Column, a.Row-b.Row, b.Row-a.Row) < 2 {
				t.Errorf("%s and %s lead to nearly the same place", place.Label, other.Label)
			}
		}
		all = append(all, standin.Press(m, place.Component))
	}
	return all
}

// reachAll opens each pane once, since they are the same from anywhere.
// On an unopened board every cell's button shows its name.
func reachAll(t *testing.T, p *rig.Player, level minesweeper.Level) {
	setLook(p, noPictures)
	p.Run("minesweeper", "level", level.ID)
	left := map[string]bool{}
	for c := range level.Area().Cells() {
		left[c.String()] = true
	}
	note := func() {
		if pad, ok := player.Pad(p.Message); ok && (!p.Minefield().Window.Contains(pad.First) || !p.Minefield().Window.Contains(pad.Last)) {
			t.Fatalf("the pad is out of sight:\n%s", player.Describe(p.Message))
		}
		for _, row := range p.Message.Rows {
			number := "" // a label that is only a column is in the row of the one before it
			for _, b := range row.Components {
				number = cmp.Or(strings.TrimLeft(b.Label, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), number)
				if c := player.ControlOf(b); c.Name == "first" && (b.Label == c.Cell().String() || b.Label+number == c.Cell().String()) {
					delete(left, c.Cell().String())
				}
			}
		}
	}
	for _, area := range placesOn(t, p.Press("move").Message) {
		p.Act(area)
		note()
		for _, place := range placesOn(t, p.Message) {
			p.Act(place)
			note()
		}
	}
	if len(left) > 0 {
		t.Errorf("%d cells are more than three presses away", len(left))
	}
}

func TestGettingAround(t *testing.T) {
	scenes := map[string]scene{
		"a running minefield appears once, in the way that suits its size": func(t *testing.T, p *rig.Player) {
			for _, level := range minesweeper.Levels() {
				wantView(t, p.Run("minesweeper", "level", level.ID), level.ID != "beginner" && level.Columns <= 20)
				wantView(t, p.Press("move"), true)
			}
			wantView(t, p.Run("dig", "cells", "A1"), false)
			wantView(t, p.Press("menu", "quit", "resign"), true)
			setLook(p, onlyPictures)
			wantView(t, p.Run("minesweeper", "level", "beginner"), true)
		},
		"the picture's areas are numbered in reading order": func(t *testing.T, p *rig.Player) {
			board := p.Run("minesweeper", "level", "medium").Message
			pane := p.Press("move").Message
			places := player.Places(pane)
			for i, place := range places {
				if place.Label != strconv.Itoa(i+1) {
					t.Errorf("place %d is called %s", i+1, place.Label)
				}
			}
			if len(places) != 12 || slices.Equal(board.Attachments[0].Data, pane.Attachments[0].Data) {
				t.Errorf("want 12 areas, drawn on the map:\n%s", player.Describe(pane))
			}
			p.Press("12").Shows("[O10][P10]")
		},
		"the arrow back needs no key": func(_ *testing.T, p *rig.Player) {
			begin(p, "minesweeper")
			p.Press("move").Shows("↩️").Lacks("↩️\u00a0Back")
		},
		"the switch between picture and close-up lasts for the game": func(t *testing.T, p *rig.Player) {
			begin(p, "minesweeper")
			wantView(t, p.Press("move", "Show a close-up"), false)
			wantView(t, p.Press("move"), false)
			wantView(t, p.Run("minesweeper"), false)
			wantView(t, p.Press("move", "Show the whole board"), true)
			setLook(p, noPictures)
			p.Press("move").Lacks("Show ")
		},
		"the arrows stop at the edges": func(_ *testing.T, p *rig.Player) {
			p.Run("minesweeper", "level", "medium")
			p.Press("move")
			for _, arrow := range []string{"➡️", "⬇️"} {
				for p.Can(arrow) {
					p.Press(arrow)
				}
			}
			p.Run("minesweeper").Shows("[O10][P10]")
		},
		"the first release's buttons still move the pad": func(t *testing.T, p *rig.Player) {
			p.Run("minesweeper", "level", "expert")
			for _, place := range player.Places(p.Act(player.Forge(p.Message, "p", "columns", "U7", "map")).Offers("back").Message) {
				if a := place.Area(); a.First.Column != 20 || a.Last.Column != 24 {
					t.Errorf("the columns U to Y offer %v", a)
				}
			}
			p.Press("pad U13").Offers("U13", "Y16")
			p.Act(player.Forge(p.Message, "p", "pad", "C2", "0")).Offers("C2", "G5")
		},
		"a second press on an unopened board opens no mine": func(_ *testing.T, p *rig.Player) {
			fresh := p.Run("minesweeper", "columns", "9", "rows", "9", "mines", "60").Message
			opened := p.Press("E5").Message
			for _, name := range []string{"C3", "G3", "C6", "G6"} {
				p.On(fresh).Press(name).Ends(player.Status(opened))
			}
		},
		"the icons are named, before the first move and after it": func(_ *testing.T, p *rig.Player) {
			p.Run("minesweeper", "level", "medium").Shows("📖\u00a0Rules · 🧭\u00a0Go to", "(⛏️)[📖][🧭][⌨️][⚙️]")
			firstMove(p, "minesweeper").Shows("⏭️\u00a0Next area · 🧭\u00a0Go to", "⌨️\u00a0Type · ⚙️\u00a0Menu", "[⛏️][⏭️][🧭][⌨️][⚙️]")
			setLook(p, inWords)
			p.Run("minesweeper").Shows("[🧭 Go to][⌨️ Type]")
		},
		"the far corner of the largest board": func(t *testing.T, p *rig.Player) {
			setLook(p, noPictures)
			p.Run("minesweeper", "columns", "100", "rows", "100")
			p.Reach(cell(t, "CV100")).Shows("[CR100][CS][CT][CU][CV]")
			p.Press("CV100").Shows("⏱️")
		},
		"Next area visits the whole frontier": func(t *testing.T, p *rig.Player) {
			s := midgame(t, p)
			left := slices.DeleteFunc(p.Minefield().Cells(minesweeper.Hidden), func(c minesweeper.Cell) bool {
				return !slices.ContainsFunc(slices.Collect(s.View.Level.Around(c).Cells()), func(n minesweeper.Cell) bool { return s.View.At(n).Number() })
			})
			for range len(left) + 1 {
				if left = slices.DeleteFunc(left, func(c minesweeper.Cell) bool { return p.Can(c.String()) }); len(left) == 0 {
					return
				}
				p.Press("edge")
			}
			t.Errorf("it never came to %s:\n%s", player.Names(left...), player.Describe(p.Message))
		},
	}
	for _, level := range minesweeper.Levels() {
		scenes["every cell of "+level.ID] = func(t *testing.T, p *rig.Player) { reachAll(t, p, level) }
	}
	perform(t, scenes)
}
