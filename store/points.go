package store

import (
	"errors"

	"pegmine/internal/terms"
)

// Table names one points table of a server.
type Table struct {
	Guild  ID
	Period Period
	// Since is the first Day of a week or a month, the number of a season, or a tournament's id.
	Since int64
}

// WeekTable is the table of the week that holds a day.
func WeekTable(guild ID, day Day) Table { return Table{guild, Week, int64(day.Week())} }

// MonthTable is the table of the month that holds a day.
func MonthTable(guild ID, day Day) Table { return Table{guild, Month, int64(day.Month())} }

// SeasonTable is the table of a season.
func SeasonTable(guild ID, number int) Table { return Table{guild, AllTime, int64(number)} }

func (t Table) args(more ...any) []any { return append([]any{t.Guild, t.Period, t.Since}, more...) }

// Total is one line of a points table, which ranks by points, then by more wins,
// then by less time in those wins.
type Total struct {
	Member
	// Rank counts from 1.
	Rank         int
	Points, Wins int
	Elapsed      Millis
}

// PointsPage is one page of a points table.
type PointsPage struct {
	Page, Players int
	Totals        []Total
	// Own has Rank 0 if the caller is not in the table.
	Own Total
}

const (
	inTable      = `FROM totals t WHERE guild_id = $1 AND period = $2 AND since = $3`
	totalOrder   = `points, wins, elapsed, player_id`
	totalColumns = `player_id, ` + nameInServer + `, -points, -wins, elapsed`

	addToTotals = ` ON CONFLICT (player_id, guild_id, period, since) DO UPDATE SET points = totals.points + excluded.points,
		wins = totals.wins + excluded.wins, elapsed = totals.elapsed + excluded.elapsed`
)

func totalFields(t *Total) []any {
	return append(memberFields(&t.Member), &t.Points, &t.Wins, &t.Elapsed)
}

// addTotals adds the listed entries that meet a condition to their week, month and season.
func (tx *Tx) addTotals(where string, args ...any) error {
	sum := func(period Period, since string) string {
		return `SELECT player_id, guild_id, '` + string(period) + `', ` + since + `, -SUM(points), -SUM(wins), SUM(wins * elapsed)
			FROM own WHERE listed GROUP BY player_id, guild_id, ` + since
	}
	// 1970 began on a Thursday.
	return tx.exec(`WITH own AS MATERIALIZED (SELECT * FROM entries WHERE `+where+`)
		INSERT INTO totals (player_id, guild_id, period, since, points, wins, elapsed) `+
		sum(Week, `day - (day + 3) % 7`)+` UNION ALL `+sum(Month, `month`)+` UNION ALL `+sum(AllTime, `season`)+addToTotals, args...)
}

// recountPoints rebuilds a player's totals in a server. The caller has locked their records.
func (tx *Tx) recountPoints(guild, player ID, listed bool) error {
	// The + 0 keeps the search to the player's own rows.
	const own = `player_id = $1 AND guild_id + 0 = $2`
	return errors.Join(
		tx.exec(`DELETE FROM totals WHERE `+own, player, guild),
		tx.exec(`UPDATE entries SET listed = NOT listed WHERE `+own+` AND listed <> ($3 AND points > 0 AND NOT struck)`, player, guild, listed),
		tx.addTotals(own, player, guild),
		tx.recountTournaments(guild, player, listed),
		tx.recrown(guild))
}

// OwnPage asks Points for the page that the caller is on.
const OwnPage = -1

// Points reads a page of a table, and the caller's own line wherever it is. A
// page past the end gives the last.
func (tx *Tx) Points(t Table, page int, caller ID) (p PointsPage, err error) {
	var at place
	if p.Own, at, err = tx.ownTotal(t, caller); err != nil {
		return p, err
	}
	if p.Players, p.Own.Rank, err = t.ladder().count(tx, at); err != nil || p.Players == 0 {
		return p, err
	}
	if page == OwnPage {
		page = (p.Own.Rank - 1) / PageSize
	}
	p.Page = clampPage(page, p.Players)
	p.Totals, err = tx.totals(t, p.Page, p.Players)
	return p, err
}

// Leaders reads the first lines of a table, a page of them at most.
func (tx *Tx) Leaders(t Table, n int) ([]Total, error) { return tx.totals(t, 0, n) }

func (t Table) ladder() ladder { return ladder{inTable, totalOrder, t.args()} }

func (tx *Tx) totals(t Table, page, players int) ([]Total, error) {
	lines, args := t.ladder().page(totalOrder, page, players)
	totals, err := list(tx, `SELECT `+totalColumns+` FROM `+lines+` t ORDER BY t.points, t.wins, elapsed, player_id`, args, totalFields)
	for i := range totals {
		totals[i].Rank = page*PageSize + i + 1
	}
	return totals, err
}

// ownTotal has no rank yet, and a nil place if the player is not in the table.
func (tx *Tx) ownTotal(t Table, player ID) (own Total, _ place, _ error) {
	found, err := tx.sql.Get(`SELECT `+totalColumns+` `+inTable+` AND player_id = $4`, t.args(player), totalFields(&own)...)
	if !found {
		return own, nil, err
	}
	return own, place{-own.Points, -own.Wins, own.Elapsed, player}, nil
}

// Total is one player's line of a table. Its Rank is 0 if they are not in it, and
// LastPlace + 1 for any that is further down.
func (tx *Tx) Total(t Table, player ID) (own Total, err error) {
	own, at, err := tx.ownTotal(t, player)
	if at == nil {
		return own, err
	}
	err = tx.get(`SELECT COUNT(*) + 1 FROM (SELECT 1 `+inTable+` AND (`+totalOrder+`) < ($4, $5, $6, $7) ORDER BY `+totalOrder+` LIMIT $8) better`,
		t.args(append(at, terms.LastPlace)...), &own.Rank)
	return own, err
}

// TablesBefore lists some of the tables of the same period that are older than one and
// have anybody in them, newest first. It steps from each to the next, past their players.
func (tx *Tx) TablesBefore(t Table, limit int) ([]Table, error) {
	tables, err := list(tx, `WITH RECURSIVE back (start, n) AS (SELECT CAST($3 AS BIGINT), 0 UNION ALL
		SELECT (SELECT MAX(since) FROM totals WHERE guild_id = $1 AND period = $2 AND since < start), n + 1 FROM back WHERE start IS NOT NULL AND n < CAST($4 AS BIGINT))
		SELECT start FROM back WHERE n > 0 AND start IS NOT NULL ORDER BY n`, t.args(limit), func(t *Table) []any { return []any{&t.Since} })
	for i := range tables {
		tables[i].Guild, tables[i].Period = t.Guild, t.Period
	}
	return tables, err
}
