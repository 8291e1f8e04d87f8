package solo_test

import (
	"slices"
	"strings"
	"testing"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/locales"
)

// fillPegs fills a board, and returns a press that from then on only redraws it. It peeks at the
// secret, since the fullest board takes a full clue on every row or a flag in every awkward place.
func fillPegs(p *rig.Player, options []string, status engine.Status) standin.Action {
	p.Run("codebreaker", options...)
	code := p.Peek().Code()
	near := slices.Concat(code[1:], code[:1])
	redraw := p.Pressing("confirm")
	for range p.PegLevel().Rows - 1 {
		p.PlayRow(player.Typing, near)
	}
	switch status {
	case engine.Won:
		p.PlayRow(player.Typing, code)
	case engine.Lost:
		p.PlayRow(player.Typing, near)
	default:
		p.Press("copy", "1").Shows()
	}
	return redraw
}

// fillMines does the same for a minefield.
func fillMines(p *rig.Player, options []string, status engine.Status) standin.Action {
	setLook(p, withPictures)
	p.Run("minesweeper", options...)
	level := p.MineLevel()
	setLook(p, noPictures)
	p.Reach(minesweeper.Cell{})
	redraw := p.Pressing("A1")
	p.Act(redraw)
	all := slices.Collect(level.Area().Cells())
	mines := p.PeekField().Mines
	if status == engine.Won {
		for part := range slices.Chunk(mines, 100) {
			p.Run("flag", "cells", player.Names(part...))
		}
		for part := range slices.Chunk(all, minesweeper.MaxListed/level.Columns*level.Columns) {
			p.Run("dig", "cells", part[0].String()+":"+part[len(part)-1].String()) // refused if a cascade got there first
		}
		return redraw
	}
	// The far corner has the longest names. No flag has another beside it, so words cannot make runs.
	fatal := mines[len(mines)-1]
	flags := slices.DeleteFunc(all, func(c minesweeper.Cell) bool {
		return c.Column < level.Columns-9 || c.Row < level.Rows-12 || (c.Column+c.Row)%2 == 0 || c == fatal
	})
	p.Run("flag", "cells", player.Names(flags...))
	if p.Reach(level.Area().Last); status == engine.Lost {
		p.Run("dig", "cells", player.Names(fatal))
	}
	return redraw
}

// fullBoard is a board to fill. The worst ones are those nearest to a limit.
type fullBoard struct {
	game, options string
	worst         bool
}

func fullBoards() []fullBoard {
	boards := []fullBoard{
		{"codebreaker", "pegs 7 colours 10 rows 20 repeats 7", true},
		{"codebreaker", "pegs 4 colours 10 rows 20", true},
		{"codebreaker", "pegs 5 colours 10 rows 16", false},
		{"minesweeper", "columns 9 rows 12 mines 40", true},
		{"minesweeper", "columns 100 rows 100 mines 500", false},
	}
	for _, l := range codebreaker.Levels() {
		boards = append(boards, fullBoard{"codebreaker", "level " + l.ID, false})
	}
	for _, l := range minesweeper.Levels() {
		boards = append(boards, fullBoard{"minesweeper", "level " + l.ID + " no-guess true", false})
	}
	return boards
}

// styles lists a game's ways of drawing as entries of the settings, the wordiest first.
func styles(game string) (all [][]string) {
	if game == "minesweeper" {
		return [][]string{{"Minesweeper: words, for a screen reader"}, {withPictures}, {noPictures}, {"Minesweeper: picture only"}}
	}
	for _, pegs := range []string{"colors with letters", "colors", "digits"} {
		for _, clues := range clueStyles {
			all = append(all, []string{"Pegs: " + pegs, "Clues: " + clues})
		}
	}
	return all
}

// The stand-in is the judge. Each style gets one language in turn, and the worst
// boards get every language in their wordiest style. With -long, all get all.
func TestTheFullestBoardsCanBeDrawn(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.Options{})
	languages := locales.Languages()
	for b, board := range fullBoards() {
		t.Run(board.game+" "+board.options, func(t *testing.T) {
			r.SeedFor(t)
			p := newcomer(t, r)
			fill := fillPegs
			if board.game == "minesweeper" {
				fill = fillMines
			}
			redraws := map[engine.Status]standin.Action{}
			for _, status := range []engine.Status{engine.Won, engine.Lost, engine.Running} {
				redraws[status] = fill(p, strings.Fields(board.options), status)
			}
			rows := len(player.ReadPegboard(p.Message).Turns)
			for s, style := range styles(board.game) {
				setLook(p, style...)
				for l, language := range languages {
					if !*long && (!board.worst || s > 0) && l != (b*5+s)%len(languages) {
						continue
					}
					user := p.User()
					user.Locale = language.Locales[0]
					p := r.Seat(user, p.Place()).In(t)
					for status, redraw := range redraws {
						shown := player.ReadPegboard(p.Act(redraw).Ends(status).Message)
						if board.game == "codebreaker" && (len(shown.Turns) < rows || len(shown.Turns) == rows && shown.Draft == nil) {
							t.Fatalf("a row is missing in %s, %v:\n%s", language.Tag, style, player.Describe(p.Message))
						}
					}
				}
			}
		})
	}
}
