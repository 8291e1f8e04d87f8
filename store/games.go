package store

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pegmine/engine"
	"pegmine/store/internal/sqldb"
)

// format is the version of the secrets, positions, controls and moves that this
// release writes.
const format = 1

// Mode says how a game came about. The values are stored.
type Mode string

// The modes.
const (
	Solo    Mode = "solo"
	Daily   Mode = "daily"
	Race    Mode = "race"
	SetCode Mode = "code"
	Coop    Mode = "coop"
	// Contest is a puzzle of a tournament.
	Contest  Mode = "tournament"
	Practice Mode = "practice"
)

// Board is what results are compared within.
type Board struct {
	Kind    engine.Kind
	Level   string
	NoGuess bool
}

// NoHint is Game.HintedAt until a hint is taken.
const NoHint = -1

// Game is a stored game. Its secret, position and controls are in the form that
// its puzzle gives them.
type Game struct {
	ID ID
	Board
	Mode Mode
	// Player owns the game, or hosts it in co-op. Guild is where it began.
	Player, Guild, Round ID
	// Locale is the language of a board that several players share.
	Locale                     string
	Status                     engine.Status
	Private                    bool
	Secret, Position, Controls []byte
	Moves                      int
	// HintedAt is how many moves had been made at the last hint, or NoHint.
	HintedAt int
	Clock    engine.Clock
	// BeganAt is when the clock first started, or 0.
	BeganAt Millis
	// Lesson is the number of the move that a practice game asks for, or 0.
	Lesson int
	// Channel is where a co-op game is played, or where a daily was last shared.
	Channel ID

	// The rest are read with the game, and not saved with it. Message and MessageBy
	// are its Message's ID and Interaction, which may have run out. RoundEnd is
	// when its round was closed or is to end, or 0. A daily ends when its day Closes.
	Message, MessageBy ID
	RoundEnd           Millis

	stored indexed
}

// indexed holds the columns that few moves change. Leaving them out of the usual
// update spares the indexes.
type indexed struct {
	// tx is the transaction that saw them stored. An earlier one may have been undone.
	tx                   *Tx
	board                Board
	mode                 Mode
	player, guild, round ID
	channel              ID
	lesson               int
	beganAt              Millis
	status               engine.Status
	locale, secret       string
}

func (g *Game) indexed(tx *Tx) indexed {
	return indexed{tx, g.Board, g.Mode, g.Player, g.Guild, g.Round, g.Channel, g.Lesson, g.BeganAt, g.Status, g.Locale, string(g.Secret)}
}

// Move is one stored move.
type Move struct {
	// Number counts from 1.
	Number int
	Player ID
	// Elapsed is the game's clock at the move.
	Elapsed Millis
	Text    string
}

// ownerKept is false for a game g whose owner has asked to be deleted.
var ownerKept = kept("g.player_id", "g.id + 0")

var gameQuery = `SELECT format, kind, level, no_guess, mode, player_id, ` + ownerKept + `,
	guild_id, round_id, locale, status, private, secret, position, controls, moves, hinted_at, started, spent, since, paused,
	channel_id, began_at, lesson, message_id, interaction_id,
	(SELECT ` + roundEnd + ` FROM rounds r WHERE r.id = g.round_id)
	FROM games g LEFT JOIN messages ON subject_id = id WHERE id = $1`

// PrefetchGame locks a game, and sends its query along with the next read. On
// PostgreSQL, Game then takes no round trip unless a write or another lock comes between.
func (tx *Tx) PrefetchGame(id ID) error {
	return cmp.Or(tx.sql.Lock(int64(id)), tx.sql.Prefetch(gameQuery, id))
}

// Game reads a game, which stays locked for the rest of an Update. With
// engine.ErrDamaged it still returns what it read.
func (tx *Tx) Game(id ID) (*Game, error) {
	if err := tx.sql.Lock(int64(id)); err != nil {
		return nil, err
	}
	g := &Game{ID: id}
	var version int
	var owned bool
	var spent, since Millis
	err := tx.get(gameQuery, []any{id},
		&version, &g.Kind, &g.Level, &g.NoGuess, &g.Mode, &g.Player, &owned, &g.Guild, &g.Round, &g.Locale, &g.Status, &g.Private,
		&g.Secret, &g.Position, &g.Controls, &g.Moves, &g.HintedAt, &g.Clock.Started, &spent, &since, &g.Clock.Paused,
		&g.Channel, &g.BeganAt, &g.Lesson, &g.Message, &g.MessageBy, &g.RoundEnd)
	if errors.Is(err, sqldb.ErrMisfit) {
		return g, fmt.Errorf("%w: %w", engine.ErrDamaged, err)
	}
	// A game outlives its owner's deletion only if others have joined it, and is then nobody's.
	if err == nil && !owned {
		g.Player, err = 0, tx.get(`SELECT id FROM games g WHERE id = $1 AND `+shared, []any{id}, &g.ID)
	}
	if err != nil {
		return nil, err
	}
	g.Clock.Spent, g.Clock.Since = spent.Duration(), since.Time()
	g.stored = g.indexed(tx)
	if version != format || g.Status < engine.Running || g.Status > engine.Lost || g.Moves < 0 || spent < 0 {
		return g, fmt.Errorf("%w: format %d, status %d", engine.ErrDamaged, version, g.Status)
	}
	return g, nil
}

