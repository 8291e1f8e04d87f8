// Package guide explains the commands and the puzzles.
package guide

import (
	"context"
	"slices"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/locales"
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
		Commands: []ui.Command{rules, {Name: "help", Run: g.help}},
		Routes:   map[ui.Route]ui.Handler{play.RulesRoute: g.rulesPressed},
	}
}

func (g *guide) help(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	if err := g.Core.LoadProfile(ctx, r.Call); err != nil {
		return ui.Reply{}, err
	}
	w := ui.WordsFor(r)
	lines := []string{w.Text("help.text") + "\n"}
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
	var buttons ui.Row
	for _, p := range g.Puzzles {
		buttons = append(buttons, ui.Button(play.RulesRoute.ID(string(p.Kind)), "📖", p.Name(w.Style)))
	}
	return ui.Post(ui.Screen{Embed: ui.Card(ui.Neutral, "Pegmine", lines...), Rows: ui.Rows(buttons...)}, true), nil
}

func (g *guide) rulesCommand(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	p, err := g.Puzzles.Choose(ctx, g.Core, r, r.Player)
	if err != nil {
		return ui.Reply{}, err
	}
	return g.rules(r, r.Origin, p)
}

func (g *guide) rulesPressed(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	p, at, err := g.Puzzles.Pressed(r)
	if err == nil {
		err = g.Core.LoadProfile(ctx, r.Call)
	}
	if err != nil {
		return ui.Reply{}, err
	}
	return g.rules(r, at, p)
}

func (g *guide) rules(r *ui.Request, at ui.Origin, p *puzzle.Puzzle) (ui.Reply, error) {
	w := ui.WordsFor(r)
	screen, err := p.Rules(w)
	if err != nil {
		return ui.Reply{}, err
	}
	screen.Embed.Title = p.Emoji + " " + w.Fill("rules.title", locales.Vars{"Game": p.Name(w.Style)})
	screen.Rows = []ui.Row{g.Puzzles.Switches(w.Style, p, func(kind engine.Kind) string { return puzzle.InPlaceID(play.RulesRoute, kind) })}
	return at.Show(screen, true), nil
}
