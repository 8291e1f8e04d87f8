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
)

// redraw is a press that only draws a full board again, and what the board must then show.
type redraw struct {
	press  standin.Action
	status engine.Status
	signs  []string
}

// fillPegs fills a board. It peeks at the secret, since the fullest board takes
// a full clue on every row or a flag in every awkward place.
func fillPegs(p *rig.Player, options []string, status engine.Status) []redraw {
	p.Run("codebreaker", options...)
	code := p.Peek().Code()
	near := slices.Concat(code[1:], code[:1])
	stale, _ := player.Find(p.Message, "confirm")
	for range p.PegLevel().Rows - 1 {
		p.PlayRow(player.Typing, near)
	}
	if status != engine.Running {
		p.PlayRow(player.Typing, map[engine.Status]codebreaker.Row{engine.Won: code, engine.Lost: near}[status])
		return []redraw{{standin.ForgePress(p.Message, stale.CustomID), status, nil}}
	}
	hint(p)
	p.Press("hint move").Shows()
	// One hole stays empty, for which the last row gets a note.
	for _, peg := range near[1:] {
		p.PressColour(peg)
	}
	return []redraw{{standin.ForgePress(p.Message, stale.CustomID), status, []string{"💡"}}, {p.Pressing("confirm"), status, []string{"⚠️"}}}
}

// fillMines does the same for a minefield.
func fillMines(p *rig.Player, options []string, status engine.Status) []redraw {
	setLook(p, noPictures)
	p.Run("minesweeper", options...)
	level := p.MineLevel()
	p.Reach(minesweeper.Cell{})
	stale, _ := player.Find(p.Message, "A1")
	p.Press("A1")
	mines := p.PeekField().Mines
	if status == engine.Won {
		for part := range slices.Chunk(mines, 100) {
			p.Run("flag", "cells", player.Names(part...))
		}
		for part := range slices.Chunk(slices.Collect(level.Area().Cells()), minesweeper.MaxListed/level.Columns*level.Columns) {
			p.Run("dig", "cells", part[0].String()+":"+part[len(part)-1].String()) // refused if a cascade got there first
		}
		return []redraw{{standin.ForgePress(p.Message, stale.CustomID), status, nil}}
	}
	fatal := mines[len(mines)-1]
	p.Run("flag", "cells", awkwardFlags(level, fatal))
	if status == engine.Lost {
		p.Reach(level.Area().Last)
		p.Run("dig", "cells", player.Names(fatal))
		return []redraw{{standin.ForgePress(p.Message, stale.CustomID), status, nil}}
	}
	hint(p)
	p.Press("hint move").Shows()
	return []redraw{{standin.ForgePress(p.Message, stale.CustomID), status, []string{"💡"}}, {pressingAFlag(p, level), status, []string{"⚠️"}}}
}

// awkwardFlags are in the far corner, which has the longest names. No flag has
// another beside it, so words cannot make runs.
func awkwardFlags(level minesweeper.Level, except minesweeper.Cell) string {
	return player.Names(slices.DeleteFunc(slices.Collect(level.Area().Cells()), func(c minesweeper.Cell) bool {
		return c.Column < level.Columns-9 || c.Row < level.Rows-12 || (c.Column+c.Row)%2 == 0 || c == except
	})...)
}

// pressingAFlag goes to the far corner, and gives a press that gets a note.
func pressingAFlag(p *rig.Player, level minesweeper.Level) standin.Action {
	p.Reach(level.Area().Last)
	flags := p.Minefield().Cells(minesweeper.Flagged)
	return standin.Press(p.Message, p.CellButton(flags[len(flags)-1]))
}

// inBoth redraws a board with its tiles refused and then accepted, and reports whether it had any.
func (d redraw) inBoth(t *testing.T, p *rig.Player, rows int) (tiled bool) {
	t.Helper()
	for _, refused := range []int{-1, 0} {
		p.Rig.Discord.RefuseEmoji(refused)
		reply := p.Act(d.press).Ends(d.status).Shows(d.signs...)
		if shown := player.ReadPegboard(reply.Message); rows > 0 && (len(shown.Turns) < rows || len(shown.Turns) == rows && shown.Draft == nil) {
			t.Fatalf("a row is missing:\n%s", reply)
		}
		tiled = hasTiles(reply.Message)
	}
	return tiled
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
		return [][]string{{inWords}, {withPictures}, {noPictures}, {onlyPictures}}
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
	r := rig.Start(t, rig.Options{Tiles: true})
	languages := rig.Languages(t)
	for b, board := range fullBoards() {
		t.Run(board.game+" "+board.options, func(t *testing.T) {
			r.SeedFor(t)
			p := newcomer(t, r)
			fill := fillPegs
			if board.game == "minesweeper" {
				fill = fillMines
			}
			var redraws []redraw
			for _, status := range []engine.Status{engine.Won, engine.Lost, engine.Running} {
				redraws = append(redraws, fill(p, strings.Fields(board.options), status)...)
			}
			var rows int
			if board.game == "codebreaker" {
				rows = len(player.ReadPegboard(p.Message).Turns)
			}
			var tiled bool
			for s, style := range styles(board.game) {
				setLook(p, style...)
				for l, language := range languages {
					if !*long && (!board.worst || s > 0) && l != (b*5+s)%len(languages) {
						continue
					}
					user := p.User()
					user.Locale = language.Locales[0]
					p := r.Seat(user, p.Place()).In(t)
					for _, d := range redraws {
						tiled = d.inBoth(t, p, rows) || tiled
					}
				}
			}
			if !tiled {
				t.Error("the board was never drawn in tiles")
			}
		})
	}
	for _, game := range []string{"codebreaker", "minesweeper"} {
		t.Run("shared "+game, func(t *testing.T) {
			r.SeedFor(t)
			p := newcomer(t, r)
			d, rows := fillShared(t, p, game)
			for _, language := range languages {
				// A shared board keeps the language of the server in which it began.
				if _, err := r.DB().Exec(`UPDATE games SET locale = ? WHERE id = ?`, language.Tag, int64(player.Subject(p.Message))); err != nil {
					t.Fatal(err)
				}
				if !d.inBoth(t, p, rows) {
					t.Errorf("no tiles in %s", language.Tag)
				}
			}
		})
	}
}

// fillShared fills the largest shared board, on which players with long names build rows or are in flag mode.
func fillShared(t *testing.T, p *rig.Player, game string) (d redraw, rows int) {
	name := strings.Repeat("W_", 16)
	crowd := func(do func(*rig.Player)) {
		for range 6 {
			do(p.Rig.Seat(standin.User{Nick: name}, p.Place()).In(t).On(current(p, p.Message)))
		}
	}
	if game == "minesweeper" {
		p.Run("coop", "game", game, "level", "hard")
		level := p.MineLevel()
		p.Press("type")
		p.Submit("A1")
		p.Press("type")
		p.Submit("", awkwardFlags(level, minesweeper.Cell{}))
		crowd(func(other *rig.Player) { other.Press("own") })
		return redraw{pressingAFlag(p, level), engine.Running, []string{"⚠️", `W\_W`}}, 0
	}
	p.Run("coop", "game", game, "level", "master-extreme")
	code := p.Peek().Code()
	for rows = 0; rows < p.PegLevel().Rows-1; rows++ {
		p.Press("type")
		p.Submit(slices.Concat(code[1:], code[:1]).String()).Shows()
	}
	crowd(func(other *rig.Player) { other.Press("copy", "1") })
	return redraw{p.Pressing("confirm"), engine.Running, []string{"⚠️", `W\_W`}}, rows
}
