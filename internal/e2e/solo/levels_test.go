package solo_test

import (
	"fmt"
	"strings"
	"testing"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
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
	"classic":        {Pegs: 4, Colours: 6, Rows: 10, Repeats: 4},
}

// mineLevels gives columns, rows and mines.
var mineLevels = map[string]string{
	"beginner": "9x9x10", "medium": "16x10x25", "hard": "20x12x40", "expert": "30x16x60", "extreme": "40x20x60", "marathon": "80x40x240",
	"classic-intermediate": "16x16x40", "classic-expert": "30x16x99",
}

// inBothLooks performs the scenes in Unicode and in tiles.
func inBothLooks(t *testing.T, scenes func(tiles bool) map[string]scene) {
	t.Parallel()
	for name, tiles := range map[string]bool{"Unicode": false, "tiles": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			performOn(t, rig.Start(t, rig.Options{Tiles: tiles}), scenes(tiles))
		})
	}
}

func wantTiles(t *testing.T, p *rig.Player, want bool) {
	t.Helper()
	if hasTiles(p.Message) != want {
		t.Fatalf("want tiles: %t, in:\n%s", want, player.Describe(p.Message))
	}
}

// Losing takes the same path in both looks, so it is done in Unicode alone.
func TestEveryLevelIsWonByLogicAndLost(t *testing.T) {
	inBothLooks(t, func(tiles bool) map[string]scene {
		scenes := map[string]scene{}
		for id, level := range pegLevels {
			scenes["codebreaker/"+id] = func(t *testing.T, p *rig.Player) {
				if winPegs(t, p, id, level, tiles); !tiles {
					p.Press("again")
					wantTrueClues(t, p.Lose().Shows("Game over", fmt.Sprint(level.Rows, " rows")).Lacks("personal best", "Try "))
					p.Run("stats").Shows("Played: 2 · Won: 1")
				}
			}
		}
		for id, shape := range mineLevels {
			scenes["minesweeper/"+id] = func(t *testing.T, p *rig.Player) {
				if winMines(t, p, id, shape, tiles); !tiles {
					loseMines(t, p, id)
				}
			}
		}
		return scenes
	})
}

func winPegs(t *testing.T, p *rig.Player, id string, level codebreaker.Level, tiles bool) {
	p.Run("codebreaker", "level", id)
	if got := p.PegLevel(); got != level {
		t.Fatalf("the board shows %+v, want %+v", got, level)
	}
	wantTrueClues(t, p.Win().Shows("Solved!", "A new personal best!"))
	wantTiles(t, p, tiles)
}

func winMines(t *testing.T, p *rig.Player, id, shape string, tiles bool) {
	setLook(p, noPictures)
	p.Run("minesweeper", "level", id, "no-guess", "true").Shows("No-guess")
	s := p.Sweeper(player.Typing)
	if s.View.Level.ID != shape {
		t.Fatalf("the board shows %s, want %s", s.View.Level.ID, shape)
	}
	if end := s.Sweep().Ends(engine.Won); s.Guesses > 0 {
		t.Errorf("a no-guess board took %d guesses:\n%s", s.Guesses, end)
	}
	wantTiles(t, p, tiles)
}

func loseMines(t *testing.T, p *rig.Player, id string) {
	setLook(p, withPictures)
	p.Run("minesweeper", "level", id, "no-guess", "false").Lacks("No-guess")
	end := p.Lose().Shows("Game over").Lacks("personal best", "Try ")
	exploded := p.Minefield().Cells(minesweeper.Exploded)
	if len(exploded) != 1 {
		t.Fatalf("want one exploded mine:\n%s", end)
	}
	end.Shows("The mine at " + player.Names(exploded...) + " went off.")
	if pictures := len(end.Last().Attachments); (pictures == 1) != (id != "beginner") {
		t.Errorf("the end has %d pictures", pictures)
	}
}

