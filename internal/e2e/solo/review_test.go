package solo_test

import (
	"bytes"
	"errors"
	"fmt"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

func onlyFile(t *testing.T, reply player.Reply) chat.Attachment {
	t.Helper()
	files := reply.Shows().Last().Attachments
	if len(files) != 1 || files[0].Description == "" {
		t.Fatalf("want one file with alt text:\n%s", reply)
	}
	return files[0]
}

func wantPNG(t *testing.T, reply player.Reply) {
	t.Helper()
	if _, err := png.Decode(bytes.NewReader(onlyFile(t, reply).Data)); err != nil {
		t.Error(err)
	}
}

func frames(t *testing.T, reply player.Reply) int {
	t.Helper()
	animation, err := gif.DecodeAll(bytes.NewReader(onlyFile(t, reply).Data))
	if err != nil {
		t.Fatal(err)
	}
	return len(animation.Image)
}

// Mines for a beginner board. Behind the wall no cell is certain, and the gap is at D4.
const (
	wall         = "D1 D2 D3 D4 D5 D6 D7 D8 D9 E5"
	wallWithAGap = "D1 D2 D3 D5 D6 D7 D8 D9 I8 I9"
)

// plantMines starts a beginner board that has these mines and is opened at A1.
func plantMines(t *testing.T, p *rig.Player, names string) {
	t.Helper()
	var mines []minesweeper.Cell
	for name := range strings.FieldsSeq(names) {
		mines = append(mines, cell(t, name))
	}
	game := minesweeper.New(minesweeper.Levels()[0])
	if err := game.Start(minesweeper.LayAt(game.Level(), mines...), minesweeper.Cell{}); err != nil {
		t.Fatal(err)
	}
	secret, position := game.Save()
	p.Run("minesweeper", "level", "beginner", "no-guess", "false")
	id := int64(player.Subject(p.Message))
	_, gameErr := p.Rig.DB().ExecContext(t.Context(), `UPDATE games SET secret = $1, position = $2, moves = 1 WHERE id = $3`, []byte(secret), position, id)
	_, moveErr := p.Rig.DB().ExecContext(t.Context(), `INSERT INTO moves (game_id, number, player_id, elapsed, move) VALUES ($1, 1, 0, 0, 'open A1')`, id)
	if err := errors.Join(gameErr, moveErr); err != nil {
		t.Fatal(err)
	}
}

// plantCode gives a new game of Code Breaker a known code.
func plantCode(t *testing.T, p *rig.Player, code ...byte) {
	t.Helper()
	if _, err := p.Rig.DB().ExecContext(t.Context(), `UPDATE games SET secret = $1 WHERE id = $2`, code, int64(player.Subject(p.Message))); err != nil {
		t.Fatal(err)
	}
}

func TestReviews(t *testing.T) {
	perform(t, map[string]scene{
		"Code Breaker grades each row, and names a wasted one": func(t *testing.T, p *rig.Player) {
			begin(p, "codebreaker")
			fitting := p.BestRow().Fitting
			p.Run("guess", "pegs", "1 1 2 2")
			end := p.Win().Message
			review := p.Press("review").Shows(
				fmt.Sprintf("Possible codes: 360 → %d\n", fitting),
				fmt.Sprintf("⚠️ Skill 0, weak · Luck 50, even\nPossible codes: %d → %d\n", fitting, fitting),
				"given the clue of row 1", "Row 2 is the one to learn from.", "Skill 100, strong", "The bot would play").Lacks("≈")
			review.Shows().Private()
			if review.Message.ID == end.ID {
				t.Error("the review took the game's message")
			}
			// The rest were the solver's own rows.
			if warnings := strings.Count(review.String(), "⚠️"); warnings != 1 {
				t.Errorf("%d warnings:\n%s", warnings, review)
			}
		},
		"a row that cannot be the code but splits the codes well is a good probe": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "classic")
			plantCode(t, p, 1, 4, 5, 6)
			p.Run("guess", "pegs", "1 1 2 3")
			p.Run("guess", "pegs", "4 4 5 6")
			p.Run("guess", "pegs", "1 4 5 6").Ends(engine.Won)
			p.Press("review").Shows("A good probe", "Every row was a strong one.", ", good").Lacks("⚠️", "given the clue")
		},
		"grades from a sample say so": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "level", "hard")
			plantCode(t, p, 1, 2, 3, 4, 5)
			p.Run("guess", "pegs", "1 1 1 1 2")
			p.Run("guess", "pegs", "1 2 3 4 5").Ends(engine.Won)
			p.Press("review").Shows("Skill ≈", ", fair · Luck ≈", "estimated from a sample", "Row 1 is the one")
		},
		"a long game has pages": func(t *testing.T, p *rig.Player) {
			p.Run("codebreaker", "pegs", "7", "colours", "3", "rows", "20")
			p.Lose()
			text := p.Press("review").Shows("(◀️ Previous)").String()
			for p.Can("Next") {
				text += p.Press("Next").Shows("[◀️ Previous]").String()
			}
			for row := 1; row <= 20; row++ {
				if strings.Count(text, fmt.Sprintf("Row %d\n", row)) != 1 {
					t.Errorf("row %d is not there once:\n%s", row, text)
				}
			}
		},
		"a blunder comes with a safe cell, the odds and a replay": func(t *testing.T, p *rig.Player) {
			s := midgame(t, p)
			mine := player.Names(s.Mines()[0])
			p.Run("dig", "cells", mine).Ends(engine.Lost)
			review := p.Press("review").Shows("A blunder.", mine+" the chance of a mine was 100%", "3BV per second", "Efficiency")
			safe, _, _ := strings.Cut(after(t, review, "logic showed that "), " ")
			if !strings.Contains(player.Names(s.Safe()...), safe) {
				t.Errorf("%s is not one of %s", safe, player.Names(s.Safe()...))
			}
			wantPNG(t, review)
			if replay := p.Press("review replay"); frames(t, replay) < 2 || replay.Message.ID != review.Message.ID {
				t.Errorf("want an animation on the review's message:\n%s", replay)
			}
			wantPNG(t, p.Press("review").Shows("A blunder."))
		},
		"a forced guess is called one": func(t *testing.T, p *rig.Player) {
			plantMines(t, p, wall)
			p.Run("dig", "cells", "E5").Ends(engine.Lost)
			wantPNG(t, p.Press("review").Shows("A forced guess, and bad luck.", "At E5 the chance of a mine was 2%", "Guesses taken: 1").Lacks("needless"))
		},
		"a certain mine is a blunder even when no cell is safe": func(t *testing.T, p *rig.Player) {
			plantMines(t, p, wall)
			p.Run("dig", "cells", "D5").Ends(engine.Lost)
			p.Press("review").Shows("A blunder.", "D5 would hit a mine", "the chance of one was only 2%").Lacks("forced")
		},
		"a guess is weighed against the best, and a screen reader gets the odds in words": func(t *testing.T, p *rig.Player) {
			plantMines(t, p, "C1 A3 C3 I2 I3 I4 I5 I6 I7 I8")
			setLook(p, inWords)
			p.Run("dig", "cells", "C1").Ends(engine.Lost)
			p.Press("review").Shows("A risky guess.", "at C1 the chance of a mine was 50%", "only 10%",
				"10%: D1, E1, D2, E2, D3, E3\n50%: C1, C2, A3, B3\n100%: C3").Lacks("picture", ".png")
		},
		"a wrong chord names the flag, the number and the mine": func(t *testing.T, p *rig.Player) {
			plantMines(t, p, wallWithAGap)
			p.Run("flag", "cells", "D2 D4")
			p.Run("dig", "cells", "C3").Ends(engine.Lost)
			p.Press("review").Shows("A blunder.", "Your flag on D4 was wrong, so opening around C3 hit the mine at D3.")
		},
		"a needless guess is named even in a win": func(t *testing.T, p *rig.Player) {
			plantMines(t, p, wallWithAGap)
			p.Run("dig", "cells", "H1")
			p.Win()
			p.Press("review").Shows("H1 was a needless risk", "Guesses taken: 1")
		},
		"a win by logic has no guess": func(t *testing.T, p *rig.Player) {
			begin(p, "minesweeper")
			p.Win()
			review := p.Press("review").Shows("Guesses taken: 0").Lacks("blunder", "forced", "board.png")
			if solved, total, _ := strings.Cut(after(t, review, "3BV cleared: "), " of "); solved != total {
				t.Errorf("cleared %s of %s", solved, total)
			}
		},
	})
}

func TestAReplayKeepsWithinTheUploadLimit(t *testing.T) {
	const limit = 24 << 10
	_, p := alone(t, rig.Options{StandIn: standin.Options{AttachmentLimit: limit}})
	begin(p, "minesweeper")
	p.Win()
	p.Press("review")
	if replay := p.Press("review replay"); frames(t, replay) < 2 || len(onlyFile(t, replay).Data) > limit {
		t.Errorf("the replay has %d frames in %d bytes", frames(t, replay), len(onlyFile(t, replay).Data))
	}
}
