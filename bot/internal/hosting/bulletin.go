package hosting

import (
	"cmp"
	"context"
	"strconv"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// postBulletin posts the day's card on request.
func (h Host) postBulletin(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	setup, b, err := h.Core.Bulletin(ctx, r.Call)
	switch {
	case err != nil:
		return ui.Reply{}, err
	case r.Guild == 0:
		return ui.Reply{}, ui.ErrUnknown
	case r.Confined():
		return ui.Reply{}, games.ElsewhereError{Channel: r.Profile.Venue}
	}
	return ui.Announce(h.bulletin(cmp.Or(setup.Language, ui.WordsFor(r).Tag), b)), nil
}

// playButtons open whatever puzzle is today's. They carry the day of their post only so that it can be found.
func (h Host) playButtons(s render.Style, day store.Day) (row ui.Row) {
	for _, p := range h.Puzzles {
		row = append(row, ui.Primary(ui.Button(play.TodayRoute.ID(string(p.Kind), strconv.Itoa(int(day))), p.Emoji, s.Fill("button.play-game", locales.Vars{"Game": p.Name(s)}))))
	}
	return row
}

func (h Host) bulletin(language string, b games.Bulletin) ui.Screen {
	s := render.Style{Catalogue: locales.For(language)}
	card := ui.Card(ui.Neutral, ui.Dots("📅 "+s.Text("mode.daily"), ui.ISODate(b.Day.Start())), s.Text("post.text"))
	if b.Streak > 1 {
		card.Description += "\n🔥 " + s.Count("post.streak", b.Streak, nil)
	}
	if c := b.Champion; c != nil {
		card.Color = int(ui.Notice)
		ui.AddField(card, "👑 "+s.Text("post.champion"), ui.Dots("**"+puzzle.PlayerName(s, c.Name)+"**", s.Count("count.points", c.Points, nil)))
	}
	if b.Played > 0 {
		ui.AddField(card, ui.Dots(s.Text("daily.yesterday"), s.Count("count.players", b.Played, nil)), puzzle.TotalLines(s, b.Podium)...)
	}
	ui.AddField(card, s.Text("period.week"), puzzle.TotalLines(s, b.Week)...)
	return ui.Screen{Embed: card, Rows: []ui.Row{h.playButtons(s, b.Day), play.TournamentButtons(b.Tournaments)}}
}
