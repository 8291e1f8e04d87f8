package games

import (
	"context"
	"errors"
	"time"

	"pegmine/internal/terms"
	"pegmine/store"
)

const (
	// refreshAfter is the age at which a press replaces its message's handle.
	refreshAfter = 2 * time.Minute
	// settling is how long the removal of a message may still be on its way. A press
	// that gets in before it must not make that message the live one.
	settling = 10 * time.Second
)

// Shown is a message that a call came from, or that its answer made.
type Shown struct {
	store.Message
	Private bool
}

// Suits reports whether a message can be the game's live one.
func (g *Game) Suits(m Shown) bool {
	if m.Private {
		return m.ID != 0 && !g.Rules.Shared
	}
	return m.ID != 0 && !g.Private
}

// refreshMessage keeps a handle on the message that is being played on. Most
// presses leave the stored one be.
func (tx tx) refreshMessage(g *Game) error {
	// A new game's first message is about to be stored by the call that posted it.
	pressed, age := tx.call.Pressed, tx.call.Now.Sub(max(g.MessageBy, g.ID).Time())
	due := age > terms.MessageLife || g.Message == pressed.ID && (age > refreshAfter || g.Over())
	if !due || !g.Suits(pressed) {
		return nil
	}
	g.Message, g.MessageBy = pressed.ID, pressed.Interaction
	return tx.SaveMessage(g.ID, pressed.Message)
}

// inheritMessage lets a game take the place of the one that it replaces.
func (tx tx) inheritMessage(g *Game, old store.ID) error {
	m, err := tx.Message(old, tx.call.Now)
	if err != nil || m.ID == 0 {
		return err
	}
	g.Message, g.MessageBy = m.ID, m.Interaction
	return errors.Join(tx.DeleteMessage(old, m), tx.SaveMessage(g.ID, m))
}

// Swap is what came of showing a game or a challenge in a message.
type Swap struct {
	// Live says that the message is now the one that is kept current.
	Live bool
	// Surplus is a message to remove, or zero.
	Surplus store.Message
}

// ShowGame records that a game has been drawn in a message.
func (c *Core) ShowGame(ctx context.Context, call *Call, g *Game, m store.Message) (Swap, error) {
	return afterwards(ctx, c, call, func(tx tx) (Swap, error) {
		row, err := tx.Game(g.ID)
		switch {
		case errors.Is(err, store.ErrNotFound) && g.Mode == store.Practice:
			return tx.yield(m), nil // a second tap has replaced it
		case errors.Is(err, store.ErrNotFound):
			return Swap{}, nil
		case err != nil:
			return Swap{}, err
		case row.Status != g.Status && row.Message != m.ID:
			return tx.yield(m), nil // its end has been shown since, and must stay
		}
		return tx.swap(g.ID, m, g.Over())
	})
}

// ShowChallenge records that a challenge has been drawn in a message.
func (c *Core) ShowChallenge(ctx context.Context, call *Call, id store.ID, m store.Message) (Swap, error) {
	return afterwards(ctx, c, call, func(tx tx) (Swap, error) { return tx.swap(id, m, false) })
}

// swap goes by the order in which the messages were made, so that it does not
// matter whose turn comes first.
func (tx tx) swap(subject store.ID, m store.Message, final bool) (Swap, error) {
	live, err := tx.Message(subject, tx.call.Now)
	switch {
	case err != nil:
		return Swap{}, err
	case live.ID == m.ID && live.Interaction >= m.Interaction:
		return Swap{Live: true}, nil
	case live.ID == m.ID:
		live = store.Message{}
	case live.ID > m.ID && !final && m.Interaction.Time().Sub(live.ID.Time()) < settling:
		return tx.yield(m), nil
	}
	return Swap{Live: true, Surplus: live}, tx.SaveMessage(subject, m)
}

// yield gives way to another message. One that was pressed is not taken from under the finger.
func (tx tx) yield(m store.Message) Swap {
	if m.ID == tx.call.Pressed.ID {
		return Swap{}
	}
	return Swap{Surplus: m}
}

// LiveMessage is the message of a game or a challenge that can still be changed, or zero.
func (c *Core) LiveMessage(ctx context.Context, call *Call, subject store.ID) (store.Message, error) {
	return view(ctx, c, call, func(tx tx) (store.Message, error) { return tx.Message(subject, call.Now) })
}

// ForgetMessage drops a handle that has failed, so that it is not tried again.
func (c *Core) ForgetMessage(ctx context.Context, call *Call, subject store.ID, m store.Message) error {
	_, err := afterwards(ctx, c, call, func(tx tx) (struct{}, error) { return struct{}{}, tx.DeleteMessage(subject, m) })
	return err
}
