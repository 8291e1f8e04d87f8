package play

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/store"
)

// mover makes moves on a running game.
type mover func(*Table) ([]string, error)

// move plays and answers with the board. made is nil on the first try.
func (p Path) move(ctx context.Context, r *chat.Request, find finder, made []byte, play mover) (chat.Reply, error) {
	t, err := p.change(ctx, r, find, func(t *Table) (err error) {
		t.Made = made
		t.made, err = play(t)
		return err
	})
	if err == nil {
		return t.Show(), nil
	}
	slow, ok := errors.AsType[*puzzle.Slow](err)
	if !ok || made != nil {
		return chat.Reply{}, err
	}
	again := func(ctx context.Context, r *chat.Request) (_ chat.Reply, err error) {
		if slow.Heavy {
			made, err = chat.Work(ctx, r.Pool, slow.Make)
		} else {
			made, err = slow.Make(ctx)
		}
		if err != nil {
			return chat.Reply{}, err
		}
		// What was made suits this game, even if the player has touched another since.
		same := func(*store.Tx, *chat.Request) (store.ID, error) { return t.ID, nil }
		return p.move(ctx, r, same, made, play)
	}
	if slow.Heavy {
		return r.Later(t.Private, again), nil
	}
	return again(ctx, r)
}

func (p Path) press(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return p.move(ctx, r, pressed, nil, func(t *Table) ([]string, error) {
		if t.stopped() {
			return nil, nil
		}
		return t.live.Press(puzzle.Verb(r.Args.Text(1)), r.Args.From(2))
	})
}

// typed plays text. A move starts the clock, so it also ends a pause.
func typed(texts puzzle.Texts) mover {
	return func(t *Table) ([]string, error) { return t.live.Type(t.r.Style, texts) }
}

func (p Path) askTyped(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	t, err := p.look(ctx, r, nil)
	if err == nil && t.Mode == store.Coop {
		t, err = p.change(ctx, r, pressed, func(t *Table) error {
			t.live.StartTyping()
			return nil
		})
	}
	switch {
	case err != nil:
		return chat.Reply{}, err
	case t.Status != engine.Running:
		return t.Show(), nil
	}
	return chat.Form(t.id(routeTyped), t.puzzle.Name(r.Style), t.puzzle.Form(r.Style, t.Board)...), nil
}

func (p Path) formTyped(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return p.move(ctx, r, pressed, nil, typed(r.Fields))
}

// touched finds the game that a typed command goes to.
func touched(pz *puzzle.Puzzle) finder {
	return func(tx *store.Tx, r *chat.Request) (store.ID, error) {
		id, err := tx.TouchedGame(r.Player, pz.Kind)
		if err == nil && id == 0 {
			err = chat.Refuse("refuse.no-game", locales.Vars{"Command": r.Slash(string(pz.Kind))})
		}
		return id, err
	}
}

func (p Path) typedCommand(pz *puzzle.Puzzle, c puzzle.Typed) chat.Command {
	texts := func(r *chat.Request) puzzle.Texts { return puzzle.Texts{c.Command: r.String(c.Option)} }
	return chat.Command{
		Name: c.Command,
		Options: []chat.Option{{
			Name: c.Option, About: "about." + locales.Key(c.Command), Type: discordgo.ApplicationCommandOptionString,
			Required: true, Complete: true, MaxLength: engine.MaxTyped,
		}},
		Run: func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
			return p.move(ctx, r, touched(pz), nil, typed(texts(r)))
		},
		Complete: func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
			// Picking the suggestion sends its value, which has to be the whole text.
			text := r.String(c.Option)
			if strings.TrimSpace(text) == "" || utf8.RuneCountInString(text) > chat.ChoiceLength {
				return chat.Suggest(), nil
			}
			reading, err := p.read(ctx, r, pz, texts(r))
			if refusal, ok := errors.AsType[*chat.Refusal](err); ok {
				reading, err = "⚠️ "+strings.ReplaceAll(r.Fill(refusal.Key, refusal.Vars), "`", ""), nil
			}
			return chat.Suggest(chat.Offer(reading, text)), err
		},
	}
}

func (p Path) read(ctx context.Context, r *chat.Request, pz *puzzle.Puzzle, texts puzzle.Texts) (string, error) {
	var t *Table
	err := r.View(ctx, func(tx *store.Tx) error {
		id, err := touched(pz)(tx, r)
		if err == nil {
			t, err = p.load(tx, r, id)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return pz.Read(r.Style, t.Board, texts)
}
