package solo_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// chordable finds a number whose mines are all proved, and that has enough safe cells left around it.
func chordable(t *testing.T, p *rig.Player, value minesweeper.Face) (number minesweeper.Cell, mines, safe []minesweeper.Cell) {
	t.Helper()
	position(t, p, func(s *player.Sweeper) bool {
		for _, number = range p.Minefield().Cells(value) {
			if mines, safe = beside(s, number, s.Mines()), beside(s, number, s.Safe()); len(mines) == int(value) && len(safe) > 1 {
				return true
			}
		}
		return false
	})
	return number, mines, safe
}

func TestFlags(t *testing.T) {
	perform(t, map[string]scene{
		"there are none before the first opening": func(t *testing.T, p *rig.Player) {
			if p.Run("minesweeper"); p.Can("mode") {
				t.Error("flag mode is offered")
			}
			p.Run("flag", "cells", "A1").Refused("Open a cell first")
			p.Run("minesweeper").Lacks("⏱️")
		},
		"in flag mode a press sets or removes one": func(t *testing.T, p *rig.Player) {
			s := midgame(t, p)
			mine := s.Mines()[0]
			p.Press("mode 1").Shows("Flag mode")
			p.Tap(mine).Shows("Mines left: 9")
			wantFace(t, p, minesweeper.Flagged, mine)
			p.Tap(mine).Shows("Mines left: 10")
			wantFace(t, p, minesweeper.Hidden, mine)

			p.Run("dig", "cells", player.Names(apart(s)[0])).Shows("Flag mode")
			wantOpen(t, p, apart(s)[0])
			p.Press("mode 0").Shows("Dig mode")
			p.Tap(mine).Ends(engine.Lost)
		},
		"a button does what it showed, whatever the mode is now": func(t *testing.T, p *rig.Player) {
			mine := midgame(t, p).Mines()[0]
			p.Press("mode 1")
			p.Reach(mine)
			flag := p.Pressing(mine.String())
			p.Press("mode 0")
			p.AtOnce(flag, flag)
			wantFace(t, p, minesweeper.Flagged, mine)
		},
		"a flagged cell stays closed": func(t *testing.T, p *rig.Player) {
			mine := midgame(t, p).Mines()[0]
			p.Reach(mine)
			stale := p.Pressing(mine.String())
			p.Run("flag", "cells", player.Names(mine)).Shows("Dig mode", "Mines left: 9")
			p.Run("dig", "cells", player.Names(mine)).Refused(player.Names(mine) + " has a flag")
			p.Tap(mine).Refused(player.Names(mine) + " has a flag")
			p.Act(stale).Ends(engine.Running)
			wantFace(t, p, minesweeper.Flagged, mine)
		},
		"flagging everything wins nothing, and the counter goes below zero": func(t *testing.T, p *rig.Player) {
			midgame(t, p)
			hidden := p.Minefield().Cells(minesweeper.Hidden)
			p.Run("flag", "cells", "A1:I9").Ends(engine.Running).Shows(fmt.Sprint("Mines left: ", 10-len(hidden)))
			wantFace(t, p, minesweeper.Flagged, hidden...)
			p.Press("edge").Shows("Dig mode")
		},
		"flagging every mine wins nothing": func(t *testing.T, p *rig.Player) {
			last, _ := lastCell(t, p)
			mines := slices.DeleteFunc(p.Minefield().Cells(minesweeper.Hidden), func(c minesweeper.Cell) bool { return c == last })
			p.Run("flag", "cells", player.Names(mines...)).Ends(engine.Running).Shows("Mines left: 0")
			p.Tap(last).Ends(engine.Won).Lacks("Bare hands")
		},
	})
}

