package solo_test

import (
	"fmt"
	"testing"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
)

var pegLevels = map[string]codebreaker.Level{
	"easy":           {Pegs: 3, Colours: 5, Rows: 10, Repeats: 1},
	"medium":         {Pegs: 4, Colours: 6, Rows: 8, Repeats: 1},
	"hard":           {Pegs: 5, Colours: 7, Rows: 15, Repeats: 2},
	"extreme":        {Pegs: 6, Colours: 7, Rows: 20, Repeats: 3},
	"master-easy":    {Pegs: 4, Colours: 6, Rows: 10, Repeats: 1},
	"master-medium":  {Pegs: 5, Colours: 8, Rows: 12, Repeats: 1},
	"master-hard":    {Pegs: 6, Colours: 9, Rows: 15, Repeats: 2},
	"master-extreme": {Pegs: 7, Colours: 10, Rows: 20, Repeats: 3},
}

// mineLevels gives columns, rows and mines.
var mineLevels = map[string]string{
	"beginner": "9x9x10", "medium": "16x10x25", "hard": "20x12x40", "expert": "30x16x60", "extreme": "40x20x60", "marathon": "80x40x240",
}

func TestEveryCodeBreakerLevelIsWonAndLost(t *testing.T) {
	scenes := map[string]scene{}
	for id, level := range pegLevels {
		scenes[id] = func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", id)
			if got := p.PegLevel(); got != level {
				t.Fatalf("the board shows %+v, want %+v", got, level)
			}
			wantTrueClues(t, p.Win().Shows("Solved!", "A new personal best!"))

			p.Press("again")
			wantTrueClues(t, p.Lose().Shows("Game over", fmt.Sprint(level.Rows, " rows")).Lacks("personal best"))
			p.Run("stats").Shows("Played: 2 · Won: 1")
		}
	}
	perform(t, scenes)
}

func TestEveryMinesweeperLevelIsWonByLogicAndLost(t *testing.T) {
	scenes := map[string]scene{}
	for id, shape := range mineLevels {
		scenes[id] = func(t *testing.T, p *rig.Player) {
			p.Run("minesweeper", "level", id, "no-guess", "true").Shows("No-guess")
			s := p.Sweeper(player.Typing)
			if s.View.Level.ID != shape {
				t.Fatalf("the board shows %s, want %s", s.View.Level.ID, shape)
			}
			setLook(p, noPictures)
			if end := s.Sweep().Ends(engine.Won); s.Guesses > 0 {
				t.Errorf("a no-guess board took %d guesses:\n%s", s.Guesses, end)
			}

			setLook(p, withPictures)
			p.Run("minesweeper", "level", id).Lacks("No-guess")
			end := p.Lose().Shows("Game over").Lacks("personal best")
			exploded := p.Minefield().Cells(minesweeper.Exploded)
			if len(exploded) != 1 {
				t.Fatalf("want one exploded mine:\n%s", end)
			}
			end.Shows("The mine at " + player.Names(exploded...) + " went off.")
			if pictures := len(end.Last().Attachments); (pictures == 1) != (id != "beginner") {
				t.Errorf("the end has %d pictures", pictures)
			}
		}
	}
	perform(t, scenes)
}

func TestWaysToWin(t *testing.T) {
	// Whatever is typed is answered in a new message, and a press in its own.
	wantMessages := func(t *testing.T, p *rig.Player, want int) {
		if got := len(p.History()); got != want {
			t.Errorf("%d messages for %d actions, want %d", got, p.Actions, want)
		}
	}
	scenes := map[string]scene{
		"from the picture alone": func(_ *testing.T, p *rig.Player) {
			setLook(p, "Minesweeper: picture only")
			p.Run("minesweeper", "level", "medium", "no-guess", "true")
			p.Solve(player.Buttons).Ends(engine.Won)
		},
		"a classic minefield": func(t *testing.T, p *rig.Player) {
			p.Rig.Pin(logicalBoard)
			p.Run("minesweeper")
			p.Win().Lacks("No-guess")
			if field := p.Minefield(); len(field.Cells(minesweeper.Flagged)) != 10 || field.Cells(minesweeper.Hidden) != nil {
				t.Errorf("a won board must show its ten mines as flags:\n%s", player.Describe(p.Message))
			}
		},
	}
	for game, options := range map[string][]string{"codebreaker": {"level", "hard"}, "minesweeper": {"no-guess", "true"}} {
		scenes[game+" by buttons alone"] = func(t *testing.T, p *rig.Player) {
			p.Run(game, options...)
			p.Solve(player.Buttons).Ends(engine.Won)
			wantMessages(t, p, 1)
		}
		scenes[game+" by typing alone"] = func(t *testing.T, p *rig.Player) {
			p.Run(game, options...)
			p.Solve(player.Typing).Ends(engine.Won)
			wantMessages(t, p, p.Actions)
		}
	}
	perform(t, scenes)
}

func TestBothGamesWorkInEveryPlace(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.Options{})
	for name, kind := range places {
		t.Run(name, func(t *testing.T) {
			r.SeedFor(t)
			p := r.Seat(standin.User{}, standin.Place{Kind: kind}).In(t)
			p.Run("codebreaker")
			p.Solve(player.Buttons).Ends(engine.Won)
			p.Press("review").Shows("Codes that fit")
			p.Run("minesweeper", "level", "medium")
			p.Lose()
			p.Press("review").Shows("Figures")
		})
	}
}
