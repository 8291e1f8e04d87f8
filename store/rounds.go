package store

import (
	"errors"
	"fmt"

	"pegmine/engine"
	"pegmine/store/internal/sqldb"
)

// RoundState says whether a round takes players. The values are stored.
type RoundState string

// The states of a round.
const (
	RoundOpen     RoundState = "open"
	RoundClosed   RoundState = "closed"
	RoundDeclined RoundState = "declined"
)

// Round is one secret that several players get, each in a game of their own.
type Round struct {
	ID ID
	Board
	Mode   Mode
	Secret []byte
	// Day is set for a daily, which has no guild and no host.
	Day Day
	// Invited is the one guest, or 0 if anybody may join.
	Guild, Host, Invited ID
	Locale               string
	State                RoundState
	ClosedAt             Millis
	// Rematch is the round that followed this one, or 0.
	Rematch ID
	// Channel and EndsAt are 0 for a daily, and for a challenge of the first release.
	Channel ID
	EndsAt  Millis
	// GuestLeft says that there was a guest, who has deleted their data.
	GuestLeft bool
	// Tournament is the one that it is a puzzle of, or 0.
	Tournament ID
}

// Round reads a round, which stays locked for the rest of an Update.
func (tx *Tx) Round(id ID) (*Round, error) {
	if err := tx.sql.Lock(int64(id)); err != nil {
		return nil, err
	}
	return tx.round(`id = $1`, id)
}

// PeekRound is Round without the lock, on which a daily's or a tournament's many players would queue.
func (tx *Tx) PeekRound(id ID) (*Round, error) { return tx.round(`id = $1`, id) }

// DailyRound reads the daily puzzle of a day. It never changes, so it takes no lock.
func (tx *Tx) DailyRound(kind engine.Kind, day Day) (*Round, error) {
	return tx.round(`kind = $1 AND day = $2 AND day <> 0`, kind, day)
}

func (tx *Tx) round(where string, args ...any) (*Round, error) {
	r := &Round{}
	var version int
	var hostLeft, guestLeft Millis
	err := tx.get(`SELECT id, format, kind, level, no_guess, mode, secret, day, guild_id, host_id, invited_id,
		locale, state, closed_at, rematch_id, channel_id, ends_at, guest_left, tournament_id,
		(SELECT asked_at FROM erasures WHERE player_id = host_id AND last_id >= id),
		(SELECT asked_at FROM erasures WHERE player_id = invited_id AND last_id >= id) FROM rounds WHERE `+where, args,
		&r.ID, &version, &r.Kind, &r.Level, &r.NoGuess, &r.Mode, &r.Secret, &r.Day, &r.Guild, &r.Host, &r.Invited,
		&r.Locale, &r.State, &r.ClosedAt, &r.Rematch, &r.Channel, &r.EndsAt, &r.GuestLeft, &r.Tournament, &hostLeft, &guestLeft)
	if errors.Is(err, sqldb.ErrMisfit) {
		return nil, fmt.Errorf("%w: %w", engine.ErrDamaged, err)
	}
	if err != nil {
		return nil, err
	}
	if version != format {
		return nil, fmt.Errorf("%w: round of format %d", engine.ErrDamaged, version)
	}
	r.leave(&r.Host, hostLeft)
	r.leave(&r.Invited, guestLeft)
	r.GuestLeft = r.GuestLeft || guestLeft != 0
	return r, nil
}

// leave shows the round as a player's deletion will leave it, if they asked for one.
func (r *Round) leave(player *ID, askedAt Millis) {
	if askedAt == 0 {
		return
	}
	*player = 0
	if r.State == RoundOpen {
		r.State, r.ClosedAt = RoundClosed, askedAt
	}
}

// AddRound stores a new round. A daily that another player or replica stored
// first is kept instead, so read the daily back.
func (tx *Tx) AddRound(r *Round) error {
	return tx.exec(`INSERT INTO rounds (id, format, kind, level, no_guess, mode, secret, day, guild_id, host_id,
		invited_id, locale, state, closed_at, rematch_id, channel_id, ends_at, tournament_id)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, 0, 0, $14, $15, $16) ON CONFLICT DO NOTHING`,
		r.ID, format, r.Kind, r.Level, r.NoGuess, r.Mode, r.Secret, r.Day, r.Guild, r.Host, r.Invited, r.Locale, r.State, r.Channel, r.EndsAt, r.Tournament)
}

// SaveRound stores a round's State, ClosedAt and Rematch.
func (tx *Tx) SaveRound(r *Round) error {
	return tx.exec(`UPDATE rounds SET state = $2, closed_at = $3, rematch_id = $4 WHERE id = $1`, r.ID, r.State, r.ClosedAt, r.Rematch)
}

