package play

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/locales"
)

func (h Handlers) menu(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	g, err := h.Core.Pause(ctx, r.Call, r.Args.ID(0))
	return h.answer(r, g, err, (*Layout).showMenu)
}

func (h Handlers) pause(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	g, err := h.Core.Pause(ctx, r.Call, r.Args.ID(0))
	return h.answer(r, g, err, func(l *Layout) ui.Reply { return l.show(l.paused()) })
}

func (h Handlers) resume(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	g, err := h.Core.Resume(ctx, r.Call, r.Args.ID(0))
	return h.answer(r, g, err, (*Layout).Show)
}

func (h Handlers) askToQuit(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	g, err := h.Core.ConsiderResigning(ctx, r.Call, r.Args.ID(0))
	return h.answer(r, g, err, (*Layout).askToQuit)
}

// resign's button carries whether it said that the game would not count.
func (h Handlers) resign(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	g, err := h.Core.Resign(ctx, r.Call, r.Args.ID(0), r.Args.Bool(1))
	return h.answer(r, g, err, (*Layout).Show)
}

// aside is a screen of a running game that hides its board.
func (l *Layout) aside(tone ui.Tone, title locales.Key, text string, rows ...ui.Row) ui.Screen {
	return ui.Screen{Content: ui.Lines(l.heading(), l.clock()), Embed: ui.Card(tone, l.s.Text(title), text), Rows: rows}
}

func (l *Layout) resumeButton() discordgo.Button {
	return ui.Primary(l.button(routeResume, "▶️", "button.resume"))
}

func (l *Layout) paused() ui.Screen {
	return l.aside(ui.Neutral, "pause.title", l.s.Text("pause.text"), ui.Row{l.resumeButton(), puzzle.Button(l.s, l.id(routeMenu), "button.menu")})
}

func (l *Layout) showMenu() ui.Reply {
	s := l.s
	text := l.puzzle.Shape(s, l.Board)
	if l.Clock.Started {
		text = ui.Lines(text, s.Text("menu.stopped"))
	}
	rows := []ui.Row{{l.resumeButton(), ui.Unless(!l.Clock.Started, l.button(routePause, "⏸️", "button.pause"))}}
	if l.Rules.Hints {
		rows = append(rows, ui.Row{ui.Unless(!l.MayHint(), ui.Button(l.id(routeHint, string(l.nextHint())), "💡", s.Text("button.hint")))})
	}
	rows = append(rows, ui.Row{ui.Button(RulesRoute.ID(string(l.Kind)), "📖", s.Text("button.rules")), puzzle.Button(s, l.id(routeQuit), "button.give-up")})
	if l.Round == 0 {
		var levels []discordgo.SelectMenuOption
		for _, board := range l.puzzle.Boards() {
			level := ui.Pick(ui.BoardArg(board), l.puzzle.BoardName(s, board), false)
			level.Description = ui.Cut(l.puzzle.Shape(s, board), ui.ChoiceLength)
			levels = append(levels, level)
		}
		rows = append(rows, ui.Select(startID(routeNew, l.Player, l.Private, 0), s.Text("menu.new"), levels))
	}
	return l.show(l.aside(ui.Neutral, "button.menu", text, rows...))
}

// askToQuit asks on the game's own message, which on a shared board stays the
// board: nobody else's press should land on the question.
func (l *Layout) askToQuit() ui.Reply {
	yes := ui.Danger(puzzle.Button(l.s, l.id(routeResign, ui.BoolArg(!l.Begun())), "button.give-up"))
	text := locales.Key("quit.loss")
	switch {
	case l.Rules.Shared:
		l.note = "⚠️ " + l.s.Text("coop.quit")
		return l.show(l.running(nil, &yes))
	case l.Round != 0:
		text = "quit.round"
	case !l.Begun():
		text = "quit.free"
	}
	return l.show(l.aside(ui.Notice, "quit.title", l.s.Text(text), ui.Row{ui.Primary(l.button(routeResume, "▶️", "button.keep")), yes}))
}