// SaveGame stores a new or changed game, as the one that its player touched last.
func (tx *Tx) SaveGame(g *Game) error {
	args := []any{g.ID, g.Private, g.Position, g.Controls, g.Moves, g.HintedAt,
		g.Clock.Started, g.Clock.Spent.Milliseconds(), MillisOf(g.Clock.Since), g.Clock.Paused, tx.interaction}
	const often = `private = $2, position = $3, controls = $4, moves = $5, hinted_at = $6,
		started = $7, spent = $8, since = $9, paused = $10, touched_by = $11`
	stored := g.stored
	g.stored = g.indexed(tx)
	if stored == g.stored {
		return tx.exec(`UPDATE games SET `+often+` WHERE id = $1`, args...)
	}
	// A game that is waiting to be deleted must not keep its player out of the round.
	if g.Round != 0 && stored.tx != tx {
		leaving := `g.round_id = $1 AND g.round_id <> 0 AND g.player_id = $2 AND NOT ` + ownerKept
		err := errors.Join(tx.keepWins(leaving, g.Round, g.Player), tx.exec(`UPDATE games AS g SET round_id = 0 WHERE `+leaving, g.Round, g.Player))
		if err != nil {
			return err
		}
	}
	// A challenge lists its players from their entry, so one who is back after a deletion needs their strike now.
	if (g.Mode == Race || g.Mode == SetCode) && stored.tx != tx {
		if _, err := tx.listing(g.Guild, g.Player); err != nil {
			return err
		}
	}
	// A move typed for a game that has just ended must not land on another.
	if g.Status != engine.Running && g.Mode != Coop {
		err := tx.exec(`UPDATE games SET touched_by = 0 WHERE player_id = $1 AND kind = $2 AND status = 1 AND mode <> $3`, g.Player, g.Kind, Coop)
		if err != nil {
			return err
		}
	}
	return tx.exec(`INSERT INTO games (id, private, position, controls, moves, hinted_at, started, spent, since, paused,
		touched_by, status, guild_id, secret, format, kind, level, no_guess, mode, player_id, round_id, locale, channel_id, began_at, lesson)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25)
		ON CONFLICT (id) DO UPDATE SET `+often+`, status = $12, guild_id = $13, secret = $14,
		kind = $16, level = $17, no_guess = $18, mode = $19, player_id = $20, round_id = $21, locale = $22, channel_id = $23, began_at = $24, lesson = $25`,
		append(args, g.Status, g.Guild, g.Secret, format, g.Kind, g.Level, g.NoGuess, g.Mode, g.Player, g.Round, g.Locale, g.Channel, g.BeganAt, g.Lesson)...)
}

// Taken reports whether a game or a round has an id, which stays locked for the
// rest of an Update.
func (tx *Tx) Taken(id ID) (bool, error) {
	if err := tx.sql.Lock(int64(id)); err != nil {
		return false, err
	}
	found, err := tx.findID(`SELECT id FROM games WHERE id = $1 UNION ALL SELECT id FROM rounds WHERE id = $1`, id)
	return found != 0, err
}

// DeleteGame removes a game that has no result, with its moves and seats.
func (tx *Tx) DeleteGame(id ID) error {
	return tx.execAll(id,
		`DELETE FROM moves WHERE game_id = $1`,
		`DELETE FROM seats WHERE game_id = $1`,
		`DELETE FROM games WHERE id = $1`)
}

// FreeGame finds a player's running free-play game, or 0.
func (tx *Tx) FreeGame(player ID, kind engine.Kind) (ID, error) {
	return tx.OnlyGame(player, kind, Solo)
}

// OnlyGame finds a player's running game in a mode that allows them one, or 0.
func (tx *Tx) OnlyGame(player ID, kind engine.Kind, mode Mode) (ID, error) {
	return tx.findID(`SELECT id FROM games WHERE player_id = $1 AND kind = $2 AND status = 1 AND mode = $3
		AND `+kept("$1", "id + 0"), player, kind, mode)
}

// TouchedGame finds the running game of their own that a player touched last. It
// returns 0 if there is none, or if one of that kind has ended since. It stays for
// programs written against the first release: the bot uses RunningGame.
func (tx *Tx) TouchedGame(player ID, kind engine.Kind) (ID, error) {
	id, touchedBy, err := tx.RunningGame(player, kind)
	if touchedBy == 0 {
		return 0, err
	}
	return id, err
}