func TestChords(t *testing.T) {
	perform(t, map[string]scene{
		"a number chords only with as many flags as it shows": func(t *testing.T, p *rig.Player) {
			two, mines, safe := chordable(t, p, 2)
			p.Run("flag", "cells", player.Names(mines[0]))
			p.Tap(two).Refused(player.Names(two)+" shows 2", "are: 1.")
			p.Run("flag", "cells", player.Names(mines[1], safe[0]))
			p.Run("dig", "cells", player.Names(two)).Refused(player.Names(two)+" shows 2", "are: 3.")
			p.Run("flag", "cells", player.Names(safe[0]))
			wantFace(t, p, minesweeper.Hidden, safe...)

			if button := p.CellButton(two); button.Style != chat.Success {
				t.Errorf("%v is ready to chord, but not green", two)
			}
			p.Tap(two)
			wantOpen(t, p, safe...)
		},
		"in flag mode too": func(t *testing.T, p *rig.Player) {
			one, mines, safe := chordable(t, p, 1)
			p.Press("mode 1")
			p.Tap(mines[0])
			p.Tap(one)
			wantOpen(t, p, safe...)
		},
		"a wrong flag loses": func(t *testing.T, p *rig.Player) {
			one, mines, safe := chordable(t, p, 1)
			p.Run("flag", "cells", player.Names(safe[0]))
			p.Tap(one).Ends(engine.Lost)
			wantFace(t, p, minesweeper.Exploded, mines...)
			if face := p.Minefield().Faces[safe[0]]; face != minesweeper.WrongFlag && !face.Number() { // a cascade may have opened it
				t.Errorf("the wrong flag is not shown:\n%s", player.Describe(p.Message))
			}
		},
		"one list flags and then chords": func(t *testing.T, p *rig.Player) {
			one, mines, safe := chordable(t, p, 1)
			p.Run("dig", "cells", "!"+player.Names(mines[0], one))
			wantOpen(t, p, safe...)
		},
		"the form sets its flags first": func(t *testing.T, p *rig.Player) {
			one, mines, safe := chordable(t, p, 1)
			p.Press("type").Shows("Cells to open", "Cells to flag")
			p.Submit("", "").Refused("Type at least one cell", "A1–I9")
			p.Submit(player.Names(one), player.Names(mines...))
			wantOpen(t, p, safe...)
		},
	})
}

func TestLists(t *testing.T) {
	perform(t, map[string]scene{
		"ranges touch only their hidden cells": func(t *testing.T, p *rig.Player) {
			p.Run("minesweeper", "columns", "9", "rows", "9", "mines", "70")
			p.Run("dig", "cells", "A1").Ends(engine.Running)
			p.Run("flag", "cells", "I5-I7 E8:D9").Shows("Mines left: 63")
			if got := player.Names(p.Minefield().Cells(minesweeper.Flagged)...); got != "I5 I6 I7 D8 E8 D9 E9" {
				t.Errorf("the flags are %s", got)
			}
			p.Run("flag", "cells", "I6-I8").Shows("Mines left: 62")
			p.Run("dig", "cells", "A1:B2").Refused("A1 is already open")
		},
		"words and signs mix digs and flags": func(t *testing.T, p *rig.Player) {
			s := midgame(t, p)
			mine, safe := s.Mines()[0], apart(s)
			p.Run("flag", "cells", player.Names(mine)+" dig "+player.Names(safe[0]))
			wantFace(t, p, minesweeper.Flagged, mine)
			wantOpen(t, p, safe[0])
			p.Run("dig", "cells", "🚩"+player.Names(mine, safe[1]))
			wantOpen(t, p, safe[1])
		},
		"nothing is played after a mine": func(t *testing.T, p *rig.Player) {
			last, mine := lastCell(t, p)
			p.Run("dig", "cells", player.Names(mine, last)).Ends(engine.Lost)
			wantFace(t, p, minesweeper.Hidden, last)
		},
		"nothing is played after the win": func(t *testing.T, p *rig.Player) {
			last, mine := lastCell(t, p)
			p.Run("dig", "cells", player.Names(last, mine)).Ends(engine.Won)
		},
		"nothing is played if any piece is wrong": func(t *testing.T, p *rig.Player) {
			s := midgame(t, p)
			before := p.Minefield().Faces
			p.Run("dig", "cells", player.Names(s.Safe()...)+" J10").Refused("J10", "not on the board", "A1–I9")
			if p.Run("minesweeper"); !maps.Equal(before, p.Minefield().Faces) {
				t.Errorf("the board changed:\n%s", player.Describe(p.Message))
			}
		},
	})
}

func TestTheFirstOpeningIsAZeroAnywhere(t *testing.T) {
	scenes := map[string]scene{}
	for _, level := range minesweeper.Levels() {
		scenes[level.ID] = func(t *testing.T, p *rig.Player) {
			setLook(p, noPictures)
			for _, column := range []int{0, level.Columns / 2, level.Columns - 1} {
				for _, row := range []int{0, level.Rows / 2, level.Rows - 1} {
					first := minesweeper.Cell{Column: column, Row: row}
					replace(p, "minesweeper", "level", level.ID)
					p.Run("dig", "cells", player.Names(first))
					if level.ID != "beginner" {
						p.Reach(first)
					}
					wantFace(t, p, 0, first)
					wantOpen(t, p, slices.Collect(level.Around(first).Cells())...)
				}
			}
		}
	}
	perform(t, scenes)
}

