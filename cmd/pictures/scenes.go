package main

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/browser"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/standin/chat"
	"pegmine/render"
)

// studio plays games up to a position worth showing. A scene reports whether its game got there.
type studio struct {
	t    *testing.T
	site *browser.Site
	ann  *rig.Player
}

// takes is far more than any scene needs.
const takes = 100

func (s studio) stage(scene func() bool) {
	s.t.Helper()
	for range takes {
		if scene() {
			return
		}
	}
	s.t.Fatalf("no game was worth showing. The last was:\n%s", rig.Describe(s.ann.Message))
}

func (s studio) start(command string, options ...string) {
	s.t.Helper()
	s.ann.Run(command, options...).Shows()
	if replace := "Give up and start"; s.ann.Can(replace) {
		s.ann.Press(replace).Shows()
	}
}

// think lets time pass, so that the clock reads as it would for a person.
func (s studio) think(d time.Duration) { s.site.Discord.Clock().Advance(d) }

func (s studio) running() bool { return rig.Status(s.ann.Message) == engine.Running }

// codeBreaker has some rows played, and part of the next.
func (s studio) codeBreaker() bool {
	const played, placed = 6, 3
	// A person's opening, as the solver's would end the game too soon.
	opening := []codebreaker.Row{{1, 1, 1, 2, 2}, {3, 3, 3, 2, 2}, {4, 4, 4, 5, 5}, {1, 2, 3, 4, 5}, {6, 6, 6, 5, 5}}
	s.ann.Run("settings")
	s.ann.Pick(string(render.ClueContrast)) // the pictures have the dark theme
	s.start("codebreaker", "level", "hard")
	for i := range played {
		row := s.ann.BestRow().Suggestion
		if i < len(opening) {
			row = opening[i]
		}
		s.ann.PlayRow(rig.Buttons, row)
		if s.think(23 * time.Second); !s.running() {
			return false
		}
	}
	for _, peg := range s.ann.BestRow().Suggestion[:placed] {
		s.ann.PressColour(peg)
	}
	return true
}

func (s studio) beginner() bool { return s.minefield("beginner", 30, 50) }

func (s studio) marathon() bool { return s.minefield("marathon", 300, 2500) }

// minefield plays, flagging the mines on the way, until the pad is busy and the number of open
// cells that have been seen is in a range.
func (s studio) minefield(level string, fewest, most int) bool {
	s.start("minesweeper", "level", level)
	sweeper := s.ann.Sweeper(rig.Typing)
	for sweeper.Step() {
		s.think(11 * time.Second)
		s.flag(sweeper.Mines())
		open := len(slices.DeleteFunc(slices.Clone(sweeper.View.Faces), func(f minesweeper.Face) bool { return !f.Number() }))
		if open > most {
			break
		}
		if open >= fewest && s.busyPad() {
			s.ann.Run("minesweeper").Shows()
			return true
		}
	}
	return false
}

// flag flags those of the mines that are in sight.
func (s studio) flag(mines []minesweeper.Cell) {
	var names []string
	for _, c := range s.ann.Minefield().Cells(minesweeper.Hidden) {
		if slices.Contains(mines, c) {
			names = append(names, c.String())
		}
	}
	if names != nil {
		s.ann.Run("flag", "cells", strings.Join(names, " ")).Shows()
	}
}

// busyPad reports whether the pad has several hidden cells and a number that is ready to chord.
// Its columns must have one letter, as longer labels make buttons of uneven width.
func (s studio) busyPad() bool {
	const fewestHidden = 5
	_, chord := s.ann.Message.Find(func(b chat.Component) bool { return b.Style == chat.Success })
	lastColumn := minesweeper.ColumnName(s.ann.Minefield().Window.Last.Column)
	return chord && len(lastColumn) == 1 && strings.Count(s.ann.Message.Text(), "🟨") >= fewestHidden
}
