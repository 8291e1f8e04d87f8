// Package together gives several players one secret: the daily puzzle, races
// and set codes. Their games are played on the same path as any other.
package together

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/store"
)

// routeDay carries a kind and a day, and shows the player's board of that day.
const routeDay chat.Route = "day"

// How many winners are listed.
const (
	todayListed     = 10
	yesterdayListed = 3
)

type daily struct{ play.Path }

// Daily declares /daily.
func Daily(path play.Path) chat.Feature {
	d := daily{path}
	return chat.Feature{
		Commands: []chat.Command{{Name: "daily", Options: []chat.Option{path.Puzzles.GameOption()}, Run: d.command}},
		Routes:   map[chat.Route]chat.Handler{play.DailyRoute: d.pressed, routeDay: d.enter},
	}
}

func (d daily) command(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	p, err := d.Puzzles.Choose(ctx, r, r.Player)
	if err != nil {
		return chat.Reply{}, err
	}
	return d.show(ctx, r, p)
}

func (d daily) pressed(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	p, err := d.Puzzles.Pressed(r)
	if err != nil {
		return chat.Reply{}, err
	}
	return d.show(ctx, r, p)
}

// sitting is one day's puzzle as one player finds it.
type sitting struct {
	day store.Day
	// round is nil until somebody plays, and game is 0 until this player does.
	round   *store.Round
	game    store.ID
	running bool
	winners []store.Entrant
}

func (s *sitting) load(tx *store.Tx, r *chat.Request, kind engine.Kind) (err error) {
	if s.round, err = tx.DailyRound(kind, s.day); errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	if s.game, err = tx.RoundGame(s.round.ID, r.Player); err != nil || s.game == 0 {
		return err
	}
	game, err := tx.Game(s.game)
	if errors.Is(err, engine.ErrDamaged) {
		s.running = true // entering it will replace it
		return nil
	}
	s.running = err == nil && game.Status == engine.Running
	return err
}

func (s *sitting) loadWithWinners(tx *store.Tx, r *chat.Request, kind engine.Kind) (err error) {
	if err = s.load(tx, r, kind); err == nil && s.round != nil {
		s.winners, err = tx.DailyWinners(s.round.ID, r.Guild)
	}
	return err
}

