package store

import (
	"cmp"
	"math"
)

// Class says which statistics a result counts in. The values are stored.
type Class string

// The classes. Only ranked results reach a leaderboard.
const (
	Ranked   Class = "ranked"
	Unranked Class = "unranked"
	Together Class = "coop"
	// Shared is a game whose secret several players got.
	Shared Class = "shared"
)

// Score is how well a game went. Fewer turns are better, and then less time.
type Score struct {
	// Turns is 0 in a puzzle where time alone decides.
	Turns   int
	Elapsed Millis
	// Paused marks a time during which the clock was stopped.
	Paused bool
}

// Compare orders scores from best to worst.
func (s Score) Compare(other Score) int {
	return cmp.Or(cmp.Compare(s.Turns, other.Turns), cmp.Compare(s.Elapsed, other.Elapsed))
}

// Result is how a played game ended for one player.
type Result struct {
	Game, Player, Guild, Round ID
	Board
	Class Class
	Won   bool
	Score Score
	// Effort is the puzzle's own measure of the work done: Minesweeper's 3BV.
	Effort     int
	FinishedAt Millis
	// Lasted is the time with its stops, or 0 if there were none.
	Lasted Millis
	// Hinted says that only a hint kept it from being ranked, which ends the ranked streak.
	Hinted, GaveUp bool
	// Points are what a daily or a tournament's puzzle earned.
	Points int
	// Struck says that a server's managers took it off their leaderboards.
	Struck bool
	// PersonalBest, Place and PlaceIn are set by Record. Place is the place that
	// the result took among the server's ten best, or 0, and PlaceIn the longest
	// period for which it did.
	PersonalBest bool
	Place        int
	PlaceIn      Period
}

// Compared is the score by which players are compared. It counts the stops,
// because a screenshot outlasts a hidden board.
func (r Result) Compared() Score {
	r.Score.Elapsed = max(r.Score.Elapsed, r.Lasted)
	return r.Score
}

const resultColumns = `game_id, player_id, guild_id, round_id, kind, level, no_guess, class, won,
	turns, elapsed, paused, effort, finished_at, struck, record, place, place_in, lasted, hinted, gave_up, points`

func resultFields(r *Result) []any {
	return []any{&r.Game, &r.Player, &r.Guild, &r.Round, &r.Kind, &r.Level, &r.NoGuess, &r.Class, &r.Won,
		&r.Score.Turns, &r.Score.Elapsed, &r.Score.Paused, &r.Effort, &r.FinishedAt, &r.Struck, &r.PersonalBest, &r.Place, &r.PlaceIn,
		&r.Lasted, &r.Hinted, &r.GaveUp, &r.Points}
}

// lockRecords guards a player's results and tallies, which other people's
// interactions change too. Within one Update, take players in ascending order.
func (tx *Tx) lockRecords(player ID) error { return tx.sql.Lock(-int64(player)) }

// Record stores a result and brings the statistics and leaderboards up to date.
// Its cost does not depend on how many results there are. Record the results of
// one game in ascending order of player.
//
// Presses can overtake each other, yet a streak needs one order. So FinishedAt
// moves to just after the player's last result of that board and class, if it
// is not later already.
func (tx *Tx) Record(r *Result) error {
	if err := tx.lockRecords(r.Player); err != nil {
		return err
	}
	// Somebody else's press may have read the player's seat just before they asked to be deleted.
	if r.Class == Together {
		left, err := tx.findID(`SELECT player_id FROM erasures WHERE player_id = $1 AND last_id >= $2`, r.Player, r.Game)
		if err != nil || left != 0 {
			return err
		}
	}
	own, err := tx.tally(tallyKey{r.Player, 0, r.Board, r.Class, AllTime})
	if err != nil {
		return err
	}
	r.FinishedAt = max(r.FinishedAt, own.lastAt+1)
	if r.Hinted {
		if err := tx.endOwnRun(r); err != nil {
			return err
		}
	}
	r.Struck, r.Place, r.PlaceIn = false, 0, ""
	r.PersonalBest = own.add(stretch{}, *r) && r.Class == Ranked
	if err := tx.saveTally(own); err != nil {
		return err
	}
	var counted stamp
	if r.Guild != 0 && (r.Class == Ranked || r.Class == Shared || r.Hinted) {
		if counted, err = tx.countInServer(r); err != nil {
			return err
		}
	}
	return tx.exec(`INSERT INTO results (`+resultColumns+`, season, day)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, FALSE, $15, $16, $17, $18, $19, $20, $21, $22, $23)`,
		r.Game, r.Player, r.Guild, r.Round, r.Kind, r.Level, r.NoGuess, r.Class, r.Won, r.Score.Turns, r.Score.Elapsed, r.Score.Paused,
		r.Effort, r.FinishedAt, r.PersonalBest, r.Place, r.PlaceIn, r.Lasted, r.Hinted, r.GaveUp, r.Points, counted.season, counted.day)
}

