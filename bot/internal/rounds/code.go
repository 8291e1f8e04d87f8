package rounds

import (
	"context"
	"strconv"

	"pegmine/bot/internal/pegs"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/internal/games/rules"
	"pegmine/locales"
	"pegmine/store"
)

// askForCode with no options goes back to a code that was refused in this channel, or else to a
// challenge that goes on.
func (c challenge) askForCode(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	in, err := c.wanted(ctx, r, puzzle.List{c.coded})
	if err != nil {
		return ui.Reply{}, err
	}
	draft, err := c.draft(ctx, r)
	if err != nil {
		return ui.Reply{}, err
	}
	if _, args := ui.ParseID(draft.Form); draft.Form != "" && args.ID(3) == r.Channel && in.Guest == 0 && r.String("level") == "" {
		return c.codeForm(r, readCodeArgs(args), draft), nil
	}
	if reply, found, err := c.bringBack(ctx, r, store.SetCode, in.Guest); found || err != nil {
		return reply, err
	}
	return c.codeForm(r, in, draft), nil
}

func (c challenge) draft(ctx context.Context, r *ui.Request) (store.Draft, error) {
	return games.Read(ctx, c.Core, r.Call, func(tx *store.Tx) (store.Draft, error) { return tx.Draft(r.Player, r.Now) })
}

// codeArgs end in an id. A form has its interaction's, since phones show the first
// text that they saw for a custom_id, and a draft has its channel's.
func codeArgs(in games.Invitation, last store.ID) []string {
	return []string{ui.BoardArg(in.Board), ui.IDArg(in.Guest), ui.IDArg(in.After), ui.IDArg(last)}
}

func readCodeArgs(args ui.Args) games.Invitation {
	return games.Invitation{Board: args.Board(0), Guest: args.ID(1), After: args.ID(2)}
}

func (c challenge) codeForm(r *ui.Request, in games.Invitation, draft store.Draft) ui.Reply {
	s := ui.WordsFor(r).Style
	input := pegs.CodeInput(s, in.Board)
	input.Value = draft.Typed
	return ui.Form(routeCode.ID(codeArgs(in, r.Key)...), c.coded.Title(s, in.Board), input)
}

func (c challenge) setCode(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	in := readCodeArgs(r.Args)
	_, err := puzzle.List{c.coded}.Of(in.Board)
	if err == nil {
		err = c.Core.LoadProfile(ctx, r.Call)
	}
	if err != nil {
		return ui.Reply{}, err
	}
	w := ui.WordsFor(r)
	if in.Code, err = pegs.ReadCode(w.Style, in.Board, r.Fields); err == nil {
		return c.invite(ctx, r, in)
	}
	why := w.Refusal(err)
	if why == "" {
		return ui.Reply{}, err
	}
	// A form cannot answer a form, so the text waits for the command.
	typed := ui.Cut(r.Fields[pegs.CodeInput(w.Style, in.Board).CustomID], engine.MaxTyped)
	err = c.Core.KeepDraft(ctx, r.Call, store.Draft{Form: routeCode.ID(codeArgs(in, r.Channel)...), Typed: typed})
	return ui.Post(ui.Screen{Content: ui.Lines(why, w.Fill("match.correct", locales.Vars{"Command": w.Slash("challenge code")}))}, true), err
}

// attempts shows the setter one player's rows. Its own buttons also carry a slot and a place.
func (c challenge) attempts(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	round, place := r.Args.ID(0), max(r.Args.Int(2), 0)
	players, g, err := c.Core.Attempt(ctx, r.Call, round, place)
	if err != nil {
		return ui.Reply{}, err
	}
	if g == nil {
		return ui.Reply{}, ui.Refuse("match.attempts.none", nil)
	}
	place = min(place, len(players)-1)
	page := func(slot string, to int) string { return routeAttempts.ID(ui.IDArg(round), slot, strconv.Itoa(to)) }
	return r.Origin.Show(ui.WordsFor(r).WithTiles(func(w ui.Words) ui.Screen {
		rows := w.Text("match.attempts.empty")
		if turns := g.View().Code.Turns; len(turns) > 0 {
			rows = w.Turns(rules.CodeLevel(g.Board), turns, nil)
		}
		return ui.Screen{
			Content: ui.Dots("🔍 **"+w.Text("match.attempts")+"**", puzzle.PlayerName(w.Style, players[place].Name)),
			Board:   ui.Card(ui.Neutral, "", rows), Rows: []ui.Row{ui.Pager(w.Style, place, len(players), page)},
		}
	}), true), nil
}