// enter shows a day's board. Only today's can be begun.
func (d daily) enter(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	p, s := d.Puzzles.Find(engine.Kind(r.Args.Text(0))), sitting{day: store.Day(r.Args.Int(1))}
	if p == nil {
		return chat.Reply{}, chat.ErrUnknown
	}
	if err := r.View(ctx, func(tx *store.Tx) error { return s.load(tx, r, p.Kind) }); err != nil {
		return chat.Reply{}, err
	}
	if s.game == 0 && s.day != store.DayOf(r.Now) {
		return d.show(ctx, r, p)
	}
	var drawn *store.Round
	if s.round == nil {
		drawn = &store.Round{ID: r.ID, Board: p.FairBoard(p.DailyLevel), Mode: store.Daily, Day: s.day, State: store.RoundOpen}
		var err error
		if drawn.Secret, err = p.Secret(ctx, drawn.Board); err != nil {
			return chat.Reply{}, err
		}
	}
	var t *play.Table
	err := r.Update(ctx, func(tx *store.Tx) error {
		if drawn != nil {
			if err := tx.AddRound(drawn); err != nil {
				return err
			}
		}
		round, err := tx.DailyRound(p.Kind, s.day)
		if err == nil {
			t, err = d.Enter(tx, r, round)
		}
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return t.Show(), nil
}

func (d daily) show(ctx context.Context, r *chat.Request, p *puzzle.Puzzle) (chat.Reply, error) {
	today := sitting{day: store.DayOf(r.Now)}
	yesterday := sitting{day: today.day - 1}
	var streak int
	err := r.View(ctx, func(tx *store.Tx) (err error) {
		if err = today.loadWithWinners(tx, r, p.Kind); err == nil {
			err = yesterday.loadWithWinners(tx, r, p.Kind)
		}
		if err == nil {
			streak, err = tx.DailyStreak(r.Player, p.Kind, today.day)
		}
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	state, buttons := today.offer(r, p)
	board, listed := p.FairBoard(p.DailyLevel), today.standings(r, todayListed)
	// Today's list can outgrow a field, so it goes in the card's own text.
	card := chat.Card(chat.Neutral, play.DailyTitle(r, p, today.day),
		chat.Dots(p.BoardName(r.Style, board), p.Shape(r.Style, board)), r.Text(state),
		"🔥 "+r.Count("daily.streak", streak, nil),
		"⏳ "+r.Fill("daily.next", locales.Vars{"When": chat.Countdown((today.day + 1).Start())})+"\n",
		"**"+r.Text("daily.today")+"**", cmp.Or(listed, r.Text("daily.no-server")))
	screen := chat.Screen{Embed: card}
	if yesterday.round != nil {
		solution := r.Text("daily.unsolved")
		if yesterday.running {
			buttons = append(buttons, chat.Button(yesterday.id(p), "⏪", r.Text("button.yesterday")))
		} else if solution, screen.File, err = yesterday.solution(r, p); err != nil {
			return chat.Reply{}, err
		}
		winners := yesterday.standings(r, yesterdayListed)
		chat.AddField(card, r.Text("daily.yesterday"), winners, solution)
		listed += winners
	}
	chat.AddFooter(card, puzzle.PauseLegend(r.Style, listed))
	screen.Rows = []chat.Row{buttons, d.Puzzles.Switches(r, p, func(kind engine.Kind) string { return puzzle.InPlaceID(play.DailyRoute, kind) })}
	return r.Show(screen, true), nil
}

func (s *sitting) id(p *puzzle.Puzzle) string {
	return routeDay.ID(string(p.Kind), strconv.Itoa(int(s.day)))
}

// offer says where the player stands with the day's puzzle, and what they can do.
func (s *sitting) offer(r *chat.Request, p *puzzle.Puzzle) (locales.Key, chat.Row) {
	switch {
	case s.game == 0:
		return "daily.open", chat.Row{chat.Primary(chat.Button(s.id(p), "▶️", r.Text("button.play")))}
	case s.running:
		return "daily.running", chat.Row{chat.Primary(chat.Button(s.id(p), "▶️", r.Text("button.resume")))}
	}
	return "daily.done", chat.Row{
		chat.Primary(chat.Button(play.ShareRoute.ID(chat.IDArg(s.game)), "📣", r.Text("button.share"))),
		chat.Button(s.id(p), "", r.Text("button.my-board")),
	}
}

func (s *sitting) solution(r *chat.Request, p *puzzle.Puzzle) (string, *chat.File, error) {
	text, file, err := p.Solution(r.Style, s.round)
	if file != nil {
		return r.Text("daily.solution.picture"), file, err
	}
	return r.Fill("daily.solution", locales.Vars{"Solution": text}), nil, err
}

// standings lists the first winners, and the player wherever they are. Outside a
// server it is empty.
func (s *sitting) standings(r *chat.Request, listed int) string {
	switch {
	case r.Guild == 0:
		return ""
	case len(s.winners) == 0:
		return r.Text("daily.nobody")
	}
	own := slices.IndexFunc(s.winners, func(e store.Entrant) bool { return e.Player == r.Player })
	var lines []string
	for i, e := range s.winners {
		if i < listed || i == own {
			lines = append(lines, puzzle.StandingLine(r.Style, puzzle.Place(i+1), e.Name, puzzle.ScoreText(r.Style, e.Score)))
		}
	}
	if more := len(s.winners) - len(lines); more > 0 {
		lines = append(lines, r.Fill("list.more", locales.Vars{"N": r.Number(more)}))
	}
	return chat.Lines(lines...)
}
