package records

import (
	"context"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/store"
)

const (
	// routeUndo carries a player, and one of their games or 0.
	routeUndo ui.Route = "undo"
	// routeSeason carries the number of the season to start.
	routeSeason ui.Route = "season"
)

// The options, which are text so that they can name somebody who has left the server.
const (
	optionPlayer = "player"
	optionResult = "result"
	optionStrike = "entry"
)

type admin struct{ play.Handlers }

// Admin declares /admin.
func Admin(h play.Handlers) ui.Feature {
	a := admin{h}
	text := func(name string, about locales.Key, required bool, list func(*store.Tx, *ui.Request) (candidates, error)) ui.Option {
		return ui.Option{
			Name: name, About: about, Type: discordgo.ApplicationCommandOptionString,
			Required: required, Suggest: managing(a.suggesting(list)), MaxLength: ui.ChoiceLength,
		}
	}
	return ui.Feature{
		Commands: []ui.Command{{Name: "admin", Managers: true, Subcommands: []ui.Command{
			{
				Name:    "strike",
				Options: []ui.Option{text(optionPlayer, "about.strike-player", true, players), text(optionResult, "about.result", false, a.chosenResults)},
				Run:     managing(a.strike),
			},
			{
				Name: "undo", Options: []ui.Option{text(optionStrike, "about.entry", true, a.strikes)},
				Run: managing(a.undo),
			},
			{Name: "season", Run: managing(a.askForSeason)},
		}}},
		Routes: map[ui.Route]ui.Handler{routeUndo: a.undoPressed, routeSeason: a.startSeason},
	}
}

// managing keeps a server's lists from those who could not act on them. Discord's
// own check is not enough, since a server can override it.
func managing(next ui.Handler) ui.Handler {
	return func(ctx context.Context, r *ui.Request) (ui.Reply, error) {
		if !r.Manager {
			return ui.Reply{}, games.NotManager
		}
		return next(ctx, r)
	}
}

func (a admin) strike(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return a.changeChosen(ctx, r, true, func(tx *store.Tx) (target, error) {
		player, err := choosePlayer(tx, r)
		if err != nil || r.String(optionResult) == "" {
			return player, err
		}
		results, err := a.results(tx, r, player.player)
		if err != nil {
			return target{}, err
		}
		return results.choose(r, optionResult)
	})
}

func (a admin) undo(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return a.changeChosen(ctx, r, false, func(tx *store.Tx) (target, error) {
		strikes, err := a.strikes(tx, r)
		if err != nil {
			return target{}, err
		}
		return strikes.choose(r, optionStrike)
	})
}

func (a admin) undoPressed(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return a.change(ctx, r, false, target{r.Args.ID(0), r.Args.ID(1)})
}

func (a admin) changeChosen(ctx context.Context, r *ui.Request, struck bool, choose func(*store.Tx) (target, error)) (ui.Reply, error) {
	t, err := games.Read(ctx, a.Core, r.Call, choose)
	if err != nil {
		return ui.Reply{}, err
	}
	return a.change(ctx, r, struck, t)
}

// change strikes a target or puts it back.
func (a admin) change(ctx context.Context, r *ui.Request, struck bool, t target) (ui.Reply, error) {
	strike, err := a.Core.Strike(ctx, r.Call, t.player, t.game, struck)
	if err != nil {
		return ui.Reply{}, err
	}
	w := ui.WordsFor(r)
	what := "👤 " + puzzle.PlayerName(w.Style, strike.Name)
	if t.game != 0 {
		what = ui.Lines(what, a.resultLabel(w.Style, strike.Result))
	}
	if !struck {
		return r.Origin.Show(ui.Screen{Embed: ui.Card(ui.Good, w.Text("admin.restored"), what)}, true), nil
	}
	return r.Origin.Show(ui.Screen{
		Embed: ui.Card(ui.Notice, w.Text("admin.struck"), what, "-# "+w.Fill("admin.struck.text", locales.Vars{"Command": w.Slash("admin undo")})),
		Rows:  ui.Rows(ui.Button(routeUndo.ID(ui.IDArg(t.player), ui.IDArg(t.game)), "↩️", w.Text("button.undo"))),
	}, true), nil
}

func (a admin) askForSeason(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	season, err := games.Read(ctx, a.Core, r.Call, func(tx *store.Tx) (store.Season, error) { return tx.Season(r.Guild) })
	w := ui.WordsFor(r)
	vars := locales.Vars{"Season": w.Number(season.Number + 1)}
	return ui.Post(ui.Screen{
		Embed: ui.Card(ui.Notice, w.Fill("season.title", vars), w.Text("season.text")),
		Rows:  ui.Rows(ui.Final(ui.Button(routeSeason.ID(strconv.Itoa(season.Number+1)), "", w.Fill("button.season", vars)))),
	}, true), err
}

func (a admin) startSeason(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	number, err := a.Core.StartSeason(ctx, r.Call, r.Args.Int(0))
	w := ui.WordsFor(r)
	return r.Origin.Show(ui.Screen{Embed: ui.Card(ui.Good, "", w.Fill("season.begun", locales.Vars{"Season": w.Number(number)}))}, true), err
}
