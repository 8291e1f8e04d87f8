package records

import (
	"cmp"
	"context"
	"math"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// Each route carries a player, and then:
const (
	routeResults ui.Route = "results" // a slot and a page
	routeResult  ui.Route = "result"  // the page to go back to, and a game
	routeStrike  ui.Route = "strike"  // a game, and the page to go back to
)

// inspectedOnPage is few, since each win is gone through move by move.
const inspectedOnPage = 5

func (a admin) listResults(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	t, err := games.Read(ctx, a.Core, r.Call, func(tx *store.Tx) (target, error) { return choosePlayer(tx, r) })
	return a.showResults(r, t.player, 0), err
}

func (a admin) resultsPressed(_ context.Context, r *ui.Request) (ui.Reply, error) {
	return a.showResults(r, r.Args.ID(0), max(0, r.Args.Int(2))), nil
}

func resultsID(player store.ID, slot string, page int) string {
	return routeResults.ID(ui.IDArg(player), slot, strconv.Itoa(page))
}

func (a admin) showResults(r *ui.Request, player store.ID, page int) ui.Reply {
	return r.Origin.Later(true, func(ctx context.Context) (ui.Reply, error) {
		found, err := a.Core.Inspect(ctx, r.Call, store.Search{Player: player, Skip: page * inspectedOnPage, Limit: inspectedOnPage + 1})
		if err != nil {
			return ui.Reply{}, err
		}
		s := ui.WordsFor(r).Style
		card := ui.Card(ui.Neutral, "🔎 "+s.Text("admin.results"), "👤 "+puzzle.PlayerName(s, found.Name))
		var picks []discordgo.SelectMenuOption
		for _, result := range found.Results[:min(len(found.Results), inspectedOnPage)] {
			a.addResult(s, card, result)
			picks = append(picks, pickResult(s, a.Puzzles, result.Played))
		}
		screen := ui.Screen{Embed: card}
		if picks == nil {
			card.Description += "\n" + s.Text("admin.results.none")
		} else {
			screen.Rows = []ui.Row{ui.Select(routeResult.ID(ui.IDArg(player), strconv.Itoa(page)), s.Text("history.pick"), picks)}
		}
		screen.Rows = append(screen.Rows, ui.OpenPager(s, page, len(found.Results) > inspectedOnPage, func(slot string, page int) string {
			return resultsID(player, slot, page)
		}))
		return r.Origin.Show(screen, true), nil
	})
}

func (a admin) addResult(s render.Style, card *discordgo.MessageEmbed, result games.Inspected) {
	var luck, struck string
	if result.Luck > 0 {
		// Past a million, the number says no more.
		luck = "🍀 " + s.Fill("admin.luck", locales.Vars{"N": s.Number(int(math.Round(min(1/result.Luck, 1e6))))})
		ui.AddFooter(card, s.Text("admin.luck.text"))
	}
	if result.Struck {
		struck = "🚫 " + s.Text("admin.struck")
	}
	result.Score = result.Compared()
	ui.AddField(card, resultTitle(s, a.Puzzles, result.Played), resultLine(s, result.Played, ui.Date(result.FinishedAt.Time())), luck, struck)
}

// resultPressed shows one result, with what a manager can do about it.
func (a admin) resultPressed(_ context.Context, r *ui.Request) (ui.Reply, error) {
	player, page, game := r.Args.ID(0), max(0, r.Args.Int(1)), r.Args.ID(2)
	return r.Origin.Later(true, func(ctx context.Context) (ui.Reply, error) {
		found, err := a.Core.Inspect(ctx, r.Call, store.Search{Player: player, Game: game, Limit: 1})
		if err != nil || len(found.Results) == 0 {
			return ui.Reply{}, cmp.Or[error](err, games.Erased)
		}
		s, result := ui.WordsFor(r).Style, found.Results[0]
		card := ui.Card(ui.Neutral, "🔎 "+s.Text("admin.results"), "👤 "+puzzle.PlayerName(s, found.Name))
		a.addResult(s, card, result)
		buttons := ui.Row{ui.Unless(result.Moves == 0, ui.Primary(ui.Button(puzzle.ReviewID(game), "🔍", s.Text("button.review"))))}
		args := []string{ui.IDArg(player), ui.IDArg(game), strconv.Itoa(page)}
		if result.Struck {
			buttons = append(buttons, ui.Button(routeUndo.ID(args...), "↩️", s.Text("button.undo")))
		} else if strikable(result.Result) {
			buttons = append(buttons, ui.Final(ui.Button(routeStrike.ID(args...), "", s.Text("button.strike"))))
		}
		back := puzzle.Button(s, resultsID(player, "", page), "button.back")
		return r.Origin.Show(ui.Screen{Embed: card, Rows: []ui.Row{buttons, {back}}}, true), nil
	}), nil
}

// strikable reports whether a result does its player any good in a server.
func strikable(r store.Result) bool {
	return r.Points > 0 || r.Won && (r.Class == store.Ranked || r.Class == store.Shared)
}

func (a admin) strikePressed(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	if r.Args.ID(0) == 0 || r.Args.ID(1) == 0 {
		return ui.Reply{}, ui.ErrUnknown
	}
	return a.change(ctx, r, true, target{r.Args.ID(0), r.Args.ID(1)})
}
