package records

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// The routes. A shelf is a kind, a level and a page.
const (
	routeHistory ui.Route = "history" // a slot and a shelf
	routeOpen    ui.Route = "open"    // the shelf to go back to, and a game
	routeArchive ui.Route = "archive" // a slot and a shelf
	routePast    ui.Route = "past"    // the shelf to go back to, and a day
	routeRetry   ui.Route = "retry"   // a kind and a day
	routeAnswer  ui.Route = "answer"  // a kind and a day
)

// gamesOnPage keeps a page to about one screen of a phone.
const gamesOnPage = 6

// shelf is a page of a player's games. Its kind and its level may be empty, for all.
type shelf struct {
	kind  engine.Kind
	level string
	page  int
}

func (s shelf) arg() string { return fmt.Sprintf("%s/%s/%d", s.kind, s.level, s.page) }

func readShelf(text string) shelf {
	parts := ui.Args(strings.Split(text, "/"))
	return shelf{engine.Kind(parts.Text(0)), parts.Text(1), max(0, parts.Int(2))}
}

type history struct{ play.Handlers }

// History declares /history.
func History(handlers play.Handlers) ui.Feature {
	h := history{handlers}
	return ui.Feature{
		Commands: []ui.Command{{Name: "history", Options: []ui.Option{h.Puzzles.GameOption(), h.Puzzles.LevelOption()}, Run: h.command}},
		Routes: map[ui.Route]ui.Handler{
			routeHistory: h.pressed, routeOpen: h.open, routeArchive: h.archive, routePast: h.past, routeRetry: h.retry, routeAnswer: h.answer,
		},
	}
}

func (h history) command(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	if r.String("level") == "" {
		return h.show(ctx, r, shelf{kind: engine.Kind(r.String("game"))})
	}
	board, err := h.Puzzles.ChooseBoard(ctx, h.Core, r)
	if err != nil {
		return ui.Reply{}, err
	}
	return h.show(ctx, r, shelf{kind: board.Kind, level: board.Level})
}

func (h history) pressed(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return h.show(ctx, r, readShelf(r.Args.Text(1)))
}

func (h history) show(ctx context.Context, r *ui.Request, at shelf) (ui.Reply, error) {
	found, err := games.Read(ctx, h.Core, r.Call, func(tx *store.Tx) ([]store.Played, error) {
		return tx.Find(store.Search{Player: r.Player, Kind: at.kind, Level: at.level, Skip: at.page * gamesOnPage, Limit: gamesOnPage + 1})
	})
	w := ui.WordsFor(r)
	card := ui.Card(ui.Neutral, "🗂️ "+w.Text("history.title"))
	var picks []discordgo.SelectMenuOption
	for _, result := range found[:min(len(found), gamesOnPage)] {
		ui.AddField(card, resultTitle(w.Style, h.Puzzles, result), resultLine(w.Style, result, ui.Date(result.FinishedAt.Time())))
		picks = append(picks, pickResult(w.Style, h.Puzzles, result))
	}
	screen, p := ui.Screen{Embed: card}, cmp.Or(h.Puzzles.Find(at.kind), h.Puzzles[0])
	if picks == nil {
		card.Description = w.Fill("stats.none", locales.Vars{"Command": w.Slash(string(p.Kind))})
	} else {
		screen.Rows = []ui.Row{ui.Select(routeOpen.ID(at.arg()), w.Text("history.pick"), picks)}
	}
	screen.Rows = append(screen.Rows,
		ui.Select(routeHistory.ID("filter"), "", h.shelves(w.Style, at)),
		ui.OpenPager(w.Style, at.page, len(found) > gamesOnPage, func(slot string, page int) string {
			return routeHistory.ID(slot, shelf{at.kind, at.level, page}.arg())
		}),
		ui.Row{ui.Button(routeArchive.ID("", shelf{kind: p.Kind}.arg()), "📅", w.Text("history.dailies"))})
	return r.Origin.Show(screen, true), err
}

// shelves are all the games, then each puzzle's and each of its levels'.
func (h history) shelves(s render.Style, at shelf) []discordgo.SelectMenuOption {
	at.page = 0
	all := []discordgo.SelectMenuOption{ui.Pick(shelf{}.arg(), s.Text("history.all"), at == shelf{})}
	for _, p := range h.Puzzles {
		all = append(all, ui.Pick(shelf{kind: p.Kind}.arg(), p.Emoji+" "+p.Name(s), at == shelf{kind: p.Kind}))
		for _, id := range p.Levels {
			to := shelf{kind: p.Kind, level: id}
			all = append(all, ui.Pick(to.arg(), p.Title(s, store.Board{Kind: p.Kind, Level: id}), at == to))
		}
	}
	return all
}

// resultTitle names a result's game, and how it came about.
func resultTitle(s render.Style, puzzles puzzle.List, r store.Played) string {
	p, err := puzzles.Of(r.Board)
	switch {
	case err != nil:
		return s.Text("history.damaged")
	case r.Daily != 0:
		return play.DailyTitle(s, p, r.Daily)
	case r.Mode == store.Solo || r.Mode == "":
		return p.Emoji + " " + p.Title(s, r.Board)
	}
	return ui.Dots(p.Emoji+" "+s.Text("mode."+locales.Key(r.Mode)), p.BoardName(s, r.Board))
}

func resultLine(s render.Style, r store.Played, date string) string {
	icon, earned := "❌ ", ""
	switch {
	case r.Won:
		icon = "✅ "
	case r.GaveUp:
		icon = "🏳️ "
	}
	if r.Points > 0 {
		earned = s.Count("count.points", r.Points, nil)
	}
	if r.Daily != 0 {
		date = ""
	}
	r.Score.Paused = false
	return ui.Dots(icon+puzzle.ScoreText(s, r.Score), earned, date)
}

func pickResult(s render.Style, puzzles puzzle.List, r store.Played) discordgo.SelectMenuOption {
	option := ui.Pick(ui.IDArg(r.Game), resultTitle(s, puzzles, r), false)
	option.Description = ui.Cut(resultLine(s, r, ui.ISODate(r.FinishedAt.Time())), ui.ChoiceLength)
	return option
}

// open shows a game's final board.
func (h history) open(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	g, err := h.Core.Look(ctx, r.Call, games.Target{ID: r.Args.ID(1)})
	if err != nil || !g.Over() {
		return ui.Reply{}, cmp.Or(err, ui.ErrUnknown)
	}
	back := puzzle.Button(ui.WordsFor(r).Style, routeHistory.ID("", readShelf(r.Args.Text(0)).arg()), "button.back")
	return r.Origin.Show(h.Layout(r, g).Recalled(back), true), nil
}
