package solo_test

import (
	"testing"

	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
)

func TestNothingTypedIsDropped(t *testing.T) {
	perform(t, map[string]scene{
		"a suggestion's name is played as its row": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "medium")
			wantLastRow(t, p, suggestion(t, p, "guess", "pegs", "RYOO"), "1 2 4 4")
			p.Run("guess", "pegs", suggestion(t, p, "guess", "pegs", "2 red 2 blue")).Refused()
			wantRows(t, p, "1 2 4 4")
		},
		"a number that cannot be chorded is skipped with a note": func(t *testing.T, p *rig.Player) {
			s := midgame(t, p)
			safe := apart(s)[0]
			for c := range s.View.Level.Area().Cells() {
				if face := s.View.At(c); face.Number() && s.View.Beside(c, minesweeper.Flagged) < int(face) {
					p.Run("dig", "cells", player.Names(c, safe)).Shows(c.String() + " was skipped. B2 shows 1, so it needs")
					break
				}
			}
			wantOpen(t, p, safe)
		},
		"a new board takes a dig and flags, and a range comes off again": func(t *testing.T, p *rig.Player) {
			p.Run("minesweeper", "columns", "9", "rows", "9", "mines", "70")
			p.Press("type")
			p.Submit("I9", "D1:E2 H8").Shows("Mines left: 66", "H8 was skipped. H8 is already open")
			wantOpen(t, p, cell(t, "I9"))
			p.Run("flag", "cells", "D1:E2").Shows("Mines left: 70").Lacks("skipped")
		},
	})
}