// RunningGame is TouchedGame with the interaction that touched it. If one of that
// kind has ended since, that is 0, and the game is their newest.
func (tx *Tx) RunningGame(player ID, kind engine.Kind) (id, touchedBy ID, err error) {
	_, err = tx.sql.Get(`SELECT id, touched_by FROM games WHERE player_id = $1 AND kind = $2 AND status = 1 AND mode <> $3
		AND `+kept("$1", "id + 0")+` ORDER BY touched_by DESC, id + 0 DESC LIMIT 1`, []any{player, kind, Coop}, &id, &touchedBy)
	return id, touchedBy, err
}

// LastKind is the puzzle that a player started last, or empty.
func (tx *Tx) LastKind(player ID) (engine.Kind, error) {
	var kind engine.Kind
	// The + 0 keeps PostgreSQL from walking back through everybody's games.
	_, err := tx.sql.Get(`SELECT kind FROM games WHERE player_id = $1 AND `+kept("$1", "id + 0")+` ORDER BY id + 0 DESC LIMIT 1`, []any{player}, &kind)
	return kind, err
}

// LastBoard is the board of a player's latest free-play game. Its Level is
// empty if they have none.
func (tx *Tx) LastBoard(player ID, kind engine.Kind) (Board, error) {
	b := Board{Kind: kind}
	_, err := tx.sql.Get(`SELECT level, no_guess FROM games WHERE player_id = $1 AND kind = $2 AND mode = $3
		AND `+kept("$1", "id + 0")+` ORDER BY id DESC LIMIT 1`, []any{player, kind, Solo}, &b.Level, &b.NoGuess)
	return b, err
}

// AddMove appends a move to a game's history.
func (tx *Tx) AddMove(game ID, m Move) error {
	return tx.exec(`INSERT INTO moves (game_id, number, player_id, elapsed, move) VALUES ($1, $2, $3, $4, $5)`,
		game, m.Number, m.Player, m.Elapsed, m.Text)
}

// DeleteMove takes a move out of a game's history.
func (tx *Tx) DeleteMove(game ID, number int) error {
	return tx.exec(`DELETE FROM moves WHERE game_id = $1 AND number = $2`, game, number)
}

// Moves reads a game's history in order.
func (tx *Tx) Moves(game ID) ([]Move, error) {
	return list(tx, `SELECT number, CASE WHEN `+kept("m.player_id", "game_id")+` THEN player_id END, elapsed, move
		FROM moves m WHERE game_id = $1 ORDER BY number`,
		[]any{game}, func(m *Move) []any { return []any{&m.Number, &m.Player, &m.Elapsed, &m.Text} })
}

// HasMove reports whether any of a game's moves starts with a word.
func (tx *Tx) HasMove(game ID, word string) (bool, error) {
	found, err := tx.findID(`SELECT game_id FROM moves WHERE game_id = $1 AND move LIKE $2 LIMIT 1`, game, word+" %")
	return found != 0, err
}

// Seat is one player's part in a co-op game.
type Seat struct {
	Member
	// LastMove is the number of their latest move, or 0.
	Moves, LastMove int
	// Controls holds what is theirs alone, such as the row that they are building.
	Controls []byte
}

// Seats lists a co-op game's players, the most recently active first.
func (tx *Tx) Seats(g *Game) ([]Seat, error) {
	seats, err := list(tx, `SELECT s.player_id, COALESCE(n.name, ''), moves, last_move, controls FROM seats s
	LEFT JOIN names n ON n.player_id = s.player_id AND n.guild_id = (SELECT guild_id FROM games WHERE id = $1)
	WHERE game_id = $1 AND `+kept("s.player_id", "game_id")+` ORDER BY touched_by DESC, s.player_id`, []any{g.ID},
		func(s *Seat) []any { return append(memberFields(&s.Member), &s.Moves, &s.LastMove, &s.Controls) })
	if slices.ContainsFunc(seats, func(s Seat) bool { return s.Player == tx.player }) {
		tx.seated = g.ID
	}
	return seats, err
}

// SaveSeat stores a player's part in a co-op game. While their deletion is under
// way it returns ErrBusy for a game from before it, where old and new would mix.
func (tx *Tx) SaveSeat(game ID, s Seat) error {
	query := `INSERT INTO seats (game_id, player_id, moves, last_move, controls, touched_by)
		SELECT $1, $2, $3, $4, $5, $6 WHERE ` + kept("$2", "$1") + ` ON CONFLICT (game_id, player_id) DO UPDATE
		SET moves = $3, last_move = $4, controls = $5, touched_by = $6`
	args := []any{game, s.Player, s.Moves, s.LastMove, s.Controls, tx.interaction}
	// Their seat was there under their lock, so no deletion is in the way, and no count is needed.
	if game == tx.seated && s.Player == tx.player && !tx.erased {
		return tx.exec(query, args...)
	}
	saved, err := tx.sql.Exec(query, args...)
	if err == nil && saved == 0 {
		return fmt.Errorf("%w: the player's earlier games are still being deleted", ErrBusy)
	}
	return err
}
