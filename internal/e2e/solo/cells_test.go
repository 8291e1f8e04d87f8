package solo_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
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
		"the mode button shows the mode that the board is in": func(t *testing.T, p *rig.Player) {
			hidden := midgame(t, p).Mines()[0]
			for _, mode := range []struct {
				icon, name string
				style      chat.Style
			}{{"⛏️", "Dig mode", chat.Primary}, {"🚩", "Flag mode", chat.Danger}, {"⛏️", "Dig mode", chat.Primary}} {
				under := p.CellButton(hidden)
				button, _ := player.Find(p.Message, "mode")
				if button.EmojiName() != mode.icon || under.Style != mode.style || !strings.Contains(p.Message.Text(), mode.icon+"\u00a0"+mode.name) {
					t.Errorf("want %s in style %d:\n%s", mode.name, mode.style, player.Describe(p.Message))
				}
				p.Press("mode")
			}
		},
		"in flag mode a number flags its neighbours, if they are all mines": func(t *testing.T, p *rig.Player) {
			var number, unsure minesweeper.Cell
			var mines []minesweeper.Cell
			position(t, p, func(*player.Sweeper) bool {
				field := p.Minefield()
				mines, unsure = nil, minesweeper.Cell{Column: -1}
				for _, c := range slices.Concat(field.Cells(1), field.Cells(2)) {
					if closed := around(field, c, minesweeper.Hidden); len(closed) > int(field.Faces[c]) {
						unsure = c
					} else if len(closed) == 2 {
						number, mines = c, closed
					}
				}
				return mines != nil && unsure.Column >= 0
			})
			wantNote(t, p.Tap(number), "Mines left: 10")
			p.Press("mode 1")
			wantNote(t, p.Tap(unsure), "Mines left: 10")
			if p.CellButton(number).Style != chat.Success {
				t.Errorf("%v can flag its neighbours, but is not green", number)
			}
			p.Tap(number).Shows("Mines left: 8")
			wantFace(t, p, minesweeper.Flagged, mines...)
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
			keepMessages(p)
			p.Run("flag", "cells", player.Names(mine)).Shows("Dig mode", "Mines left: 9")
			p.Run("dig", "cells", player.Names(mine)).Refused(player.Names(mine) + " has a flag")
			wantNote(t, p.Tap(mine), player.Names(mine)+" has a flag")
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
			wantNote(t, p.Tap(two), player.Names(two)+" shows 2", "Flags around it: 1.")
			p.Run("flag", "cells", player.Names(mines[1], safe[0]))
			p.Run("dig", "cells", player.Names(two)).Refused(player.Names(two)+" shows 2", "Flags around it: 3.")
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
			p.Submit(player.Names(one)+" Z9", player.Names(mines...)).Refused("Z9")
			wantForm(t, p, player.Names(one)+" Z9", player.Names(mines...))
			p.Submit(player.Names(one))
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
