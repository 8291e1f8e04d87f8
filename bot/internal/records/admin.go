package records

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/store"
)

const (
	// routeUndo carries a player, one of their games or 0, and any page of their results to go back to.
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

// Admin declares /admin, which starts with another package's subcommand.
func Admin(h play.Handlers, setup ui.Command) ui.Feature {
	a := admin{h}
	text := func(name string, about locales.Key, required bool, list func(*store.Tx, *ui.Request) (candidates, error)) ui.Option {
		return ui.Option{
			Name: name, About: about, Type: discordgo.ApplicationCommandOptionString,
			Required: required, Suggest: ui.Managing(a.suggesting(list)), MaxLength: ui.ChoiceLength,
		}
	}
	return ui.Feature{
		Commands: []ui.Command{{Name: "admin", Managers: true, Subcommands: []ui.Command{
			setup,
			{Name: "results", Options: []ui.Option{text(optionPlayer, "about.strike-player", true, players)}, Run: ui.Managing(a.listResults)},
			{
				Name:    "strike",
				Options: []ui.Option{text(optionPlayer, "about.strike-player", true, players), text(optionResult, "about.result", false, a.chosenResults)},
				Run:     ui.Managing(a.strike),
			},
			{
				Name: "undo", Options: []ui.Option{text(optionStrike, "about.entry", true, a.strikes)},
				Run: ui.Managing(a.undo),
			},
			{Name: "season", Run: ui.Managing(a.askForSeason)},
		}}},
		Routes: map[ui.Route]ui.Handler{
			routeUndo: a.undoPressed, routeSeason: a.startSeason, routeStrike: a.strikePressed,
			routeResults: ui.Managing(a.resultsPressed), routeResult: ui.Managing(a.resultPressed),
		},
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
		if err != nil || len(strikes) == 0 {
			return target{}, cmp.Or(err, ui.Refuse("refuse.no-strikes", nil))
		}
		// An id also reaches a player who has deleted their data.
		if id := ui.Snowflake(strings.Trim(r.String(optionStrike), " <@!>")); id != 0 {
			return target{player: id}, nil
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
	if strike.Result.Game != 0 {
		what = ui.Lines(what, a.resultLabel(w.Style, strike.Result))
	}
	var buttons ui.Row
	page := r.Args.Int(2)
	card := ui.Card(ui.Good, w.Text("admin.restored"), what)
	if struck {
		card = ui.Card(ui.Notice, w.Text("admin.struck"), what, "-# "+w.Fill("admin.struck.text", locales.Vars{"Command": w.Slash("admin undo")}))
		args := []string{ui.IDArg(t.player), ui.IDArg(t.game)}
		if page >= 0 {
			args = append(args, strconv.Itoa(page))
		}
		buttons = ui.Row{ui.Button(routeUndo.ID(args...), "↩️", w.Text("button.undo"))}
	} else if !strike.OnShow {
		card = ui.Card(ui.Notice, w.Text("admin.undone"), what, w.Text("admin.undone.text"))
	}
	if page >= 0 {
		buttons = append(buttons, puzzle.Button(w.Style, resultsID(t.player, "", page), "button.back"))
	}
	return r.Origin.Show(ui.Screen{Embed: card, Rows: ui.Rows(buttons...)}, true), nil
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

// startSeason follows its answer with the old season's podium, for everybody.
func (a admin) startSeason(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	end, err := a.Core.StartSeason(ctx, r.Call, r.Args.Int(0))
	w := ui.WordsFor(r)
	begun := func() string { return w.Fill("season.begun", locales.Vars{"Season": w.Number(end.Running)}) }
	reply := r.Origin.Show(ui.Screen{Embed: ui.Card(ui.Good, "", begun())}, true)
	if !end.Ended {
		return reply, err
	}
	w = ui.WordsIn(cmp.Or(end.Language, w.Tag))
	lines := puzzle.TotalLines(w.Style, end.Podium.Totals)
	card := ui.Card(ui.Notice, "🏁 "+w.Fill("season.over", locales.Vars{"Season": w.Number(end.Running - 1)}),
		cmp.Or(ui.Lines(lines[:min(len(lines), games.PodiumSize)]...), w.Text("board.no-points"))+"\n", begun())
	// The buttons are nobody's, so each press gets a private copy.
	hall := ui.Button(routeHall.ID("0", "", "0"), "🏛️", w.Text("by.fame"))
	return ui.Follow(reply, func() ui.Reply { return ui.Announce(ui.Screen{Embed: card, Rows: ui.Rows(hall)}) }), err
}
