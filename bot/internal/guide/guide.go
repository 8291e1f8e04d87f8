// Package guide is the first minute: the home screen, the commands and the rules.
package guide

import (
	"context"
	"slices"
	"strconv"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/locales"
)

const (
	routeHome     ui.Route = "home"
	routeCommands ui.Route = "commands"
)

type guide struct {
	play.Handlers
	commands []ui.Command
}

// Feature declares /rules, and a /help that lists it with the other commands.
func Feature(h play.Handlers, others []ui.Command) ui.Feature {
	g := &guide{Handlers: h}
	rules := ui.Command{Name: "rules", Options: []ui.Option{h.Puzzles.GameOption()}, Run: g.rulesCommand}
	g.commands = append(slices.Clone(others), rules)
	return ui.Feature{
		Commands: []ui.Command{rules, {Name: "help", Run: g.home}},
		Routes:   map[ui.Route]ui.Handler{play.RulesRoute: g.rulesPressed, routeHome: g.home, routeCommands: g.listCommands},
	}
}

func (g *guide) home(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	usual, err := g.Puzzles.Choose(ctx, g.Core, r, r.Player)
	if err != nil {
		return ui.Reply{}, err
	}
	w := ui.WordsFor(r)
	card, starts := ui.Card(ui.Neutral, "Pegmine", w.Text("help.text")), ui.Row{}
	for _, p := range g.Puzzles {
		ui.AddField(card, p.Emoji+" "+p.Name(w.Style), w.Text(ui.AboutKey(string(p.Kind))))
		starts = append(starts, ui.Primary(ui.Button(play.StartRoute.ID(string(p.Kind)), p.Emoji, p.Name(w.Style))))
	}
	ui.AddField(card, "📅 "+w.Text("mode.daily"), w.Text(ui.AboutKey("daily")))
	return r.Origin.Show(ui.Screen{Embed: card, Rows: []ui.Row{
		starts,
		{ui.Primary(ui.Button(play.DailyRoute.ID(string(usual.Kind)), "📅", w.Text("mode.daily")))},
		{puzzle.Button(w.Style, play.RulesRoute.ID(string(usual.Kind)), "button.rules"), ui.Button(routeCommands.ID(), "📜", w.Text("button.commands"))},
	}}, true), nil
}

func (g *guide) listCommands(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	err := g.Core.LoadProfile(ctx, r.Call)
	w := ui.WordsFor(r)
	var lines []string
	line := func(path string) { lines = append(lines, w.Slash(path), "-# "+w.Text(ui.AboutKey(path))) }
	for _, c := range g.commands {
		if c.Managers && !r.Manager {
			continue
		}
		for _, sub := range c.Subcommands {
			line(c.Name + " " + sub.Name)
		}
		if c.Subcommands == nil {
			line(c.Name)
		}
	}
	return r.Origin.Show(ui.Screen{
		Embed: ui.Card(ui.Neutral, "📜 "+w.Text("button.commands"), lines...),
		Rows:  ui.Rows(puzzle.Button(w.Style, routeHome.ID(), "button.back")),
	}, true), err
}

func (g *guide) rulesCommand(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	p, err := g.Puzzles.Choose(ctx, g.Core, r, r.Player)
	if err != nil {
		return ui.Reply{}, err
	}
	return g.rules(r, r.Origin, p, 0)
}

// rulesPressed carries, after what puzzle.InPlaceID does, a slot and a page.
func (g *guide) rulesPressed(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	p, at, err := g.Puzzles.Pressed(r)
	if err == nil {
		err = g.Core.LoadProfile(ctx, r.Call)
	}
	if err != nil {
		return ui.Reply{}, err
	}
	return g.rules(r, at, p, r.Args.Int(3))
}

func (g *guide) rules(r *ui.Request, at ui.Origin, p *puzzle.Puzzle, number int) (_ ui.Reply, err error) {
	screen := ui.WordsFor(r).WithTiles(func(w ui.Words) ui.Screen {
		var pages []puzzle.RulesPage
		pages, err = p.Rules(w)
		return g.rulesPage(w, p, append(pages, menuPage(w), puzzle.RulesPage{Title: "rules.points", Lines: []string{w.Text("rules.points.text")}}), number)
	})
	return at.Show(screen, true), err
}

func menuPage(w ui.Words) puzzle.RulesPage {
	return puzzle.RulesPage{Title: "rules.menu", Lines: []string{
		puzzle.Explain(w.Style, "button.menu", nil),
		puzzle.Explain(w.Style, "button.hint", locales.Vars{"More": w.Text("button.more")}),
		puzzle.Explain(w.Style, "button.give-up", nil) + "\n",
		w.Text("rules.clock"),
	}}
}

func (g *guide) rulesPage(w ui.Words, p *puzzle.Puzzle, pages []puzzle.RulesPage, number int) ui.Screen {
	number = min(max(number, 0), len(pages)-1)
	card := ui.Card(ui.Neutral, p.Emoji+" "+w.Text(pages[number].Title), pages[number].Lines...)
	ui.AddFooter(card, ui.Dots(w.Fill("rules.title", locales.Vars{"Game": p.Name(w.Style)}), w.Number(number+1)+"/"+w.Number(len(pages))))
	turn := ui.Pager(w.Style, number, len(pages), func(slot string, page int) string {
		return puzzle.InPlaceID(play.RulesRoute, p.Kind, slot, strconv.Itoa(page))
	})
	if number == len(pages)-1 {
		turn[len(turn)-1] = ui.Careful(ui.Primary(ui.Button(play.StartRoute.ID(string(p.Kind)), p.Emoji, w.Text("button.play"))))
	}
	return ui.Screen{Embed: card, Rows: []ui.Row{
		turn, g.Puzzles.Switches(w.Style, p, func(kind engine.Kind) string { return puzzle.InPlaceID(play.RulesRoute, kind) }),
	}}
}
