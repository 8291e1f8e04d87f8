package solo_test

import (
	"regexp"
	"strings"
	"testing"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
)

func wantLastRow(t *testing.T, p *rig.Player, typed, want string) {
	t.Helper()
	turns := player.ReadPegboard(p.Run("guess", "pegs", typed).Shows().Message).Turns
	if got := turns[len(turns)-1].Guess.String(); got != want {
		t.Errorf("%q is played as %s, want %s", typed, got, want)
	}
}

// suggestion is how autocomplete reads a text, which picking it must send unchanged.
func suggestion(t *testing.T, p *rig.Player, command, option, text string) string {
	t.Helper()
	choices := p.Suggest(command, option, text)
	if len(choices) != 1 || choices[0].Value.Text != text {
		t.Fatalf("%q gets the suggestions %+v", text, choices)
	}
	return choices[0].Name
}

func TestTypedRows(t *testing.T) {
	scenes := map[string]scene{
		"every spelling is the same row": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "medium", "rows", "20")
			for _, typed := range []string{
				"1 2 2 4", "1224", "1,2,2,4", "red yellow yellow orange", "RED, Yellow, yellow, orange.", "🔴🟡🟡🏀", "R Y Y O",
				"re ye yel ora", "１２２４", "1\u200b2\u00a02 4", "1️⃣2️⃣2️⃣4️⃣",
			} {
				wantLastRow(t, p, typed, "1 2 2 4")
			}
		},
		"ten colours": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "master-extreme")
			for _, typed := range []string{"10 1 10 9 _ 1 2", "10110 9_12", "pink red pink white _ red yellow"} {
				wantLastRow(t, p, typed, "10 1 10 9 _ 1 2")
			}
		},
		"a refusal says what would work": func(_ *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "master-hard")
			p.Run("guess", "pegs", "bl 1 1 1 1 1").Refused("`bl", "🔵\u00a0blue\u00a0(3), 🎱\u00a0black\u00a0(8)")
			p.Run("guess", "pegs", "1 1 1 1 1 pink").Refused("`pink", "🔴\u00a0red\u00a0(1)", "⚾\u00a0white\u00a0(9)")
			p.Run("guess", "pegs", "1 2 3 4 5 6 7").Refused("Pegs needed: 6. Pegs that I read: 7.", "`1 2 3 4 5 6`")
			p.Run("codebreaker").Shows("Row 1 of 15")
		},
		"autocomplete shows the row so far": func(t *testing.T, p *rig.Player) {
			if got := suggestion(t, p, "guess", "pegs", "1"); !strings.Contains(got, "no game running") {
				t.Errorf("with no game it says %q", got)
			}
			p.Run("codebreaker", "level", "medium")
			for text, want := range map[string]string{
				"red 3": "🔴🔵 · 1 3 … …", "12_4": "🔴🟡🔘🏀 · 1 2 _ 4", "1 9": "⚠️ 9", "12345": "⚠️ Pegs needed: 4",
			} {
				if got := suggestion(t, p, "guess", "pegs", text); !strings.HasPrefix(got, want) {
					t.Errorf("%q is shown as %q, want %q", text, got, want)
				}
			}
			for _, text := range []string{"", strings.Repeat("1 ", 60)} {
				if choices := p.Suggest("guess", "pegs", text); len(choices) > 0 {
					t.Errorf("%q gets the suggestions %+v", text, choices)
				}
			}
			p.Run("codebreaker").Shows("Row 1 of 8")
		},
	}
	for _, pegs := range []string{"colors", "colors with letters", "digits"} {
		scenes["a line copied from a board of "+pegs] = func(t *testing.T, p *rig.Player) {
			for level, row := range rig.InOrder(map[string]string{"medium": "3 _ 6 6", "master-extreme": "10 1 _ 8 8 9 3"}) {
				setLook(p, "Pegs: "+pegs)
				replace(p, "codebreaker", "level", level)
				wantLastRow(t, p, row, row)
				for _, clues := range clueStyles {
					setLook(p, "Clues: "+clues)
					line := player.ReadPegboard(p.Run("codebreaker").Message).Lines[0]
					wantLastRow(t, p, line, row)
					// Selecting the drawn text leaves its markdown behind.
					wantLastRow(t, p, strings.ReplaceAll(line, "`", ""), row)
				}
				p.Press("menu", "quit", "resign").Shows()
			}
		}
	}
	perform(t, scenes)
}

