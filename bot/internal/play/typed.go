package play

import (
	"context"
	"errors"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/locales"
)

// typed plays text, which also ends a pause.
func typed(texts puzzle.Texts) func(*Layout, *games.Turn) error {
	return func(l *Layout, t *games.Turn) (err error) {
		l.note, err = l.board.Type(t, l.w.Style, texts)
		if !t.Stopped() || !errors.Is(err, puzzle.ErrTelling) {
			return err
		}
		// Nothing of the board is told while the clock is stopped.
		return errors.Join(t.Resume(), l.asNote(err))
	}
}

// commanded plays a command's text. No form came before it, so on a shared board
// it is read against the board as it is now.
func commanded(texts puzzle.Texts) func(*Layout, *games.Turn) error {
	return func(l *Layout, t *games.Turn) error {
		if l.Rules.Shared {
			l.board.StartTyping()
		}
		return typed(texts)(l, t)
	}
}

// submit plays a form, and keeps its text if that is refused.
func (l *Layout) submit(t *games.Turn) error {
	l.memo.Typed = nil
	err := typed(l.r.Fields)(l, t)
	if !ui.Refused(err) {
		return err
	}
	l.r.Pressed = games.Shown{} // the notice's token cannot reach the board
	l.typo = l.w.Refusal(err) + "\n-# " + l.w.Fill("form.kept", locales.Vars{"Type": "⌨️\u00a0" + l.w.Text("button.type")})
	l.memo.Typed = puzzle.Texts{}
	for _, input := range l.puzzle.Form(l.w.Style, l.Board) {
		l.memo.Typed[input.CustomID] = ui.Cut(l.r.Fields[input.CustomID], input.MaxLength)
	}
	return nil
}

// form has a new custom_id each time, since phones show the first text that they saw for one.
func (l *Layout) form() ui.Reply {
	inputs := l.puzzle.Form(l.w.Style, l.Board)
	for i, input := range inputs {
		inputs[i].Value = l.memo.Typed[input.CustomID]
	}
	return ui.Form(l.id(routeTyped, ui.IDArg(l.r.Key)), l.puzzle.Name(l.w.Style), inputs...)
}

func (l *Layout) startTyping(*games.Turn) error {
	l.board.StartTyping()
	return nil
}

func (h Handlers) askTyped(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	g, err := h.Core.Look(ctx, r.Call, pressed(r))
	if err == nil && g.Rules.Shared {
		r.Pressed = games.Shown{} // a form's token cannot reach the board
		g, err = h.Core.Play(ctx, r.Call, pressed(r), &input{Handlers: h, r: r, act: (*Layout).startTyping})
	}
	return h.answer(r, g, err, (*Layout).form)
}

func (h Handlers) formTyped(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return h.move(ctx, r, pressed(r), (*Layout).submit)
}

func (h Handlers) typedCommand(p *puzzle.Puzzle, c puzzle.Typed) ui.Command {
	return ui.Command{
		Name: c.Command,
		Options: []ui.Option{{
			Name: c.Option, About: "about." + locales.Key(c.Command), Type: discordgo.ApplicationCommandOptionString,
			Required: true, MaxLength: engine.MaxTyped,
			Suggest: func(ctx context.Context, r *ui.Request) (ui.Reply, error) { return h.preview(ctx, r, p, c) },
		}},
		Run: func(ctx context.Context, r *ui.Request) (ui.Reply, error) {
			return h.move(ctx, r, games.Target{Kind: p.Kind}, commanded(puzzle.Texts{c.Command: r.String(c.Option)}))
		},
	}
}

func (h Handlers) preview(ctx context.Context, r *ui.Request, p *puzzle.Puzzle, c puzzle.Typed) (ui.Reply, error) {
	// Picking the suggestion sends its value, which has to be the whole text.
	text := r.String(c.Option)
	if strings.TrimSpace(text) == "" || ui.Length(text) > ui.ChoiceLength {
		return ui.Suggest(), nil
	}
	g, err := h.Core.Look(ctx, r.Call, games.Target{Kind: p.Kind})
	w, reading := ui.WordsFor(r), ""
	if err == nil {
		reading, err = p.Preview(w.Style, g.Board, puzzle.Texts{c.Command: text})
	}
	if refusal := w.Refusal(err); refusal != "" {
		reading, err = "⚠️ "+strings.ReplaceAll(refusal, "`", ""), nil
	}
	return ui.Suggest(ui.Offer(reading, text)), err
}