// endOwnRun gives a hinted result its place among the ranked ones, whose streak it ends.
func (tx *Tx) endOwnRun(r *Result) error {
	ranked, err := tx.tally(tallyKey{r.Player, 0, r.Board, Ranked, AllTime})
	if err != nil || ranked.played == 0 {
		return err
	}
	r.FinishedAt = max(r.FinishedAt, ranked.lastAt+1)
	ranked.lastAt = r.FinishedAt
	ranked.endRun()
	return tx.saveTally(ranked)
}

// stamp is a server's season and date at the end of a game. It is stored, since times
// alone cannot say whether a result was saved before a new season or a change of zone.
type stamp struct {
	season int
	day    Day
}

// countInServer puts a result on its server's leaderboards.
func (tx *Tx) countInServer(r *Result) (stamp, error) {
	in, err := tx.listing(r.Guild, r.Player)
	if err != nil || r.Class == Shared {
		return stamp{}, err
	}
	at := stamp{in.season.Number, in.calendar.Day(r.FinishedAt.Time())}
	if r.FinishedAt < in.season.Since {
		at.season--
	}
	if at.season != in.season.Number || !in.listed {
		return at, nil
	}
	for _, period := range periods {
		t, err := tx.tally(tallyKey{r.Player, r.Guild, r.Board, Ranked, period})
		if err != nil {
			return stamp{}, err
		}
		best := t.addInServer(period.stretch(in.season, at.day), *r)
		if t.played == 0 {
			continue
		}
		if err := tx.saveTally(t); err != nil {
			return stamp{}, err
		}
		if !best || r.Place > 0 {
			continue
		}
		if r.Place, err = tx.topPlace(t); err != nil {
			return stamp{}, err
		}
		if r.Place > 0 {
			r.PlaceIn = period
		}
	}
	return at, nil
}

// Result reads a player's result in a game.
func (tx *Tx) Result(player, game ID) (Result, error) {
	var r Result
	err := tx.get(`SELECT `+resultColumns+` FROM results WHERE player_id = $1 AND game_id = $2 AND `+kept("$1", "game_id"),
		[]any{player, game}, resultFields(&r)...)
	return r, err
}

// Results lists a player's results on one board, oldest first.
func (tx *Tx) Results(player ID, b Board) ([]Result, error) {
	return tx.RecentResults(player, b, math.MaxInt32)
}

// RecentResults is Results with only so many, of the games begun last.
func (tx *Tx) RecentResults(player ID, b Board, limit int) ([]Result, error) {
	return list(tx, `SELECT * FROM (SELECT `+resultColumns+` FROM results
		WHERE player_id = $1 AND kind = $2 AND level = $3 AND no_guess = $4 AND `+kept("$1", "game_id")+`
		ORDER BY game_id DESC LIMIT $5) recent ORDER BY finished_at, game_id`,
		[]any{player, b.Kind, b.Level, b.NoGuess, limit}, resultFields)
}

// ServerResults lists the results that count for a player on a server's
// leaderboards this season, oldest first.
func (tx *Tx) ServerResults(guild, player ID) ([]Result, error) {
	return list(tx, `SELECT `+resultColumns+` FROM results
		WHERE player_id = $1 AND guild_id = $2 AND NOT struck AND NOT hinted AND `+kept("$1", "game_id")+`
		AND season = COALESCE((SELECT number FROM seasons WHERE guild_id = $2), 1)
		ORDER BY finished_at, game_id`, []any{player, guild}, resultFields)
}

// BestWins lists up to limit of the wins among ServerResults: the best of each
// board, then the second best of each, and so on.
func (tx *Tx) BestWins(guild, player ID, limit int) ([]Result, error) {
	const byScore = `turns, ` + withStops + `, finished_at, game_id`
	// Only the keys are sorted, since there may be very many.
	return list(tx, `SELECT `+resultColumns+` FROM (SELECT game_id AS id, ROW_NUMBER() OVER (PARTITION BY kind, level, no_guess ORDER BY `+byScore+`) AS nth
		FROM results r WHERE player_id = $1 AND guild_id = $2 AND won AND NOT struck AND NOT hinted AND `+kept("$1", "game_id")+`
		AND season = COALESCE((SELECT number FROM seasons WHERE guild_id = $2), 1) ORDER BY nth, `+byScore+` LIMIT $3) best
		CROSS JOIN results r WHERE player_id = $1 AND game_id = best.id ORDER BY nth, `+byScore, []any{player, guild, limit}, resultFields)
}

// Achievement names something that a player can earn. The values are stored.
type Achievement string

// Achievements maps what a player has earned to the game that earned it.
func (tx *Tx) Achievements(player ID) (map[Achievement]ID, error) {
	earned := map[Achievement]ID{}
	var a Achievement
	var game ID
	err := tx.sql.Each(`SELECT achievement, game_id FROM achievements WHERE player_id = $1`, []any{player}, []any{&a, &game}, func() error {
		earned[a] = game
		return nil
	})
	return earned, err
}

// Award records that a result earned an achievement. The first to earn it stands.
func (tx *Tx) Award(r Result, a Achievement) error {
	return tx.exec(`INSERT INTO achievements (player_id, achievement, game_id, earned_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT DO NOTHING`, r.Player, a, r.Game, r.FinishedAt)
}
