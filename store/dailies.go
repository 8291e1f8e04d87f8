package store

import (
	"errors"
	"time"

	"pegmine/engine"
	"pegmine/internal/terms"
)

// CountDailyIn makes a player's daily count in a server, whether they have played
// it yet or not. If they have finished it, follow it with ScoreDaily.
func (tx *Tx) CountDailyIn(guild, player ID, kind engine.Kind, day Day) error {
	if guild == 0 {
		return nil
	}
	return tx.exec(`INSERT INTO entries (player_id, day, kind, guild_id, month) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		player, day, kind, guild, day.Month())
}

// ScoreDaily gives a daily's points to the servers where it counts and that do not have them yet.
func (tx *Tx) ScoreDaily(r Result, day Day) error {
	if r.Points == 0 {
		return nil
	}
	if err := tx.lockRecords(r.Player); err != nil {
		return err
	}
	guilds, err := tx.listIDs(`SELECT guild_id FROM entries WHERE `+ofDaily+` AND game_id = 0 ORDER BY guild_id`, r.Player, day, r.Kind)
	if err != nil {
		return err
	}
	for _, guild := range guilds {
		in, err := tx.listing(guild, r.Player)
		if err == nil {
			err = tx.fillEntry(r, day, guild, in.season.Number, in.listed)
		}
		if err == nil && in.listed {
			err = tx.addTotals(ofDaily+` AND guild_id = $4`, r.Player, day, r.Kind, guild)
		}
		// A daily that was begun elsewhere keeps this server's posts going too.
		if err == nil {
			err = tx.NotePlay(guild, r.FinishedAt.Time())
		}
		// Sunday's puzzle may be finished after the champion has been named.
		if err == nil && day.Week() < in.calendar.Day(r.FinishedAt.Time()).Week() {
			err = tx.recrown(guild)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

const ofDaily = `player_id = $1 AND day = $2 AND kind = $3`

func (tx *Tx) fillEntry(r Result, day Day, guild ID, season int, listed bool) error {
	score, wins := r.Compared(), 0
	if r.Won {
		wins = 1
	}
	return tx.exec(`UPDATE entries SET game_id = $5, season = $6, points = $7, wins = $8, turns = $9, elapsed = $10, finished_at = $11,
		listed = $12, struck = $13 WHERE `+ofDaily+` AND guild_id = $4`,
		r.Player, day, r.Kind, guild, r.Game, season, r.Points, wins, score.Turns, score.Elapsed, r.FinishedAt, listed, r.Struck && r.Guild == guild)
}

// DayStandings are one daily's winners in one server, less the hidden and the struck.
type DayStandings struct {
	// Played counts the losers too.
	Played, Won int
	Standings   []Standing
	// Own has Rank 0 if the caller is not among the winners.
	Own Standing
}

const (
	dayEntries = `FROM entries WHERE guild_id = $1 AND day = $2 AND kind = $3 AND listed`
	dayOrder   = `turns, elapsed, finished_at, player_id`
)

// DayStandings reads the first winners of a daily, and the caller's own line wherever it is.
func (tx *Tx) DayStandings(guild ID, kind engine.Kind, day Day, first int, caller ID) (d DayStandings, err error) {
	if err = tx.get(`SELECT COUNT(*), SUM(wins) `+dayEntries, []any{guild, day, kind}, &d.Played, &d.Won); err != nil || d.Won == 0 {
		return d, err
	}
	d.Standings, err = list(tx, `SELECT player_id, `+nameInServer+`, turns, elapsed FROM (SELECT `+dayOrder+` `+dayEntries+`
		AND wins = 1 ORDER BY `+dayOrder+` LIMIT $4) t ORDER BY `+dayOrder, []any{guild, day, kind, first}, dayFields)
	for i := range d.Standings {
		d.Standings[i].Rank = i + 1
	}
	if err == nil {
		d.Own, err = tx.dayStanding(guild, kind, day, caller, d.Won)
	}
	return d, err
}

func dayFields(s *Standing) []any {
	return append(memberFields(&s.Member), &s.Score.Turns, &s.Score.Elapsed)
}

// dayStanding is one player's line of DayStandings. It counts only so many ahead of them.
func (tx *Tx) dayStanding(guild ID, kind engine.Kind, day Day, player ID, most int) (s Standing, err error) {
	var finished Millis
	// The + 0 keeps the search to the player's own row.
	err = tx.get(`SELECT player_id, `+nameInServer+`, turns, elapsed, finished_at FROM entries t
		WHERE guild_id + 0 = $1 AND day = $2 AND kind = $3 AND player_id = $4 AND listed AND wins = 1`,
		[]any{guild, day, kind, player}, append(dayFields(&s), &finished)...)
	if errors.Is(err, ErrNotFound) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	err = tx.get(`SELECT COUNT(*) + 1 FROM (SELECT 1 `+dayEntries+` AND wins = 1 AND (`+dayOrder+`) < ($4, $5, $6, $7) ORDER BY `+dayOrder+` LIMIT $8) better`,
		[]any{guild, day, kind, s.Score.Turns, s.Score.Elapsed, finished, player, most}, &s.Rank)
	return s, err
}

// DailyPlaces is a player's place among a daily's winners and in its week's table. Each is 0 if
// they have none, and LastPlace + 1 for any that is further down.
func (tx *Tx) DailyPlaces(guild ID, kind engine.Kind, day Day, player ID) (inDay, inWeek int, _ error) {
	own, ownErr := tx.dayStanding(guild, kind, day, player, terms.LastPlace)
	week, err := tx.Total(WeekTable(guild, day), player)
	return own.Rank, week.Rank, errors.Join(ownErr, err)
}

// DailyStreak counts the days in a row on which a player played the daily to its end
// before its solution was out. Today does not break it unless it was given up, and nor
// does yesterday's game while it runs.
func (tx *Tx) DailyStreak(player ID, kind engine.Kind, today Day) (int, error) {
	type daily struct {
		day    Day
		status engine.Status
		// finished is 0 for a game that runs or was given up.
		finished Millis
	}
	days, err := list(tx, `SELECT r.day, g.status, (SELECT finished_at FROM results WHERE player_id = $1 AND game_id = g.id AND NOT gave_up AND g.moves > 0)
		FROM games g JOIN rounds r ON r.id = g.round_id WHERE g.player_id = $1 AND g.kind = $2 AND g.mode = $3
		AND `+ownerKept+` ORDER BY r.day DESC`, []any{player, kind, Daily}, func(d *daily) []any { return []any{&d.day, &d.status, &d.finished} })
	streak, next := 0, today-1
	for _, d := range days {
		played := d.finished != 0 && d.finished < MillisOf(d.day.Closes())
		waiting := d.status == engine.Running && d.day >= today-1
		if d.day < next || !played && !waiting {
			break
		}
		if played {
			streak++
		}
		// Tomorrow's puzzle, played in a server further east, does not need today's yet.
		if next = d.day - 1; next == today {
			next--
		}
	}
	return streak, err
}

// DayPodium is the first lines of a server's points on one day, in both games, and how many played.
func (tx *Tx) DayPodium(guild ID, day Day, n int) (podium []Total, played int, err error) {
	podium, err = list(tx, `SELECT `+totalColumns+`, played FROM (SELECT player_id, -SUM(points) AS points, -SUM(wins) AS wins,
		SUM(wins * elapsed) AS elapsed, COUNT(*) OVER () AS played FROM entries WHERE guild_id = $1 AND day = $2 AND listed
		GROUP BY player_id ORDER BY 2, 3, 4, 1 LIMIT $3) t ORDER BY t.points, t.wins, elapsed, player_id`, []any{guild, day, n},
		func(t *Total) []any { return append(totalFields(t), &played) })
	for i := range podium {
		podium[i].Rank = i + 1
	}
	return podium, played, err
}

// ServerStreak counts the days in a row, up to one, on which somebody played a daily in a server.
func (tx *Tx) ServerStreak(guild ID, last Day) (days int, err error) {
	err = tx.get(`WITH RECURSIVE back (date) AS (SELECT CAST($2 AS BIGINT) UNION ALL SELECT date - 1 FROM back
		WHERE EXISTS (SELECT 1 FROM entries WHERE guild_id = $1 AND day = date AND listed)) SELECT COUNT(*) - 1 FROM back`, []any{guild, last}, &days)
	return days, err
}

// PastDaily is a day's puzzle, and a player's game of it or 0.
type PastDaily struct {
	Day    Day
	Game   ID
	Status engine.Status
}

// PastDailies lists the dailies that are open to a player, newest first: those that
// they have finished, and those whose date has ended in every zone.
func (tx *Tx) PastDailies(player ID, kind engine.Kind, now time.Time, skip, limit int) ([]PastDaily, error) {
	return list(tx, `SELECT day, g.id, g.status FROM rounds r
		LEFT JOIN games g ON g.round_id = r.id AND g.round_id <> 0 AND g.player_id = $1 AND `+ownerKept+`
		WHERE r.kind = $2 AND day <> 0 AND (day < $3 OR g.status <> 1) ORDER BY day DESC LIMIT $4 OFFSET $5`,
		[]any{player, kind, oldestOpen(now), limit, skip}, func(d *PastDaily) []any { return []any{&d.Day, &d.Game, &d.Status} })
}
