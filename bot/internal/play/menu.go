package play

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/store"
)

// stopClock stops the clock and shows a screen that hides the board. A shared
// board is not one player's to stop.
func (p Path) stopClock(screen func(*Table) chat.Screen) chat.Handler {
	return func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
		t, err := p.change(ctx, r, pressed, func(t *Table) error {
			if t.Mode == store.Coop {
				return chat.ErrUnknown
			}
			t.Clock.Stop(r.Now)
			return nil
		})
		switch {
		case err != nil:
			return chat.Reply{}, err
		case t.Status != engine.Running:
			return t.Show(), nil
		}
		return r.Show(screen(t), t.Private), nil
	}
}

// restart ends a pause. A clock that has never run waits for the first move.
func (t *Table) restart() {
	if t.stopped() {
		t.Clock.Start(t.r.Now)
	}
}

func (p Path) resume(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return p.move(ctx, r, pressed, nil, func(t *Table) ([]string, error) {
		t.restart()
		return nil, nil
	})
}

// aside is a screen of a running game that hides its board.
func (t *Table) aside(tone chat.Tone, title locales.Key, text string, rows ...chat.Row) chat.Screen {
	return chat.Screen{Content: chat.Lines(t.heading(), t.clock()), Embed: chat.Card(tone, t.style().Text(title), text), Rows: rows}
}

func (t *Table) resumeButton() discordgo.Button {
	return chat.Primary(t.button(routeResume, "▶️", "button.resume"))
}

func (t *Table) paused() chat.Screen {
	return t.aside(chat.Neutral, "pause.title", t.r.Text("pause.text"), chat.Row{t.resumeButton(), puzzle.Tool(t.r.Style, t.id(routeMenu), "button.menu")})
}

func (t *Table) menu() chat.Screen {
	r := t.r
	first := chat.Row{t.resumeButton(), chat.Unless(!t.Clock.Started, t.button(routePause, "⏸️", "button.pause"))}
	second := chat.Row{chat.Button(RulesRoute.ID(string(t.Kind)), "📖", r.Text("button.rules")), puzzle.Tool(r.Style, t.id(routeQuit), "button.give-up")}
	text := t.puzzle.Shape(r.Style, t.Board)
	if t.Clock.Started {
		text = chat.Lines(text, r.Text("menu.stopped"))
	}
	if t.Mode != store.Solo {
		return t.aside(chat.Neutral, "button.menu", text, first, second)
	}
	hint := chat.Row{chat.Unless(t.Moves == 0, chat.Button(t.id(routeHint, string(t.nextHint())), "💡", r.Text("button.hint")))}
	var levels []discordgo.SelectMenuOption
	for _, board := range t.puzzle.Boards() {
		level := chat.Pick(chat.BoardArg(board), t.puzzle.BoardName(r.Style, board), false)
		level.Description = chat.Cut(t.puzzle.Shape(r.Style, board), chat.ChoiceLength)
		levels = append(levels, level)
	}
	return t.aside(chat.Neutral, "button.menu", text, first, hint, second,
		chat.Select(startID(routeNew, t.Player, t.Private, 0), r.Text("menu.new"), levels))
}

func (t *Table) mayResign() error {
	if t.Player != t.r.Player && !t.r.Manager {
		return chat.Refuse("refuse.host", nil)
	}
	return nil
}

// askToQuit asks on the game's own message, which on a shared board stays the
// board: nobody else's press should land on the question.
func (p Path) askToQuit(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	t, err := p.change(ctx, r, pressed, func(t *Table) error {
		if t.Mode != store.Coop {
			t.Clock.Stop(r.Now)
		}
		return t.mayResign()
	})
	switch {
	case err != nil:
		return chat.Reply{}, err
	case t.Status != engine.Running:
		return t.Show(), nil
	}
	yes := chat.Danger(puzzle.Tool(t.style(), t.id(routeResign, chat.BoolArg(t.free())), "button.give-up"))
	if t.Mode == store.Coop {
		t.note = "⚠️ " + t.style().Text("coop.quit")
		screen := t.Screen()
		controls := screen.Rows[len(screen.Rows)-1]
		controls[len(controls)-1] = yes
		return r.Show(screen, false), nil
	}
	text := locales.Key("quit.loss")
	if t.Round != 0 {
		text = "quit.round"
	} else if t.free() {
		text = "quit.free"
	}
	keep := chat.Primary(t.button(routeResume, "▶️", "button.keep"))
	return r.Show(t.aside(chat.Notice, "quit.title", r.Text(text), chat.Row{keep, yes}), t.Private), nil
}

// resign only redraws if its button said that the game would not count, and it now would.
func (p Path) resign(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return p.move(ctx, r, pressed, nil, func(t *Table) ([]string, error) {
		err := t.mayResign()
		if err == nil && (t.free() || !r.Args.Bool(1)) {
			t.giveUp()
		}
		return nil, err
	})
}
