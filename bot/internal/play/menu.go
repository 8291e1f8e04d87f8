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
	return h.answer(r, g, err, func(l *Layout) ui.Reply { return l.show(l.menu()) })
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
	return ui.Screen{Content: ui.Lines(l.heading(), l.clock(), l.news(), l.note), Embed: ui.Card(tone, l.s.Text(title), text), Rows: rows}
}

// menu is also the pause: it is what a game shows while its clock is stopped.
func (l *Layout) menu() ui.Screen {
	s, title, text := l.s, locales.Key("button.menu"), ""
	if l.Clock.Started {
		title, text = "pause.title", s.Text("pause.text")
	}
	rows := []ui.Row{
		{ui.Primary(l.button(routeResume, "▶️", "button.resume")), ui.Careful(ui.Unless(!l.MayHint(), puzzle.Button(s, l.id(routeHint, string(hintWhere)), "button.hint")))},
		{puzzle.Button(s, RulesRoute.ID(string(l.Kind)), "button.rules"), puzzle.Button(s, l.id(routeQuit), "button.give-up")},
	}
	if l.Rules.TakeBack {
		rows = append(rows, ui.Row{l.takeBackButton()})
	} else if l.Round == 0 {
		rows = append(rows, ui.Select(startID(routeNew, l.Player, l.Private, 0), s.Text("menu.new"), l.otherBoards()))
	}
	screen := l.aside(ui.Neutral, title, ui.Lines(text, l.aboutHints()), rows...)
	ui.AddFooter(screen.Embed, l.puzzle.Shape(s, l.Board))
	return screen
}

// aboutHints says what a hint would cost, or why there is none.
func (l *Layout) aboutHints() string {
	switch {
	case !l.Rules.Hints:
		return "💡 " + l.s.Text("hint.never")
	case !l.MayHint():
		return "💡 " + l.s.Text("hint.early")
	case l.Unranked() == "":
		return "💡 " + l.s.Text("hint.warning")
	}
	return ""
}

// otherBoards has the levels of this game's sort first, no-guess or not.
func (l *Layout) otherBoards() []discordgo.SelectMenuOption {
	var same, other []discordgo.SelectMenuOption
	for _, board := range l.puzzle.Boards() {
		level := ui.Pick(ui.BoardArg(board), l.puzzle.BoardName(l.s, board), false)
		if level.Description = ui.Cut(l.puzzle.Shape(l.s, board), ui.ChoiceLength); board.NoGuess == l.NoGuess {
			same = append(same, level)
		} else {
			other = append(other, level)
		}
	}
	return append(same, other...)
}

func (l *Layout) resignID() string { return l.id(routeResign, ui.BoolArg(!l.Begun())) }

// askToQuit asks on the game's own message, which on a shared board stays the
// board: nobody else's press should land on the question.
func (l *Layout) askToQuit() ui.Reply {
	yes := ui.Final(puzzle.Button(l.s, l.resignID(), "button.give-up"))
	text := locales.Key("quit.loss")
	switch {
	case l.Rules.Shared:
		l.note, l.quitting = "⚠️ "+l.s.Text("coop.quit"), true
		return l.Show()
	case l.Rules.Daily || l.Rules.Tournament:
		text = "quit.points"
	case l.Round != 0:
		text = "quit.round"
	case l.Rules.Class == "":
		text = "counted.practice"
	case !l.Begun():
		text = "quit.free"
	}
	return l.show(l.aside(ui.Notice, "quit.title", l.s.Text(text), ui.Row{ui.Primary(l.button(routeResume, "▶️", "button.keep")), yes}))
}
