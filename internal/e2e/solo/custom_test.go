package solo_test

import (
	"strings"
	"testing"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
)

func TestCustomGames(t *testing.T) {
	perform(t, map[string]scene{
		"Code Breaker is unranked, and has its own statistics": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "pegs", "4", "colours", "6", "rows", "12", "repeats", "4")
			want := codebreaker.Level{Pegs: 4, Colours: 6, Rows: 12, Repeats: 4}
			wantTrueClues(t, p.Win().Shows("Unranked, because it is a custom game.").Lacks("Place", "First crack"))
			if p.Press("again"); p.PegLevel() != want {
				t.Errorf("the next game is %+v, want %+v", p.PegLevel(), want)
			}
			p.Run("stats").Shows("4 pegs · 6 colors · 12 rows")
		},
		"what is left out comes from the level, or gives way": func(t *testing.T, p *rig.Player) {
			for options, want := range map[string]codebreaker.Level{
				"level hard rows 3":       {Pegs: 5, Colours: 7, Rows: 3, Repeats: 2},
				"pegs 7 colours 2":        {Pegs: 7, Colours: 2, Rows: 10, Repeats: 4},
				"level extreme pegs 2":    {Pegs: 2, Colours: 7, Rows: 20, Repeats: 2},
				"pegs 2 colours 2 rows 1": {Pegs: 2, Colours: 2, Rows: 1, Repeats: 1},
			} {
				if p.Run("codebreaker", strings.Fields(options)...); p.PegLevel() != want {
					t.Errorf("%s gives %+v, want %+v", options, p.PegLevel(), want)
				}
			}
			p.Run("minesweeper", "level", "expert", "columns", "60").Shows("60 × 16 · 120 mines")
		},
		"a dense no-guess board is won by logic": func(t *testing.T, p *rig.Player) {
			p.Run("minesweeper", "columns", "12", "rows", "12", "mines", "39", "no-guess", "true")
			s := p.Sweeper(player.Typing)
			if s.Sweep().Ends(engine.Won).Shows("Unranked, because it is a custom game."); s.Guesses > 0 {
				t.Errorf("it took %d guesses", s.Guesses)
			}
			p.Run("minesweeper").Shows("12 × 12 · 39 mines · No-guess")
		},
		"the first opening can clear the densest board": func(t *testing.T, p *rig.Player) {
			p.Run("minesweeper", "columns", "5", "rows", "5", "mines", "16")
			p.Press("C3").Ends(engine.Won)
			if flags := p.Minefield().Cells(minesweeper.Flagged); len(flags) != 16 {
				t.Errorf("the mines are %s", player.Names(flags...))
			}
			p.Press("review").Shows("3BV cleared: 1 of 1")
			p.Press("review replay").Shows("replay.gif")
		},
		"an impossible game is refused with the range that would work": func(_ *testing.T, p *rig.Player) {
			begin(p, "codebreaker")
			for command, want := range map[string]string{
				"codebreaker pegs 1":                                     "`pegs` can be from 2 to 7",
				"codebreaker pegs 8":                                     "`pegs` can be from 2 to 7",
				"codebreaker pegs -9007199254740991":                     "`pegs` can be from 2 to 7",
				"codebreaker colours 0":                                  "`colors` can be from 2 to 10",
				"codebreaker colours 11":                                 "`colors` can be from 2 to 10",
				"codebreaker rows 21":                                    "`rows` can be from 1 to 20",
				"codebreaker pegs 7 colours 3 repeats 2":                 "`repeats` can be from 3 to 7",
				"minesweeper columns 4":                                  "`columns` can be from 5 to 100",
				"minesweeper rows 9007199254740991":                      "`rows` can be from 5 to 100",
				"minesweeper mines 0":                                    "`mines` can be from 1 to 72",
				"minesweeper columns 100 rows 100 mines 9992":            "`mines` can be from 1 to 9,991",
				"minesweeper columns 30 rows 16 mines 131 no-guess true": "`mines` can be from 1 to 130",
				"minesweeper columns 30 rows 16 mines 999 no-guess true": "`mines` can be from 1 to 130",
			} {
				words := strings.Fields(command)
				p.Run(words[0], words[1:]...).Refused(want)
			}
			p.Run("codebreaker").Shows("Row 2 of 8")
		},
		"the last board may be too dense for no-guess": func(_ *testing.T, p *rig.Player) {
			p.Run("minesweeper", "mines", "40")
			p.Run("minesweeper", "no-guess", "true").Refused("`mines` can be from 1 to 21")
		},
	})
}
