package release_test

import (
	"slices"
	"strings"
	"testing"

	"pegmine/engine"
	"pegmine/internal/player"
)

func TestOldGamesOpenAndCanBeFinished(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixture) {
		r := f.open(t)
		for _, g := range f.Games {
			p, reply := g.Redraw.use(t, r)
			if got := board(reply.Ends(g.Status).Last()); !slices.Equal(got, g.Board) {
				t.Errorf("%s shows %q, want %q", g.Name, got, g.Board)
			}
			if g.Status == engine.Running {
				hands := player.Typing
				if strings.Contains(g.Name, "co-op") {
					hands = player.Buttons
				}
				p.Solve(hands).Ends(engine.Won)
			}
			// A review replays the stored moves against the stored secret.
			p.Press("review").Shows()
		}
	})
}

func TestOldButtonsDoWhatTheyDid(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixture) {
		for _, c := range f.Controls {
			if c.Effect == "" {
				continue
			}
			t.Run(c.sort(), func(t *testing.T) {
				t.Parallel()
				if got := c.effect(t, f.open(t)); got != c.Effect {
					t.Errorf("%s gave %s, want %s", c.CustomID, got, c.Effect)
				}
			})
		}
	})
}

func TestEveryOldButtonIsUnderstood(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixture) {
		r := f.open(t)
		_, unknown := control{Player: 1, CustomID: "no such route"}.use(t, r)
		for _, c := range f.Controls {
			if _, reply := c.use(t, r); reply.String() == unknown.Refused().String() {
				t.Errorf("%s is no longer understood", c.CustomID)
			}
		}
	})
}

func TestOldCommandsAreStillRegistered(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixture) {
		now := commands(f.open(t))
		for _, line := range f.Commands {
			if !slices.Contains(now, line) {
				t.Errorf("/%s has gone", line)
			}
		}
	})
}
