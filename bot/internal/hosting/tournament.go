package hosting

import (
	"cmp"
	"context"
	"errors"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// Each route carries a tournament, and then:
const (
	routeCard     ui.Route = "arena"    // nothing
	routeCancel   ui.Route = "cancel"   // whether the manager has been asked
	routeSolution ui.Route = "solution" // the number of a puzzle
)

const (
	optionName    = "name"
	optionPuzzles = "puzzles"
	optionStart   = "start"
	optionLength  = "length"

	nameLength   = 60
	usualPuzzles = 3
	usualLength  = "1h"
)

func (h Host) tournamentCommand() ui.Command {
	text := func(name string, length int, suggest ui.Handler) ui.Option {
		return ui.Option{Name: name, About: "about." + locales.Key(name), Type: discordgo.ApplicationCommandOptionString, MaxLength: length, Suggest: suggest}
	}
	return ui.Command{Name: "tournament", Managers: true, Run: ui.Managing(h.organise), Options: []ui.Option{
		text(optionName, nameLength, nil), h.Puzzles.GameOption(), h.Puzzles.LevelOption(), ui.Number(optionPuzzles, "about.puzzles"),
		text(optionStart, ui.ChoiceLength, ui.Managing(h.suggestStarts)), text(optionLength, ui.ChoiceLength, suggestLengths),
	}}
}

// organise with no options brings back the tournament that ends next.
func (h Host) organise(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	setup, err := h.Core.Setup(ctx, r.Call)
	if err == nil && r.ForcedPrivate {
		err = ui.Refuse("refuse.alone.private", nil)
	}
	var coming []store.Tournament
	_, sized := r.Int(optionPuzzles)
	if err == nil && !sized && r.String(optionName)+r.String("game")+r.String("level")+r.String(optionStart)+r.String(optionLength) == "" {
		coming, err = games.Read(ctx, h.Core, r.Call, func(tx *store.Tx) ([]store.Tournament, error) { return tx.ComingTournaments(r.Guild, r.Now) })
	}
	if err != nil {
		return ui.Reply{}, err
	}
	var t *games.Tournament
	if len(coming) > 0 {
		t, err = h.Core.Tournament(ctx, r.Call, coming[0].ID, 0)
	} else {
		t, err = h.plan(ctx, r, setup)
	}
	return h.postCard(r, t, err)
}

func (h Host) repost(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	t, err := h.Core.Tournament(ctx, r.Call, r.Args.ID(0), 0)
	return h.postCard(r, t, err)
}

func (h Host) postCard(r *ui.Request, t *games.Tournament, err error) (ui.Reply, error) {
	if err != nil {
		return ui.Reply{}, err
	}
	reply := ui.Announce(h.card(t))
	reply.After = func(ctx context.Context, m games.Shown, _ ui.Messages) error {
		if m.ID == 0 || m.Private {
			return nil
		}
		return h.Core.ShowTournament(ctx, r.Call, t.ID, m.ID)
	}
	return reply, nil
}

func (h Host) plan(ctx context.Context, r *ui.Request, setup games.Setup) (_ *games.Tournament, err error) {
	w, zone := ui.WordsFor(r), setup.Calendar.Location()
	unnamed := locales.For(cmp.Or(setup.Language, w.Tag)).Text("mode.tournament")
	plan := games.Plan{Name: cmp.Or(render.Plain(r.String(optionName)), unnamed), Puzzles: usualPuzzles}
	if n, given := r.Int(optionPuzzles); given {
		plan.Puzzles = n
	}
	if plan.Board, err = h.Puzzles.ChooseBoard(ctx, h.Core, r); err != nil {
		return nil, err
	}
	var startRead, lengthRead bool
	plan.Start, startRead = readStart(r.String(optionStart), r.Now, zone)
	plan.Length, lengthRead = readLength(cmp.Or(r.String(optionLength), usualLength))
	var t *games.Tournament
	if startRead && lengthRead {
		t, err = h.Core.Organise(ctx, r.Call, plan)
	}
	switch {
	case !startRead || errors.Is(err, games.BadStart):
		err = ui.Refuse("refuse.tournament.start", locales.Vars{
			"Option": w.OptionName(optionStart), "Example": "`" + r.Now.In(zone).Add(day).Format("2006-01-02") + " 18:00`",
			"Now": r.Now.In(zone).Format(dateAndTime + " MST"),
		})
	case !lengthRead || errors.Is(err, games.BadLength):
		err = ui.Refuse("refuse.tournament.length", locales.Vars{"Option": w.OptionName(optionLength)})
	case errors.Is(err, games.BadPuzzles):
		err = ui.Refuse("refuse.tournament.puzzles", locales.Vars{"Option": w.OptionName(optionPuzzles), "Max": w.Number(games.MaxPuzzles)})
	case errors.Is(err, games.TooManyTournaments):
		err = ui.Refuse("refuse.tournament.many", locales.Vars{"Max": w.Number(games.MaxTournaments)})
	}
	return t, err
}

// onCard is the last argument of a card's buttons.
const onCard = "card"

// catchUp makes an answer follow the update of a card that the bot cannot edit by itself.
// Where it can, thousands of presses must not each redraw the card.
func (h Host) catchUp(ctx context.Context, r *ui.Request, answer ui.Reply) (ui.Reply, error) {
	if r.Args.Text(len(r.Args)-1) != onCard || r.Origin != ui.PublicMessage {
		return answer, nil
	}
	if live, err := games.Read(ctx, h.Core, r.Call, func(tx *store.Tx) (store.Tournament, error) { return tx.Tournament(r.Args.ID(0)) }); err != nil || live.Message == r.Pressed.ID {
		return answer, nil //nolint:nilerr // the player's clock may be running, and the card can wait
	}
	t, err := h.Core.Tournament(ctx, r.Call, r.Args.ID(0), 0)
	if err != nil {
		return answer, nil //nolint:nilerr // as above
	}
	return ui.Follow(r.Origin.Show(h.card(t), false), func() ui.Reply { return answer }), nil
}

// compete shows the player's next puzzle in the place of their last, or else the table, which says why there is none.
func (h Host) compete(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	l, err := h.Compete(ctx, r, r.Args.ID(0))
	switch {
	case errors.Is(err, games.NotRunning), errors.Is(err, games.AllPlayed):
		return h.showTable(ctx, r, store.OwnPage)
	case err != nil:
		return ui.Reply{}, err
	}
	return h.catchUp(ctx, r, l.Track(r.Origin.Show(l.Screen(), true)))
}

// solution brings a puzzle back instead, if the player has yet to finish it.
func (h Host) solution(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	solved, err := h.Core.Solution(ctx, r.Call, r.Args.ID(0), r.Args.Int(1))
	switch {
	case errors.Is(err, games.StillCounts):
		return h.compete(ctx, r)
	case err != nil:
		return ui.Reply{}, err
	}
	w := ui.WordsFor(r)
	which := ui.Dots(title(solved.Name), play.LegNumber(w.Style, solved.Number, solved.Puzzles))
	return ui.Post(h.Puzzles.Find(solved.Kind).SolutionScreen(w, &solved.View, "", which), true), nil
}

// table's own buttons also carry a slot and a page.
func (h Host) table(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return h.showTable(ctx, r, max(r.Args.Int(2), store.OwnPage))
}

func (h Host) showTable(ctx context.Context, r *ui.Request, page int) (ui.Reply, error) {
	t, err := h.Core.Tournament(ctx, r.Call, r.Args.ID(0), page)
	if err != nil {
		return ui.Reply{}, err
	}
	at := ui.NoMessage
	if len(r.Args) > 2 {
		at = r.Origin
	}
	return h.catchUp(ctx, r, at.Show(h.ownTable(r, t), true))
}

func (h Host) cancel(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	if r.Args.Bool(1) {
		t, err := h.Core.Cancel(ctx, r.Call, r.Args.ID(0))
		if err != nil {
			return ui.Reply{}, err
		}
		return r.Origin.Show(h.ownTable(r, t), true), nil
	}
	t, err := h.Core.Tournament(ctx, r.Call, r.Args.ID(0), 0)
	switch {
	case err != nil:
		return ui.Reply{}, err
	case t.Stage >= games.Ended:
		return r.Origin.Show(h.ownTable(r, t), true), nil
	}
	s, id := ui.WordsFor(r).Style, ui.IDArg(t.ID)
	return r.Origin.Show(ui.Screen{
		Embed: ui.Card(ui.Notice, s.Text("tournament.cancel"), title(t.Name), s.Text("tournament.cancel.text")),
		Rows: ui.Rows(
			ui.Primary(ui.Button(play.TableRoute.ID(id, "", "0"), "▶️", s.Text("match.end.keep"))),
			ui.Final(ui.Button(routeCancel.ID(id, ui.BoolArg(true)), "", s.Text("button.cancel"))),
		),
	}, true), nil
}