func TestChoosingALevel(t *testing.T) {
	names := func(choices []chat.Choice) (all []string) {
		for _, c := range choices {
			all = append(all, c.Name)
		}
		return all
	}
	perform(t, map[string]scene{
		"a game's command offers its own levels, with their sizes": func(t *testing.T, p *rig.Player) {
			options := byName(p.Commands())
			for game, want := range map[string]struct {
				count  int
				medium string
			}{"codebreaker": {len(pegLevels), "Medium · 4 pegs · 6 colors · 8 rows"}, "minesweeper": {len(mineLevels), "Medium · 16 × 10 · 25 mines"}} {
				choices := names(options[game][0].Choices)
				suggested := names(p.Suggest("coop", "level", "", "game", game))
				if len(choices) != want.count || len(suggested) != want.count || strings.ReplaceAll(choices[1], "colours", "colors") != want.medium || !strings.HasSuffix(suggested[1], want.medium) {
					t.Errorf("%s offers %q, and /coop suggests %q", game, choices, suggested)
				}
			}
			for typed, want := range map[string]int{"": len(pegLevels) + len(mineLevels), "MARA": 1, "medium": 3, "chess": 0} {
				if got := p.Suggest("coop", "level", typed); len(got) != want {
					t.Errorf("%q gets %q, want %d", typed, names(got), want)
				}
			}
		},
		"a suggestion is understood by its value and by its name": func(_ *testing.T, p *rig.Player) {
			for _, c := range p.Suggest("coop", "level", "") {
				icon, rest, _ := strings.Cut(c.Name, " ")
				level, _, _ := strings.Cut(rest, " · ")
				for _, typed := range []string{c.Value.Text, c.Name} {
					p.Run("coop", "level", typed).Shows(icon+" **", "** · "+level+" · Co-op")
				}
			}
		},
		"a level can be typed": func(_ *testing.T, p *rig.Player) {
			p.Run("coop", "level", "EXPERT").Shows("Minesweeper** · Expert")
			p.Run("coop", "level", "master hard").Shows("Code Breaker** · Master: hard")
			p.Run("coop", "game", "minesweeper", "level", "medium").Shows("Minesweeper** · Medium")
			p.Run("coop", "game", "codebreaker", "level", "marathon").Refused("Code Breaker has no such level", "Master: extreme")
		},
		"a new level keeps no-guess": func(t *testing.T, p *rig.Player) {
			p.Run("minesweeper", "no-guess", "true")
			p.Run("minesweeper", "level", "hard").Shows("Hard · No-guess")
			menu, _ := player.Find(p.Press("menu").Message, "new")
			if first := menu.Options[0].Label; first != "Beginner · No-guess" {
				t.Errorf("the menu offers %q first", first)
			}
			p.Run("minesweeper", "level", "medium", "no-guess", "false").Shows("Medium").Lacks("No-guess")
		},
		"a win offers the next level": func(_ *testing.T, p *rig.Player) {
			p.Run("minesweeper", "no-guess", "true")
			p.Win()
			p.Press("Try Medium").Shows("Medium · No-guess").Offers("type")
			for _, options := range []string{"level master-extreme", "pegs 2"} {
				p.Run("codebreaker", strings.Fields(options)...)
				p.PlayRow(player.Typing, p.Peek().Code()).Ends(engine.Won).Lacks("Try ")
			}
		},
	})
}

func TestWaysToWin(t *testing.T) {
	// A typed move replaces the board's message, and a press edits it.
	wantMessages := func(t *testing.T, p *rig.Player, want int) {
		if got := len(p.History()); got != want {
			t.Errorf("%d messages for %d actions, want %d", got, p.Actions, want)
		}
	}
	scenes := map[string]scene{
		"from the picture alone": func(_ *testing.T, p *rig.Player) {
			setLook(p, onlyPictures)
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
			wantMessages(t, p, 1)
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
			p.Press("review").Shows("Possible codes")
			p.Run("minesweeper", "level", "medium")
			p.Lose()
			p.Press("review").Shows("Stats")
		})
	}
}

func TestCustomGames(t *testing.T) {
	perform(t, map[string]scene{
		"Code Breaker is unranked, and has its own statistics": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "pegs", "4", "colours", "6", "rows", "12", "repeats", "4")
			want := codebreaker.Level{Pegs: 4, Colours: 6, Rows: 12, Repeats: 4}
			wantTrueClues(t, p.Win().Shows("Unranked, because it is a custom game.").Lacks("in this server", "First crack"))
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
