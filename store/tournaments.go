package store

import (
	"errors"
	"time"

	"pegmine/engine"
)

// Tournament is a run of puzzles that a server's players all get, with a table of its own.
type Tournament struct {
	ID, Guild ID
	Name      string
	Board
	Puzzles          int
	StartsAt, EndsAt Millis
	Cancelled        bool
	Locale           string
	// Channel and Message are its card's. Message is 0 if the bot cannot edit that.
	Channel, Message ID
}

const (
	tournamentColumns = `id, guild_id, name, kind, level, no_guess, puzzles, starts_at, ends_at, cancelled, locale, channel_id, message_id`
	inTournament      = Period("tournament")
)

func tournamentFields(t *Tournament) []any {
	return []any{&t.ID, &t.Guild, &t.Name, &t.Kind, &t.Level, &t.NoGuess, &t.Puzzles, &t.StartsAt, &t.EndsAt, &t.Cancelled, &t.Locale, &t.Channel, &t.Message}
}

// competingIn selects the servers where the player $1 is in a tournament's table.
const competingIn = `SELECT guild_id FROM totals WHERE player_id = $1 AND period = '` + string(inTournament) + `'`

// Table is the tournament's points table.
func (t *Tournament) Table() Table { return Table{t.Guild, inTournament, int64(t.ID)} }

// AddTournament stores a new tournament. Its puzzles are rounds that name it.
func (tx *Tx) AddTournament(t *Tournament) error {
	return tx.exec(`INSERT INTO tournaments (`+tournamentColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, FALSE, $10, $11, 0)`,
		t.ID, t.Guild, storable(t.Name), t.Kind, t.Level, t.NoGuess, t.Puzzles, t.StartsAt, t.EndsAt, t.Locale, t.Channel)
}

// Tournament reads a tournament.
func (tx *Tx) Tournament(id ID) (t Tournament, err error) {
	err = tx.get(`SELECT `+tournamentColumns+` FROM tournaments WHERE id = $1`, []any{id}, tournamentFields(&t)...)
	return t, err
}

// ComingTournaments lists those of a server that have not ended, the first to end first.
func (tx *Tx) ComingTournaments(guild ID, now time.Time) ([]Tournament, error) {
	return list(tx, `SELECT `+tournamentColumns+` FROM tournaments WHERE guild_id = $1 AND ends_at > $2 AND NOT cancelled ORDER BY ends_at, id`,
		[]any{guild, MillisOf(now)}, tournamentFields)
}

// PastTournaments lists those of a server that ran to their end and that anybody is placed in, newest first.
func (tx *Tx) PastTournaments(guild ID, now time.Time, skip, limit int) ([]Tournament, error) {
	return list(tx, `SELECT `+tournamentColumns+` FROM tournaments WHERE guild_id = $1 AND ends_at <= $2 AND NOT cancelled
		AND EXISTS (SELECT 1 FROM totals WHERE guild_id = $1 AND period = $3 AND since = id) ORDER BY ends_at DESC, id DESC LIMIT $4 OFFSET $5`,
		[]any{guild, MillisOf(now), inTournament, limit, skip}, tournamentFields)
}

// MoveCard stores which message is a tournament's card.
func (tx *Tx) MoveCard(tournament, channel, message ID) error {
	return tx.exec(`UPDATE tournaments SET channel_id = $2, message_id = $3 WHERE id = $1`, tournament, channel, message)
}

// CancelTournament ends a tournament and its puzzles, with no winner.
func (tx *Tx) CancelTournament(id ID, now time.Time) error {
	return errors.Join(
		tx.exec(`UPDATE tournaments SET cancelled = TRUE WHERE id = $1`, id),
		tx.exec(`UPDATE rounds SET state = $2, closed_at = $3 WHERE tournament_id = $1 AND tournament_id <> 0`, id, RoundClosed, MillisOf(now)))
}

// Leg is one puzzle of a tournament, and a player's game of it or 0.
type Leg struct {
	Round, Game ID
	Status      engine.Status
}

// Legs lists a tournament's puzzles in order.
func (tx *Tx) Legs(tournament, player ID) ([]Leg, error) {
	return list(tx, `SELECT r.id, g.id, g.status FROM rounds r
		LEFT JOIN games g ON g.round_id = r.id AND g.round_id <> 0 AND g.player_id = $2 AND `+ownerKept+`
		WHERE tournament_id = $1 AND tournament_id <> 0 ORDER BY r.id`, []any{tournament, player},
		func(l *Leg) []any { return []any{&l.Round, &l.Game, &l.Status} })
}

// ScoreTournament adds a result that Record has just stored to its tournament's table.
func (tx *Tx) ScoreTournament(r Result) error {
	in, err := tx.listing(r.Guild, r.Player)
	if err != nil || !in.listed {
		return err
	}
	return tx.exec(sumTournaments+`FROM results r JOIN rounds p ON p.id = r.round_id WHERE r.player_id = $1 AND r.game_id = $2`+byTournament, r.Player, r.Game)
}

const (
	sumTournaments = `INSERT INTO totals (player_id, guild_id, period, since, points, wins, elapsed)
		SELECT r.player_id, r.guild_id, '` + string(inTournament) + `', p.tournament_id, -SUM(r.points), -SUM(CASE WHEN r.won THEN 1 ELSE 0 END),
		SUM(CASE WHEN r.won THEN ` + withStops + ` ELSE 0 END) `
	byTournament = ` AND r.points > 0 AND NOT r.struck GROUP BY r.player_id, r.guild_id, p.tournament_id` + addToTotals
)

// recountTournaments goes from the server's tournaments, which are few, and not from the player's results.
func (tx *Tx) recountTournaments(guild, player ID, listed bool) error {
	if err := tx.redrawCards(`$1`, guild); err != nil || !listed {
		return err
	}
	return tx.exec(sumTournaments+`FROM tournaments t CROSS JOIN rounds p CROSS JOIN games g CROSS JOIN results r
		WHERE t.guild_id = $1 AND p.tournament_id = t.id AND p.tournament_id <> 0 AND g.round_id = p.id AND g.round_id <> 0 AND g.player_id = $2
		AND r.player_id = g.player_id AND r.game_id = g.id AND `+ownerKept+byTournament, guild, player)
}