func TestGettingAround(t *testing.T) {
	// On an unopened board every cell's button shows its name.
	reachAll := func(level minesweeper.Level) scene {
		return func(t *testing.T, p *rig.Player) {
			setLook(p, noPictures)
			p.Run("minesweeper", "level", level.ID)
			left := map[string]bool{}
			for c := range level.Area().Cells() {
				left[c.String()] = true
			}
			// The panes are the same from anywhere, so each is opened once and then used again.
			note := func() {
				if pad, ok := player.Pad(p.Message); ok && (!p.Minefield().Window.Contains(pad.First) || !p.Minefield().Window.Contains(pad.Last)) {
					t.Fatalf("the pad is out of sight:\n%s", player.Describe(p.Message))
				}
				for _, row := range p.Message.Rows {
					number := "" // a label that is only a column is in the row of the one before it
					for _, b := range row.Components {
						number = cmp.Or(strings.TrimLeft(b.Label, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), number)
						if name := player.ControlOf(b).Cell().String(); !b.Disabled && (b.Label == name || b.Label+number == name) {
							delete(left, name)
						}
					}
				}
			}
			for _, place := range placesOn(t, p.Press("move").Message) {
				p.Act(place)
				note()
				for _, rows := range placesOn(t, p.Message) {
					p.Act(rows)
					note()
				}
			}
			if len(left) > 0 {
				t.Errorf("%d cells are more than three presses away", len(left))
			}
		}
	}
	scenes := map[string]scene{
		"the arrows stop at the edges": func(t *testing.T, p *rig.Player) {
			p.Run("minesweeper", "level", "medium")
			for _, arrow := range []string{"➡️", "⬇️"} {
				for p.Press("move"); p.Can(arrow); p.Press("move") {
					p.Press(arrow)
				}
				p.Press("back")
			}
			p.Run("minesweeper").Shows("[O10][P10]")
		},
		"a second press on an unopened board opens no mine": func(_ *testing.T, p *rig.Player) {
			fresh := p.Run("minesweeper", "columns", "9", "rows", "9", "mines", "60").Message
			opened := p.Press("E5").Message
			for _, name := range []string{"C3", "G3", "C6", "G6"} {
				p.On(fresh).Press(name).Ends(player.Status(opened))
			}
		},
		"the icons are named until the first move": func(_ *testing.T, p *rig.Player) {
			p.Run("minesweeper").Shows("⏭️\u00a0Edge · 🧭\u00a0Move", "(🚩)(⏭️)[🧭][⌨️][⚙️]")
			p.Press("E5").Lacks("Edge")
			setLook(p, "Minesweeper: words, for a screen reader")
			p.Run("minesweeper", "level", "beginner", "no-guess", "true")
			p.Press("new").Shows("[🧭 Move][⌨️ Type]")
		},
		"the far corner of the largest board": func(t *testing.T, p *rig.Player) {
			setLook(p, noPictures)
			p.Run("minesweeper", "columns", "100", "rows", "100")
			p.Reach(cell(t, "CV100")).Shows("[CR100][CS][CT][CU][CV]")
			p.Press("CV100").Shows("⏱️")
		},
		"Edge visits the whole frontier": func(t *testing.T, p *rig.Player) {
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
			t.Errorf("Edge never came to %s:\n%s", player.Names(left...), player.Describe(p.Message))
		},
	}
	for _, level := range minesweeper.Levels() {
		scenes["every cell of "+level.ID] = reachAll(level)
	}
	perform(t, scenes)
}

// placesOn gives the presses of a Move pane's places, whose labels must say where they lead.
func placesOn(t *testing.T, m chat.Message) (all []standin.Action) {
	t.Helper()
	for _, place := range player.Places(m) {
		first := place.Cell()
		last := minesweeper.Cell{Column: first.Column + 4, Row: first.Row + 3}
		if !slices.Contains([]string{
			fmt.Sprint(first, "–", last), fmt.Sprint(first, "…"), fmt.Sprint(first.Row+1, "–", last.Row+1),
			minesweeper.ColumnName(first.Column) + "–" + minesweeper.ColumnName(last.Column),
		}, place.Label) {
			t.Errorf("%s leads to %v", place.Label, first)
		}
		all = append(all, standin.Press(m, place.Component))
	}
	return all
}
