package solo_test

import (
	"bytes"
	"fmt"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"pegmine/engine"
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

func TestReviews(t *testing.T) {
	perform(t, map[string]scene{
		"Code Breaker counts the codes that fit, and marks a wasted row": func(t *testing.T, p *rig.Player) {
			begin(p, "codebreaker")
			fitting := p.BestRow().Fitting
			p.Run("guess", "pegs", "1 1 2 2")
			end := p.Win().Message
			review := p.Press("review").Shows(
				fmt.Sprintf("Possible codes: 360 → %d\n", fitting), fmt.Sprintf("Possible codes: %d → %d\n⚠️", fitting, fitting),
				"given the clue of row 1", "→ 1\nIt agreed with the earlier clues.", "The bot would play")
			review.Shows().Private()
			if review.Message.ID == end.ID {
				t.Error("the review took the game's message")
			}
			// The rest were the solver's own rows.
			if warnings := strings.Count(review.String(), "⚠️"); warnings != 1 {
				t.Errorf("%d warnings:\n%s", warnings, review)
			}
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
			review := p.Press("review").Shows("A blunder.", mine+" had a 100% chance", "3BV per second", "Efficiency")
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
			stuck(t, p).Step()
			wantPNG(t, p.Press("review").Shows("A forced guess.", "Guesses taken: 1"))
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
