package play

import (
	"context"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/store"
)

// review answers in private, since a review shows the secret.
func (p Path) review(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	var moves []store.Move
	t, err := p.look(ctx, r, func(tx *store.Tx, t *Table) (err error) {
		if t.Status == engine.Running || t.Moves == 0 {
			return chat.ErrUnknown
		}
		moves, err = tx.Moves(t.ID)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	r.Args = r.Args.From(1)
	// A review's own buttons turn its pages. The game's button leaves the game be.
	r.OnMessage = len(r.Args) > 0
	return r.Later(true, func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
		screen, err := chat.Work(ctx, r.Pool, func(ctx context.Context) (chat.Screen, error) { return t.live.Review(ctx, r, moves) })
		screen.Content = chat.Dots("🔍 **"+r.Text("button.review")+"**", t.puzzle.Title(r.Style, t.Board))
		return r.Show(screen, true), err
	}), nil
}

// share posts the result of a daily.
func (p Path) share(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	var round *store.Round
	t, err := p.look(ctx, r, func(tx *store.Tx, t *Table) (err error) {
		if t.Status == engine.Running || t.Mode != store.Daily {
			return chat.ErrUnknown
		}
		round, err = tx.Round(t.Round)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	vars := locales.Vars{"Name": puzzle.PlayerName(r.Style, r.Name), "Score": puzzle.ScoreText(r.Style, t.score())}
	tone, text := chat.Bad, locales.Key("share.lost")
	if t.Status == engine.Won {
		tone, text = chat.Good, "share.won"
	}
	return chat.Post(chat.Screen{
		Embed: chat.Card(tone, DailyTitle(r, t.puzzle, round.Day), r.Fill(text, vars), t.live.Trace()),
		Rows:  chat.Rows(chat.Button(DailyRoute.ID(string(t.Kind)), t.puzzle.Emoji, r.Text("button.try"))),
	}, false), nil
}

// DailyTitle names a day's puzzle. The date is written the same everywhere,
// since in the viewer's time zone it could be another day.
func DailyTitle(r *chat.Request, pz *puzzle.Puzzle, day store.Day) string {
	return chat.Dots(pz.Emoji+" "+r.Text("mode.daily"), chat.ISODate(day.Start()), pz.Name(r.Style))
}