func TestALineOfTilesCanBeTypedBack(t *testing.T) {
	_, p := alone(t, rig.Options{Tiles: true})
	p.Run("codebreaker", "level", "master-extreme")
	const row = "10 1 _ 8 8 9 3"
	wantLastRow(t, p, row, row)
	line := regexp.MustCompile("(?m)^01 .*").FindString(p.Message.Text())
	// Selecting the drawn line copies each tile's name without its id.
	for _, copied := range []string{line, regexp.MustCompile(`<|\d+>`).ReplaceAllString(line, "")} {
		if !strings.Contains(copied, ":p0:") {
			t.Fatalf("no tiles in %q", copied)
		}
		wantLastRow(t, p, copied, row)
	}
}

func TestTypedCells(t *testing.T) {
	// So dense a board stays closed away from its first opening.
	dense := func(p *rig.Player) {
		p.Run("minesweeper", "columns", "9", "rows", "9", "mines", "70")
		p.Run("dig", "cells", "I9").Ends(engine.Running)
	}
	perform(t, map[string]scene{
		"every spelling is the same cells": func(t *testing.T, p *rig.Player) {
			dense(p)
			for _, typed := range []string{"C4 C5", "c4,c5.", "c 4, c 5", "4c 5c", "c4c5", "Ｃ４ Ｃ５", "C4–C5", "C5:C4", "C٤\u200b C٥"} {
				p.Run("flag", "cells", typed).Shows()
				if got := player.Names(p.Minefield().Cells(minesweeper.Flagged)...); got != "C4 C5" {
					t.Errorf("%q flags %s", typed, got)
				}
				p.Run("flag", "cells", "C4\nC5").Shows("Mines left: 70")
			}
		},
		"a refusal quotes the piece and gives the range": func(_ *testing.T, p *rig.Player) {
			dense(p)
			p.Run("dig", "cells", "A1 Z9").Refused("`Z9", "not on the board", "A1–I9")
			p.Run("dig", "cells", "A1 hello").Refused("`hello", "A1–I9")
			p.Run("dig", "cells", "A1... A3").Refused("more than one way", "A1–I9")
			p.Run("dig", "cells", strings.Repeat("A1:I9 ", 5)).Refused("too many cells", "400")
			p.Run("minesweeper").Ends(engine.Running)
		},
		"autocomplete shows the list in words that read the same again": func(t *testing.T, p *rig.Player) {
			dense(p)
			for _, c := range []struct{ command, text, want string }{
				{"dig", "c4 5d", "⛏️C4 ⛏️D5"},
				{"flag", "c4-c8", "🚩C4–C8"},
				{"dig", "flag a1 a2 dig b1:c2", "🚩A1 🚩A2 ⛏️B1–C2"},
			} {
				for _, text := range []string{c.text, c.want} {
					if got := suggestion(t, p, c.command, "cells", text); got != c.want {
						t.Errorf("/%s %s is shown as %q, want %q", c.command, text, got, c.want)
					}
				}
			}
			if got := suggestion(t, p, "dig", "cells", "c4 k2"); !strings.HasPrefix(got, "⚠️ k2") {
				t.Errorf("a cell off the board is shown as %q", got)
			}
		},
	})
}

func TestWhatWasTypedStaysText(t *testing.T) {
	_, p := alone(t, rig.Options{})
	p.Run("codebreaker")
	p.Run("minesweeper")
	for _, typed := range []string{"@everyone", "<@1100000000000000002>", "**bold**", "x`y``z", "[a](b)", "||x||", "\u202ex", "<t:1:x>", strings.Repeat("😀", 300)} {
		for command, option := range map[string]string{"guess": "pegs", "dig": "cells"} {
			text := p.Run(command, option, typed).Refused().Last().Content
			// Every second part is inline code.
			parts := strings.Split(text, "`")
			for i := 0; i < len(parts); i += 2 {
				if len(parts)%2 == 0 || strings.ContainsAny(parts[i], "@<*[|\u202e😀") {
					t.Errorf("/%s %q is quoted as %q", command, typed, text)
				}
			}
		}
	}
}

func TestPlayersTypeInTheirOwnLanguage(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.Options{})
	for locale, typed := range rig.InOrder(map[string]string{
		"uk": "червоний жовтий жовтий синій", "el": "κοκκινο ΚΊΤΡΙΝΟ κίτρινο μπλε", "fr": "Rouge, jaune, jaune, bleu", "vi": "do vàng vang 3",
	}) {
		p := r.Seat(standin.User{Locale: locale}, standin.Place{})
		p.Run("codebreaker", "level", "medium").Lacks("Confirm")
		wantLastRow(t, p, typed, "1 2 2 3")
		wantLastRow(t, p, "red yellow yellow blue", "1 2 2 3")
		p.Win()
	}
}
