package play

import (
	"context"
	"errors"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// review answers in private, since a review shows the secret.
func (h Handlers) review(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	g, err := h.Core.ForReview(ctx, r.Call, r.Args.ID(0))
	// Its last move has been taken back since the button was drawn.
	if errors.Is(err, games.Impossible) && g != nil && g.Rules.TakeBack {
		return h.Layout(r, g).Show(), nil
	}
	if err != nil {
		return ui.Reply{}, err
	}
	w, p := ui.WordsFor(r), h.Puzzles.Find(g.Kind)
	review := puzzle.Review{Game: g, Title: p.Title(w.Style, g.Board), Page: r.Args.From(1), UploadLimit: r.UploadLimit}
	if review.Theirs = g.Player != r.Player && !g.Rules.Shared; review.Theirs {
		owner, err := games.Read(ctx, h.Core, r.Call, func(tx *store.Tx) (store.Profile, error) { return tx.Profile(g.Player, r.Guild) })
		if review.Owner = owner.Name; err != nil {
			return ui.Reply{}, err
		}
	}
	draw := func(ctx context.Context) (_ ui.Screen, err error) {
		if review.History, err = h.Core.History(ctx, r.Call, g); err != nil {
			return ui.Screen{}, err
		}
		return p.Review(ctx, w, review)
	}
	// A review's own buttons turn its pages. The game's button leaves the game be.
	at := ui.NoMessage
	if len(review.Page) > 0 {
		at = r.Origin
	}
	return at.Later(true, func(ctx context.Context) (ui.Reply, error) {
		screen, err := games.Work(ctx, h.Core, r.Call, games.Long, draw)
		return at.Show(screen, true), err
	}), nil
}

// share posts the result of a daily.
func (h Handlers) share(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	g, err := h.Core.Share(ctx, r.Call, r.Args.ID(0))
	if err != nil {
		return ui.Reply{}, err
	}
	if g.Again {
		return h.Layout(r, g.Game).Show(), nil
	}
	s, p := ui.WordsFor(r).Style, h.Puzzles.Find(g.Kind)
	vars := locales.Vars{"Name": puzzle.PlayerName(s, r.Name), "Score": puzzle.Compared(s, g.Result.Compared(), nil)}
	tone, text := ui.Bad, locales.Key("share.lost")
	if g.Status == engine.Won {
		tone, text = ui.Good, "share.won"
	}
	var streak string
	if g.Daily.Streak > 1 {
		streak = "🔥 " + s.Count("count.days", g.Daily.Streak, nil)
	}
	return ui.Announce(ui.Screen{
		Embed: ui.Card(tone, DailyTitle(s, p, g.Daily.Day), s.Fill(text, vars), p.Trace(g),
			ui.Dots("⭐ "+s.Count("count.points", g.Result.Points, nil), streak)),
		Rows: ui.Rows(ui.Button(DailyRoute.ID(string(g.Kind)), p.Emoji, s.Text("button.try"))),
	}), nil
}

// DailyTitle names a day's puzzle. The date is written the same everywhere,
// since in the viewer's time zone it could be another day.
func DailyTitle(s render.Style, p *puzzle.Puzzle, day store.Day) string {
	return ui.Dots(p.Emoji+" "+s.Text("mode.daily"), ui.ISODate(day.Start()), p.Name(s))
}
