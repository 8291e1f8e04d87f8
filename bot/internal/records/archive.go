package records

import (
	"context"
	"errors"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/store"
)

// daysOnPage is two weeks.
const daysOnPage = 14

// archive lists the past dailies that the player may practise.
func (h history) archive(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	at := readShelf(r.Args.Text(1))
	p := h.Puzzles.Find(at.kind)
	if p == nil {
		return ui.Reply{}, ui.ErrUnknown
	}
	days, err := games.Read(ctx, h.Core, r.Call, func(tx *store.Tx) ([]store.PastDaily, error) {
		return tx.PastDailies(r.Player, p.Kind, r.Now, at.page*daysOnPage, daysOnPage+1)
	})
	s := ui.WordsFor(r).Style
	var picks []discordgo.SelectMenuOption
	for _, d := range days[:min(len(days), daysOnPage)] {
		option := ui.Pick(strconv.Itoa(int(d.Day)), ui.ISODate(d.Day.Start()), false)
		option.Description = s.Text(pastStates[d.Status])
		picks = append(picks, option)
	}
	card := ui.Card(ui.Neutral, ui.Dots("📅 "+s.Text("history.dailies"), p.Name(s)), s.Text("history.dailies.text"))
	screen := ui.Screen{Embed: card}
	if picks == nil {
		card.Description += "\n" + s.Text("history.dailies.none")
	} else {
		screen.Rows = []ui.Row{ui.Select(routePast.ID(at.arg()), s.Text("history.date"), picks)}
	}
	screen.Rows = append(screen.Rows,
		ui.OpenPager(s, at.page, len(days) > daysOnPage, func(slot string, page int) string {
			return routeArchive.ID(slot, shelf{kind: p.Kind, page: page}.arg())
		}),
		append(h.Puzzles.Switches(s, p, func(kind engine.Kind) string { return routeArchive.ID("", shelf{kind: kind}.arg()) }),
			puzzle.Button(s, routeHistory.ID("", shelf{}.arg()), "button.back")))
	return r.Origin.Show(screen, true), err
}

var pastStates = map[engine.Status]locales.Key{0: "history.unplayed", engine.Running: "match.unfinished", engine.Won: "end.won", engine.Lost: "match.lost"}

func (h history) pastDaily(ctx context.Context, r *ui.Request, kind engine.Kind) (p *puzzle.Puzzle, d games.Daily, err error) {
	if p = h.Puzzles.Find(kind); p == nil {
		return nil, d, ui.ErrUnknown
	}
	d, err = h.Core.PastDaily(ctx, r.Call, p.Puzzle, store.Day(r.Args.Int(1)))
	return p, d, err
}

// past offers a day's puzzle. Its solution waits behind a button, so that it can be practised first.
func (h history) past(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	at := readShelf(r.Args.Text(0))
	p, d, err := h.pastDaily(ctx, r, at.kind)
	if errors.Is(err, games.StillCounts) && d.Running {
		return h.resume(ctx, r, d.Game)
	}
	if err != nil {
		return ui.Reply{}, err
	}
	s, day := ui.WordsFor(r).Style, []string{string(p.Kind), r.Args.Text(1)}
	board := p.FairBoard(p.DailyLevel)
	card := ui.Card(ui.Neutral, play.DailyTitle(s, p, d.Day), ui.Dots(p.BoardName(s, board), p.Shape(s, board)), puzzle.DayLines(s, d.DayStandings))
	last := ui.Row{puzzle.Button(s, routeArchive.ID("", at.arg()), "button.back")}
	if d.Game != 0 {
		last = append(last, ui.Button(routeOpen.ID(shelf{}.arg(), ui.IDArg(d.Game)), "", s.Text("button.my-board")))
	}
	return r.Origin.Show(ui.Screen{Embed: card, Rows: []ui.Row{
		{ui.Primary(ui.Button(routeRetry.ID(day...), "🔁", s.Text("button.practise"))), ui.Button(routeAnswer.ID(day...), "🔓", s.Text("button.solution"))}, last,
	}}, true), nil
}

// resume shows a daily that the player has yet to finish.
func (h history) resume(ctx context.Context, r *ui.Request, game store.ID) (ui.Reply, error) {
	g, err := h.Core.Resume(ctx, r.Call, game)
	if err != nil {
		return ui.Reply{}, err
	}
	return h.Layout(r, g).Show(), nil
}

func (h history) answer(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	p, d, err := h.pastDaily(ctx, r, engine.Kind(r.Args.Text(0)))
	if err != nil {
		return ui.Reply{}, err
	}
	w := ui.WordsFor(r)
	return ui.Post(p.SolutionScreen(w, d.Solution, play.DailyTitle(w.Style, p, d.Day)), true), nil
}

func (h history) retry(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	p := h.Puzzles.Find(engine.Kind(r.Args.Text(0)))
	if p == nil {
		return ui.Reply{}, ui.ErrUnknown
	}
	g, err := h.Core.PractiseDaily(ctx, r.Call, p.Puzzle, store.Day(r.Args.Int(1)))
	if err != nil {
		return ui.Reply{}, err
	}
	return h.Layout(r, g).Post(), nil
}
