package records

import (
	"context"
	"errors"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/locales"
	"pegmine/store"
)

const (
	// routeUndo carries a player, and one of their games or 0.
	routeUndo chat.Route = "undo"
	// routeSeason carries the number of the season to start.
	routeSeason chat.Route = "season"
)

// The options, which are text so that they can name somebody who has left the server.
const (
	optionPlayer = "player"
	optionResult = "result"
	optionStrike = "entry"
)

type admin struct{ puzzles puzzle.List }

// Admin declares /admin.
func Admin(puzzles puzzle.List) chat.Feature {
	a := admin{puzzles}
	text := func(name string, about locales.Key, required bool) chat.Option {
		return chat.Option{
			Name: name, About: about, Type: discordgo.ApplicationCommandOptionString,
			Required: required, Complete: true, MaxLength: chat.ChoiceLength,
		}
	}
	return chat.Feature{
		Commands: []chat.Command{{Name: "admin", Managers: true, Subcommands: []chat.Command{
			{
				Name:    "strike",
				Options: []chat.Option{text(optionPlayer, "about.strike-player", true), text(optionResult, "about.result", false)},
				Run:     managing(a.strike), Complete: managing(suggesting(a.strikeChoices)),
			},
			{
				Name: "undo", Options: []chat.Option{text(optionStrike, "about.entry", true)},
				Run: managing(a.undo), Complete: managing(suggesting(a.strikes)),
			},
			{Name: "season", Run: managing(askForSeason)},
		}}},
		Routes: map[chat.Route]chat.Handler{routeUndo: managing(a.undoPressed), routeSeason: managing(startSeason)},
	}
}

// managing checks the permission afresh: Discord's own check can be overridden
// by a server, and a button outlives a role.
func managing(next chat.Handler) chat.Handler {
	return func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
		if !r.Manager {
			return chat.Reply{}, chat.Refuse("refuse.manager", nil)
		}
		return next(ctx, r)
	}
}

func (a admin) strike(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return a.change(ctx, r, true, func(tx *store.Tx) (target, error) {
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

func (a admin) undo(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return a.change(ctx, r, false, func(tx *store.Tx) (target, error) {
		strikes, err := a.strikes(tx, r)
		if err != nil {
			return target{}, err
		}
		return strikes.choose(r, optionStrike)
	})
}

func (a admin) undoPressed(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return a.change(ctx, r, false, func(*store.Tx) (target, error) { return target{r.Args.ID(0), r.Args.ID(1)}, nil })
}

// change strikes a target or puts it back.
func (a admin) change(ctx context.Context, r *chat.Request, struck bool, choose func(*store.Tx) (target, error)) (chat.Reply, error) {
	var t target
	var what string
	err := r.Update(ctx, func(tx *store.Tx) (err error) {
		if t, err = choose(tx); err != nil {
			return err
		}
		if t.game == 0 {
			err = tx.StrikePlayer(r.Guild, t.player, struck)
		} else {
			err = tx.StrikeResult(r.Guild, t.player, t.game, struck)
		}
		if err == nil {
			what, err = a.describe(tx, r, t)
		}
		return err
	})
	switch {
	case errors.Is(err, store.ErrNotFound):
		return chat.Reply{}, chat.Refuse("refuse.erased", nil)
	case err != nil:
		return chat.Reply{}, err
	case !struck:
		return r.Show(chat.Screen{Embed: chat.Card(chat.Good, r.Text("admin.restored"), what)}, true), nil
	}
	return r.Show(chat.Screen{
		Embed: chat.Card(chat.Notice, r.Text("admin.struck"), what, "-# "+r.Fill("admin.struck.text", locales.Vars{"Command": r.Slash("admin undo")})),
		Rows:  chat.Rows(chat.Button(routeUndo.ID(chat.IDArg(t.player), chat.IDArg(t.game)), "↩️", r.Text("button.undo"))),
	}, true), nil
}

func (a admin) describe(tx *store.Tx, r *chat.Request, t target) (string, error) {
	profile, err := tx.Profile(t.player, r.Guild)
	name := "👤 " + puzzle.PlayerName(r.Style, profile.Name)
	if err != nil || t.game == 0 {
		return name, err
	}
	result, err := tx.Result(t.player, t.game)
	return chat.Lines(name, a.resultLabel(r, result)), err
}

func askForSeason(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	var season store.Season
	err := r.View(ctx, func(tx *store.Tx) (err error) {
		season, err = tx.Season(r.Guild)
		return err
	})
	vars := locales.Vars{"Season": r.Number(season.Number + 1)}
	return chat.Post(chat.Screen{
		Embed: chat.Card(chat.Notice, r.Fill("season.title", vars), r.Text("season.text")),
		Rows:  chat.Rows(chat.Danger(chat.Button(routeSeason.ID(strconv.Itoa(season.Number+1)), "", r.Fill("button.season", vars)))),
	}, true), err
}

// startSeason starts only the season that its button names, so a second press changes nothing.
func startSeason(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	var season store.Season
	err := r.Update(ctx, func(tx *store.Tx) (err error) {
		if season, err = tx.Season(r.Guild); err != nil || r.Args.Int(0) != season.Number+1 {
			return err
		}
		season.Number++
		return tx.StartSeason(r.Guild, season.Number, r.Now)
	})
	return r.Show(chat.Screen{Embed: chat.Card(chat.Good, "", r.Fill("season.begun", locales.Vars{"Season": r.Number(season.Number)}))}, true), err
}
