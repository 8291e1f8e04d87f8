// Package games is the application: who may do what, when the clock runs, and
// where a result counts. It knows nothing of Discord, and holds no text.
//
// A method acts on behalf of a [Call], and makes its change in one transaction. It
// returns a view with no secret in it, or a [Refusal].
package games

import (
	"cmp"
	"context"
	crand "crypto/rand"
	"log/slog"
	"math/rand/v2"
	"time"

	"pegmine/internal/games/rules"
	"pegmine/store"
)

// Core plays the games. It keeps none in memory, and is safe for concurrent use.
type Core struct {
	store  *store.Store
	log    *slog.Logger
	random rules.Random
	pool   *pool
}

// New makes a core. A nil random draws secrets that nobody can predict.
func New(db *store.Store, log *slog.Logger, random rules.Random) *Core {
	if random == nil {
		random = unpredictable
	}
	return &Core{store: db, log: log, random: random, pool: newPool()}
}

func unpredictable() *rand.Rand {
	var seed [32]byte
	_, _ = crand.Read(seed[:]) // never fails
	return rand.New(rand.NewChaCha8(seed))
}

// Call says who acts, where, when and under which key.
type Call struct {
	// Key makes one change at most, however often it comes. Keys rise with time,
	// and new games and rounds take their ids from it.
	Key           store.ID
	Player, Guild store.ID
	// Parent is the Channel's own channel, if that is a thread, or its category.
	Channel, Parent store.ID
	// Pressed is the message that the answer will redraw, or zero.
	Pressed Shown
	// Now is the only clock that the core reads.
	Now  time.Time
	Name string
	// Language is the player's, unless their settings name another.
	Language string
	// Manager says that the player may manage this server.
	Manager bool

	// Profile is nil until the core has read it, which every transaction does, so
	// that the answer needs no other.
	Profile *store.Profile
	// Game is the last one that the core turned to, for the log.
	Game store.ID
}

func (call *Call) loadProfile(tx *store.Tx) error {
	profile, err := tx.Profile(call.Player, call.Guild)
	if err == nil {
		call.Profile = &profile
	}
	return err
}

// Confined reports that the server wants no game to be public in this channel. It needs the Profile.
func (call *Call) Confined() bool {
	return call.Profile != nil && call.Profile.Venue != 0 && call.Profile.Venue != call.Channel && call.Profile.Venue != call.Parent
}

func (call *Call) language() string { return cmp.Or(call.Profile.Language, call.Language) }

// tx is a transaction, and the call that it serves.
type tx struct {
	*store.Tx
	*Core
	call *Call
}

// update runs a change durably. It may be run again, so it must set its results afresh.
func update[T any](ctx context.Context, c *Core, call *Call, change func(tx) (T, error)) (T, error) {
	return updateGame(ctx, c, call, 0, change)
}

// updateGame is update for a change that begins by loading a game, which then comes
// in the profile's round trip. The id is 0 if the game has yet to be found.
func updateGame[T any](ctx context.Context, c *Core, call *Call, id store.ID, change func(tx) (T, error)) (result T, err error) {
	err = c.store.Update(ctx, call.Key, call.Player, func(t *store.Tx) (err error) {
		if id != 0 {
			err = t.PrefetchGame(id)
		}
		if err = cmp.Or(err, call.loadProfile(t)); err == nil {
			result, err = change(tx{t, c, call})
		}
		return err
	})
	return result, err
}

// afterwards runs a change that follows a call's answer, when its key is spent.
func afterwards[T any](ctx context.Context, c *Core, call *Call, change func(tx) (T, error)) (result T, err error) {
	err = c.store.Update(ctx, 0, call.Player, func(t *store.Tx) error {
		result, err = change(tx{t, c, call})
		return err
	})
	return result, err
}

// view runs read on one snapshot.
func view[T any](ctx context.Context, c *Core, call *Call, read func(tx) (T, error)) (result T, err error) {
	err = c.store.View(ctx, func(t *store.Tx) error {
		if err = call.loadProfile(t); err == nil {
			result, err = read(tx{t, c, call})
		}
		return err
	})
	return result, err
}

// Read lends a snapshot to a screen that only reports, such as a leaderboard.
func Read[T any](ctx context.Context, c *Core, call *Call, read func(*store.Tx) (T, error)) (T, error) {
	return view(ctx, c, call, func(tx tx) (T, error) { return read(tx.Tx) })
}

// LoadProfile sets the call's Profile, unless that has been done.
func (c *Core) LoadProfile(ctx context.Context, call *Call) error {
	if call.Profile != nil {
		return nil
	}
	return c.store.View(ctx, call.loadProfile)
}

// newID is the first id from the call's key on that no game or round has.
func (tx tx) newID() (store.ID, error) {
	for id := tx.call.Key; ; id++ {
		if taken, err := tx.Taken(id); err != nil || !taken {
			return id, err
		}
	}
}

// saveName keeps the player's stored name up to date.
func (tx tx) saveName() error {
	if tx.call.Profile.Name == tx.call.Name {
		return nil
	}
	return tx.SaveName(tx.call.Player, tx.call.Guild, tx.call.Name)
}
