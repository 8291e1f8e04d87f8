package store

import (
	"fmt"
	"strings"
	"time"
)

// Period is the stretch of time that a leaderboard covers, in UTC and within the
// server's season. Weeks start on Monday. The values are stored.
type Period string

// The periods.
const (
	AllTime Period = "all"
	Month   Period = "month"
	Week    Period = "week"
)

// periods runs from the longest to the shortest.
var periods = []Period{AllTime, Month, Week}

func (p Period) since(now Millis, season Season) Millis {
	t := now.Time()
	var start time.Time
	switch p {
	case Month:
		start = time.Date(t.Year(), t.Month(), 1, 0, 0, 0, 0, time.UTC)
	case Week:
		start = (DayOf(t) - Day(t.Weekday()+6)%7).Start()
	case AllTime:
	}
	return max(MillisOf(start), season.Since)
}

// Measure is what a leaderboard ranks by. Ties go to whoever got there first,
// and then to the lower player id.
type Measure string

// The measures.
const (
	ByBest   Measure = "best"
	ByMean   Measure = "mean"
	ByWins   Measure = "wins"
	ByStreak Measure = "streak"
)

// measureSQL fills in a query's column names for each measure.
var measureSQL = map[Measure]*strings.Replacer{
	ByBest:   strings.NewReplacer("{x}", "best", "{paused}", "best_paused"),
	ByMean:   strings.NewReplacer("{x}", "five", "{paused}", "five_paused"),
	ByWins:   strings.NewReplacer("{x}", "wins", "{paused}", "FALSE"),
	ByStreak: strings.NewReplacer("{x}", "streak", "{paused}", "FALSE"),
}

// PageSize is how many players a page of a leaderboard holds.
const PageSize = 10

// Ranking asks for a page of a server's leaderboard.
type Ranking struct {
	Guild ID
	Board
	By     Measure
	Period Period
	// Page counts from 0. One past the end gives the last.
	Page   int
	Caller ID
	Now    time.Time
}

// Standing is one line of a leaderboard.
type Standing struct {
	Member
	// Rank counts from 1.
	Rank int
	// Score is the best result, or for ByMean the sum of RunLength results.
	Score Score
	// Count is the wins or the streak.
	Count int
}

// Leaderboard is one page of a ranking.
type Leaderboard struct {
	Season        Season
	Page, Players int
	Standings     []Standing
	// Own has Rank 0 if the caller is not on the board.
	Own Standing
}

// ranked selects exactly one stretch of a measure's index.
const ranked = `FROM tallies WHERE guild_id = $1 AND kind = $2 AND level = $3 AND no_guess = $4
	AND period = $5 AND since = $6 AND {x}_at <> 0`

const ahead = ranked + ` AND ({x}, {x}_at, player_id) < ($7, $8, $9)`

func rankedArgs(guild ID, b Board, p Period, since Millis, more ...any) []any {
	return append([]any{guild, b.Kind, b.Level, b.NoGuess, p, since}, more...)
}

type markedMember struct {
	Member
	mark
}

func (m markedMember) standing(by Measure, rank int) Standing {
	if by == ByWins || by == ByStreak {
		return Standing{Member: m.Member, Rank: rank, Count: int(-m.value)}
	}
	return Standing{Member: m.Member, Rank: rank, Score: m.score()}
}

// Leaderboard reads a page, and the caller's own line wherever it is.
func (tx *Tx) Leaderboard(q Ranking) (board Leaderboard, err error) {
	sql := measureSQL[q.By]
	if sql == nil {
		return board, fmt.Errorf("no leaderboard by %q", q.By)
	}
	if board.Season, err = tx.Season(q.Guild); err != nil {
		return board, err
	}
	since := q.Period.since(MillisOf(q.Now), board.Season)
	if err := tx.get(sql.Replace(`SELECT COUNT(*) `+ranked), rankedArgs(q.Guild, q.Board, q.Period, since), &board.Players); err != nil {
		return board, err
	}
	board.Page = max(0, min(q.Page, (board.Players-1)/PageSize))
	rows, err := list(tx, sql.Replace(`SELECT t.player_id, COALESCE(n.name, ''), score, paused FROM
		(SELECT player_id, {x} AS score, {x}_at AS reached, {paused} AS paused `+ranked+`
		ORDER BY {x}, {x}_at, player_id LIMIT $7 OFFSET $8) t
		LEFT JOIN names n ON n.player_id = t.player_id AND n.guild_id = $1 ORDER BY score, reached, t.player_id`),
		rankedArgs(q.Guild, q.Board, q.Period, since, PageSize, board.Page*PageSize),
		func(m *markedMember) []any { return append(memberFields(&m.Member), &m.value, &m.paused) })
	if err != nil {
		return board, err
	}
	for i, row := range rows {
		board.Standings = append(board.Standings, row.standing(q.By, board.Page*PageSize+i+1))
	}
	board.Own, err = tx.ownStanding(q, since)
	return board, err
}

func (tx *Tx) ownStanding(q Ranking, since Millis) (Standing, error) {
	sql := measureSQL[q.By]
	own := markedMember{Member: Member{Player: q.Caller}}
	var from Millis
	_, err := tx.sql.Get(sql.Replace(`SELECT since, {x}, {x}_at, {paused} FROM tallies WHERE `+tallyWhere),
		tallyKey{q.Caller, q.Guild, q.Board, Ranked, q.Period}.args(), &from, &own.value, &own.at, &own.paused)
	if err != nil || own.at == 0 || from != since {
		return Standing{}, err
	}
	var better int
	err = tx.get(sql.Replace(`SELECT COUNT(*) `+ahead),
		rankedArgs(q.Guild, q.Board, q.Period, since, own.value, own.at, q.Caller), &better)
	return own.standing(q.By, better+1), err
}

// topPlace is a tally's place by best result, or 0 if that is past the first
// page. It counts no further, so a crowded server costs no more.
func (tx *Tx) topPlace(t *tally) (int, error) {
	var better int
	err := tx.get(measureSQL[ByBest].Replace(`SELECT COUNT(*) FROM (SELECT 1 `+ahead+` LIMIT $10) better`),
		rankedArgs(t.guild, t.board, t.period, t.since, t.best.value, t.best.at, t.player, PageSize), &better)
	if better >= PageSize {
		return 0, err
	}
	return better + 1, err
}
