package play

import (
	"context"
	"errors"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
)

// news is what a player must be told of their game, whatever they did.
func (l *Layout) news() string {
	switch {
	case l.Unplayed:
		return "⚠️ " + l.w.Text("match.unplayed")
	case l.Asking():
		return "🎓 " + l.s.Text("practice.ask")
	case l.Late(l.r.Now) && l.Rules.Tournament:
		return "🏁 " + l.s.Text("tournament.late")
	case l.Late(l.r.Now) && l.Rules.Daily:
		return "🏁 " + l.s.Text("daily.late")
	case l.Late(l.r.Now):
		return "🏁 " + l.s.Text("match.ended")
	}
	return ""
}

// Track makes the message of a reply that draws the game its only one. A press on
// the live message needs nothing, and an end that is shown again removes nothing.
func (l *Layout) Track(reply ui.Reply) ui.Reply {
	posted := reply.Type == discordgo.InteractionResponseChannelMessageWithSource
	reply.Public = posted && l.Rules.Shared
	moved := (!l.Over() || l.Ended) && (posted || l.Message != l.r.Pressed.ID)
	finished := l.Ended && l.Rules.Challenge
	if !moved && !finished {
		return reply
	}
	reply.After = func(ctx context.Context, m games.Shown, messages ui.Messages) (err error) {
		if moved {
			err = l.moveTo(ctx, m, messages)
		}
		if finished {
			err = errors.Join(err, l.h.Finished(ctx, l.r, l.Round, messages))
		}
		return err
	}
	return reply
}

func (l *Layout) moveTo(ctx context.Context, m games.Shown, messages ui.Messages) (err error) {
	defer messages.Hold(l.ID)()
	var swap games.Swap
	if l.Suits(m) {
		if swap, err = l.h.Core.ShowGame(ctx, l.r.Call, l.Game, m.Message); err != nil {
			return err
		}
		messages.Delete(swap.Surplus)
	}
	if !l.Rules.Shared {
		return nil
	}
	return l.catchUp(ctx, swap.Live, messages)
}

// catchUp redraws a shared board's live message until it shows every move, since
// others may have played on the message that it replaced.
func (l *Layout) catchUp(ctx context.Context, drawn bool, messages ui.Messages) error {
	last := l.Game
	for range ui.MaxRedraws {
		g, err := l.h.Core.Look(ctx, l.r.Call, games.Target{ID: l.ID})
		if err != nil || drawn && g.Unchanged(last) {
			return err
		}
		live, err := l.h.Core.LiveMessage(ctx, l.r.Call, l.ID)
		if err != nil || live.ID == 0 {
			return err
		}
		if drawn, err = messages.Edit(ctx, l.ID, live, l.h.Layout(l.r, g).Screen()); !drawn {
			return err
		}
		last = g
	}
	return nil
}
