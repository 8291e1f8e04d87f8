// Package guide explains the commands and the puzzles.
package guide

import (
	"context"
	"slices"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/locales"
)

type guide struct {
	puzzles  puzzle.List
	commands []chat.Command
}

// Feature declares /rules, and a /help that lists it with the other commands.
func Feature(puzzles puzzle.List, others []chat.Command) chat.Feature {
	g := &guide{puzzles: puzzles}
	rules := chat.Command{Name: "rules", Options: []chat.Option{puzzles.GameOption()}, Run: g.rulesCommand}
	g.commands = append(slices.Clone(others), rules)
	return chat.Feature{
		Commands: []chat.Command{rules, {Name: "help", Run: g.help}},
		Routes:   map[chat.Route]chat.Handler{play.RulesRoute: g.rulesPressed},
	}
}

func (g *guide) help(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	if err := r.LoadProfile(ctx); err != nil {
		return chat.Reply{}, err
	}
	lines := []string{r.Text("help.text") + "\n"}
	line := func(path string) { lines = append(lines, r.Slash(path), "-# "+r.Text(chat.AboutKey(path))) }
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
	var buttons chat.Row
	for _, p := range g.puzzles {
		buttons = append(buttons, chat.Button(play.RulesRoute.ID(string(p.Kind)), "📖", p.Name(r.Style)))
	}
	return chat.Post(chat.Screen{Embed: chat.Card(chat.Neutral, "Pegmine", lines...), Rows: chat.Rows(buttons...)}, true), nil
}

func (g *guide) rulesCommand(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	p, err := g.puzzles.Choose(ctx, r, r.Player)
	if err != nil {
		return chat.Reply{}, err
	}
	return g.rules(r, p)
}

func (g *guide) rulesPressed(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	p, err := g.puzzles.Pressed(r)
	if err == nil {
		err = r.LoadProfile(ctx)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return g.rules(r, p)
}

func (g *guide) rules(r *chat.Request, p *puzzle.Puzzle) (chat.Reply, error) {
	screen, err := p.Rules(r)
	if err != nil {
		return chat.Reply{}, err
	}
	screen.Embed.Title = p.Emoji + " " + r.Fill("rules.title", locales.Vars{"Game": p.Name(r.Style)})
	screen.Rows = []chat.Row{g.puzzles.Switches(r, p, func(kind engine.Kind) string { return puzzle.InPlaceID(play.RulesRoute, kind) })}
	return r.Show(screen, true), nil
}