// RoundGame finds a player's game in a round, or 0.
func (tx *Tx) RoundGame(round, player ID) (ID, error) {
	return tx.findID(`SELECT id FROM games g WHERE round_id = $1 AND round_id <> 0 AND player_id = $2 AND `+ownerKept, round, player)
}

// Entrant is one player's state in a round.
type Entrant struct {
	Member
	Status engine.Status
	// Score includes the stops. It and FinishedAt are zero for a game that has no result.
	Score      Score
	FinishedAt Millis
	// Struck says that the server's managers have struck the player or the result.
	Struck bool
}

func entrantFields(e *Entrant) []any {
	return append(memberFields(&e.Member), &e.Status, &e.Score.Turns, &e.Score.Elapsed, &e.Score.Paused, &e.FinishedAt, &e.Struck)
}

// withStops is SQL for the time of the result r as players are compared by it.
const withStops = `CASE WHEN r.lasted > r.elapsed THEN r.lasted ELSE r.elapsed END`

// struckOut is the SQL condition that the result r, or the player of the game g, is struck.
const struckOut = `(COALESCE(r.struck, FALSE) OR EXISTS (SELECT 1 FROM strikes s WHERE s.guild_id = g.guild_id AND s.player_id = g.player_id))`

// Entrants lists everybody in a challenge, in the order they joined.
func (tx *Tx) Entrants(r *Round) ([]Entrant, error) {
	return list(tx, `SELECT g.player_id, n.name, g.status, r.turns, `+withStops+`, r.paused, r.finished_at, `+struckOut+` FROM games g
		LEFT JOIN results r ON r.player_id = g.player_id AND r.game_id = g.id
		LEFT JOIN names n ON n.player_id = g.player_id AND n.guild_id = $2
		WHERE g.round_id = $1 AND g.round_id <> 0 AND `+ownerKept+` ORDER BY g.id`, []any{r.ID, r.Guild}, entrantFields)
}

// challengeWins selects, as the rows of unnamed_wins, the wins of the games g that meet a condition.
func challengeWins(where string) string {
	return `SELECT g.round_id, r.turns, ` + withStops + `, r.paused, r.finished_at FROM games g
		JOIN results r ON r.player_id = g.player_id AND r.game_id = g.id
		WHERE g.mode IN ('` + string(Race) + `', '` + string(SetCode) + `') AND g.round_id <> 0 AND r.won AND NOT ` + struckOut + ` AND ` + where
}

// keepWins is for games that are about to leave their challenge, where nobody
// else must move up.
func (tx *Tx) keepWins(where string, args ...any) error {
	return tx.exec(`INSERT INTO unnamed_wins (round_id, turns, elapsed, paused, finished_at) `+challengeWins(where), args...)
}

// UnnamedWinners lists those who solved a challenge and then deleted their data.
func (tx *Tx) UnnamedWinners(round ID) ([]Entrant, error) {
	winners, err := list(tx, `SELECT round_id, turns, elapsed, paused, finished_at FROM unnamed_wins WHERE round_id = $1
		UNION ALL `+challengeWins(`g.round_id = $1 AND NOT `+ownerKept), []any{round},
		func(e *Entrant) []any {
			return []any{new(ID), &e.Score.Turns, &e.Score.Elapsed, &e.Score.Paused, &e.FinishedAt}
		})
	for i := range winners {
		winners[i].Status = engine.Won
	}
	return winners, err
}

// DailyWinners lists those who began a daily in a server and won it, best
// first, less the hidden and the struck. Outside a server it lists nobody. It stays
// for programs written against the first release: the bot uses DayStandings.
func (tx *Tx) DailyWinners(round, guild ID) ([]Entrant, error) {
	return list(tx, `SELECT g.player_id, n.name, 2, turns, `+withStops+` AS time, r.paused, finished_at, FALSE FROM games g
		JOIN results r ON r.player_id = g.player_id AND r.game_id = g.id
		LEFT JOIN names n ON n.player_id = g.player_id AND n.guild_id = $2
		WHERE g.round_id = $1 AND g.round_id <> 0 AND r.guild_id = $2 AND r.guild_id <> 0 AND won AND NOT `+struckOut+`
		AND NOT EXISTS (SELECT 1 FROM players WHERE id = g.player_id AND hidden) AND `+ownerKept+`
		ORDER BY turns, time, finished_at, g.player_id`, []any{round, guild}, entrantFields)
}
