// Package rounds has the screens of the secrets that several players get: the
// daily puzzle, races and set codes. Their games are played as any other is.
package rounds

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// routeDay carries a kind and a day, and shows the player's board of that day.
const routeDay ui.Route = "day"

type daily struct{ play.Handlers }

// Daily declares /daily.
func Daily(h play.Handlers) ui.Feature {
	d := daily{h}
	return ui.Feature{
		Commands: []ui.Command{{Name: "daily", Options: []ui.Option{h.Puzzles.GameOption()}, Run: d.command}},
		Routes:   map[ui.Route]ui.Handler{play.DailyRoute: d.pressed, routeDay: d.enter, play.TodayRoute: d.enterToday},
		Crowded:  []ui.Route{play.TodayRoute},
	}
}

func (d daily) command(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	p, err := d.Puzzles.Choose(ctx, d.Core, r, r.Player)
	if err != nil {
		return ui.Reply{}, err
	}
	return d.show(ctx, r, r.Origin, p)
}

func (d daily) pressed(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	p, at, err := d.Puzzles.Pressed(r)
	if err != nil {
		return ui.Reply{}, err
	}
	return d.show(ctx, r, at, p)
}

// enter shows a day's board, or today's standings if that day is past.
func (d daily) enter(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	p := d.Puzzles.Find(engine.Kind(r.Args.Text(0)))
	if p == nil {
		return ui.Reply{}, ui.ErrUnknown
	}
	g, err := d.Core.EnterDaily(ctx, r.Call, p.Puzzle, store.Day(r.Args.Int(1)))
	switch {
	case errors.Is(err, games.Closed):
		return d.show(ctx, r, r.Origin, p)
	case err != nil:
		return ui.Reply{}, err
	}
	return d.Layout(r, g).Show(), nil
}

func (d daily) enterToday(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	p, _, err := d.Puzzles.Pressed(r)
	if err != nil {
		return ui.Reply{}, err
	}
	calendar, err := games.Read(ctx, d.Core, r.Call, func(tx *store.Tx) (store.Calendar, error) { return tx.Calendar(r.Guild) })
	if err != nil {
		return ui.Reply{}, err
	}
	g, err := d.Core.EnterDaily(ctx, r.Call, p.Puzzle, calendar.Day(r.Now))
	if err != nil {
		return ui.Reply{}, err
	}
	return d.Layout(r, g).Post(), nil
}

func (d daily) show(ctx context.Context, r *ui.Request, at ui.Origin, p *puzzle.Puzzle) (ui.Reply, error) {
	days, err := d.Core.Dailies(ctx, r.Call, p.Puzzle)
	if err != nil {
		return ui.Reply{}, err
	}
	return at.Show(ui.WordsFor(r).WithTiles(func(w ui.Words) ui.Screen { return d.screen(r, w.Style, p, days) }), true), nil
}

func (d daily) screen(r *ui.Request, s render.Style, p *puzzle.Puzzle, days games.Dailies) ui.Screen {
	today, board := days.Today, p.FairBoard(p.DailyLevel)
	state, buttons := offer(s, p, today)
	// Today's list can outgrow a field, so it goes in the card's own text.
	card := ui.Card(ui.Neutral, play.DailyTitle(s, p, today.Day),
		ui.Dots(p.BoardName(s, board), p.Shape(s, board)), s.Text(state),
		"🔥 "+s.Count("daily.streak", days.Streak, nil),
		"⏳ "+s.Fill("daily.next", locales.Vars{"When": ui.Countdown(days.Next)})+"\n",
		"**"+s.Text("daily.today")+"**", cmp.Or(standings(r, s, today), s.Text("daily.no-server")))
	screen := ui.Screen{Embed: card}
	if yesterday := days.Yesterday; yesterday.Drawn() {
		solution := s.Text("daily.unsolved")
		if yesterday.Running {
			buttons = append(buttons, ui.Button(dayID(p, yesterday), "⏪", s.Text("button.yesterday")))
		} else if yesterday.Solution == nil {
			solution = s.Fill("daily.solution.later", locales.Vars{"When": ui.Countdown(yesterday.Day.Closes())})
		} else if solution, screen.File = p.Answer(s, yesterday.Solution); screen.File != nil {
			solution = s.Text("daily.solution.picture")
		} else {
			solution = s.Fill("daily.solution", locales.Vars{"Solution": solution})
		}
		ui.AddField(card, s.Text("daily.yesterday"), standings(r, s, yesterday), solution)
	}
	others := d.Puzzles.Switches(s, p, func(kind engine.Kind) string { return puzzle.InPlaceID(play.DailyRoute, kind) })
	if r.Guild != 0 && !r.Confined() && !r.ForcedPrivate {
		others = append(others, ui.Careful(ui.Button(play.BulletinRoute.ID(), "📌", s.Text("button.post"))))
	}
	screen.Rows = []ui.Row{buttons, others}
	return screen
}

func dayID(p *puzzle.Puzzle, d games.Daily) string {
	return routeDay.ID(string(p.Kind), strconv.Itoa(int(d.Day)))
}

// offer says where the player stands with the day's puzzle, and what they can do.
func offer(s render.Style, p *puzzle.Puzzle, d games.Daily) (locales.Key, ui.Row) {
	switch {
	case d.Tried:
		return "daily.done", nil
	case d.Game == 0:
		return "daily.open", ui.Row{ui.Careful(ui.Primary(ui.Button(dayID(p, d), "▶️", s.Text("button.play"))))}
	case d.Running:
		return "daily.running", ui.Row{ui.Primary(ui.Button(dayID(p, d), "▶️", s.Text("button.resume")))}
	}
	return "daily.done", ui.Row{
		ui.Careful(ui.Primary(ui.Button(play.ShareRoute.ID(ui.IDArg(d.Game)), "📣", s.Text("button.share")))),
		ui.Button(dayID(p, d), "", s.Text("button.my-board")),
	}
}

// standings is empty outside a server.
func standings(r *ui.Request, s render.Style, d games.Daily) string {
	if r.Guild == 0 {
		return ""
	}
	return cmp.Or(puzzle.DayLines(s, d.DayStandings), s.Text("daily.nobody"))
}
