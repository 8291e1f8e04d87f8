package solo_test

import (
	"database/sql"
	"slices"
	"strings"
	"testing"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/standin"
	"pegmine/locales"
)

// filler fills boards. Unlike the other tests it peeks at the secret, since the
// fullest board takes a full clue on every row and a flag in every awkward place.
type filler struct {
	t  *testing.T
	p  *rig.Player
	db *sql.DB
}

func (f filler) secret() (secret []byte) {
	f.t.Helper()
	const query = `SELECT secret FROM games WHERE player_id = ? ORDER BY id DESC LIMIT 1`
	if err := f.db.QueryRow(query, int64(f.p.User().ID)).Scan(&secret); err != nil {
		f.t.Fatal(err)
	}
	return secret
}

// pegs fills a board, and returns a press that from then on only redraws it.
func (f filler) pegs(options []string, status engine.Status) standin.Action {
	var code, near codebreaker.Row
	for slices.Equal(code, near) { // a code of one colour has no wrong row with a full clue
		if code != nil {
			presses(f.p, "Menu", "Give up", "Give up")
		}
		f.p.Run("codebreaker", options...)
		code = nil
		for _, peg := range f.secret() {
			code = append(code, codebreaker.Peg(peg))
		}
		near = slices.Concat(code[1:], code[:1])
	}
	redraw := f.p.Pressing("Confirm")
	for range f.p.PegLevel().Rows - 1 {
		f.p.PlayRow(rig.Typing, near)
	}
	switch status {
	case engine.Won:
		f.p.PlayRow(rig.Typing, code)
	case engine.Lost:
		f.p.PlayRow(rig.Typing, near)
	default:
		presses(f.p, "Copy", "1")
	}
	return redraw
}

// mines does the same for a minefield.
func (f filler) mines(options []string, status engine.Status) standin.Action {
	setLook(f.p, withPictures)
	f.p.Run("minesweeper", options...)
	level := f.p.Sweeper(rig.Typing).View.Level
	setLook(f.p, noPictures)
	f.p.Reach(minesweeper.Cell{})
	redraw := f.p.Pressing("A1")
	f.p.Act(redraw)
	layout := f.secret()
	mine := func(c minesweeper.Cell) bool { return layout[level.Index(c)/8]>>(level.Index(c)%8)&1 == 1 }
	all := slices.Collect(level.Area().Cells())
	mines := slices.DeleteFunc(slices.Clone(all), func(c minesweeper.Cell) bool { return !mine(c) })
	if status == engine.Won {
		for part := range slices.Chunk(mines, 100) {
			f.p.Run("flag", "cells", list(part...))
		}
		for part := range slices.Chunk(all, minesweeper.MaxListed/level.Columns*level.Columns) {
			f.p.Run("dig", "cells", part[0].String()+":"+part[len(part)-1].String()) // refused if a cascade got there first
		}
		return redraw
	}
	// The far corner has the longest names. No flag has another beside it, so words cannot make runs.
	fatal := mines[len(mines)-1]
	flags := slices.DeleteFunc(all, func(c minesweeper.Cell) bool {
		return c.Column < level.Columns-9 || c.Row < level.Rows-12 || (c.Column+c.Row)%2 == 0 || c == fatal
	})
	f.p.Run("flag", "cells", list(flags...))
	if f.p.Reach(level.Area().Last); status == engine.Lost {
		f.p.Run("dig", "cells", list(fatal))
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
	db := database(t, r)
	languages := locales.Languages()
	for b, board := range fullBoards() {
		t.Run(board.game+" "+board.options, func(t *testing.T) {
			t.Parallel()
			f := filler{t, newcomer(t, r), db}
			fill := f.pegs
			if board.game == "minesweeper" {
				fill = f.mines
			}
			redraws := map[engine.Status]standin.Action{}
			for _, status := range []engine.Status{engine.Won, engine.Lost, engine.Running} {
				redraws[status] = fill(strings.Fields(board.options), status)
			}
			rows := len(rig.ReadPegboard(f.p.Message).Turns)
			for s, style := range styles(board.game) {
				setLook(f.p, style...)
				for l, language := range languages {
					if !*long && (!board.worst || s > 0) && l != (b*5+s)%len(languages) {
						continue
					}
					user := f.p.User()
					user.Locale = language.Locales[0]
					p := r.Seat(user, f.p.Place()).In(t)
					for status, redraw := range redraws {
						shown := rig.ReadPegboard(p.Act(redraw).Ends(status).Message)
						if board.game == "codebreaker" && (len(shown.Turns) < rows || len(shown.Turns) == rows && shown.Draft == nil) {
							t.Fatalf("a row is missing in %s, %v:\n%s", language.Tag, style, rig.Describe(p.Message))
						}
					}
				}
			}
		})
	}
}
