package store

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Period is the stretch of time that a leaderboard covers, by the server's
// calendar. A level's weeks and months end with the season too. Weeks start on Monday. The values are stored.
type Period string

// The periods.
const (
	AllTime Period = "all"
	Month   Period = "month"
	Week    Period = "week"
)

// periods runs from the longest to the shortest.
var periods = []Period{AllTime, Month, Week}

// stretch names one run of a period: a season, and the start of a week or month.
type stretch struct {
	season int
	since  Millis
}

func (p Period) stretch(season Season, day Day) stretch {
	switch p {
	case Month:
		return stretch{season.Number, MillisOf(day.Month().Start())}
	case Week:
		return stretch{season.Number, MillisOf(day.Week().Start())}
	case AllTime:
	}
	return stretch{season: season.Number}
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

// ranked selects exactly one stretch of a measure's index. Server 0 has none:
// its players are strangers to each other.
const ranked = `FROM tallies WHERE guild_id = $1 AND kind = $2 AND level = $3 AND no_guess = $4
	AND period = $5 AND season = $6 AND since = $7 AND guild_id <> 0 AND {x}_at <> 0`

const ahead = ranked + ` AND ({x}, {x}_at, player_id) < ($8, $9, $10)`

func rankedArgs(guild ID, b Board, p Period, s stretch, more ...any) []any {
	return append([]any{guild, b.Kind, b.Level, b.NoGuess, p, s.season, s.since}, more...)
}

type markedMember struct {
	Member
	mark
}

func markedFields(m *markedMember) []any {
	return append(memberFields(&m.Member), &m.value, &m.at, &m.paused)
}

func (m markedMember) standing(by Measure, rank int) Standing {
	if by == ByWins || by == ByStreak {
		return Standing{Member: m.Member, Rank: rank, Count: int(-m.value)}
	}
	return Standing{Member: m.Member, Rank: rank, Score: m.score()}
}

// Leaderboard reads a page, and the caller's own line wherever it is. Outside a
// server it is empty.
func (tx *Tx) Leaderboard(q Ranking) (board Leaderboard, err error) {
	sql := measureSQL[q.By]
	if sql == nil || !slices.Contains(periods, q.Period) {
		return board, fmt.Errorf("no leaderboard by %q for the period %q", q.By, q.Period)
	}
	in, err := tx.listing(q.Guild, 0)
	if board.Season = in.season; err != nil {
		return board, err
	}
	s := q.Period.stretch(in.season, in.calendar.Day(q.Now))
	own, at, err := tx.ownMark(q, s)
	if err != nil {
		return board, err
	}
	all := ladder{sql.Replace(ranked), sql.Replace(`{x}, {x}_at, player_id`), rankedArgs(q.Guild, q.Board, q.Period, s)}
	var rank int
	if board.Players, rank, err = all.count(tx, at); err != nil || board.Players == 0 {
		return board, err
	}
	if board.Page = clampPage(q.Page, board.Players); rank > 0 {
		board.Own = own.standing(q.By, rank)
	}
	page, args := all.page(sql.Replace(`player_id, {x} AS score, {x}_at AS reached, {paused} AS paused`), board.Page, board.Players)
	rows, err := list(tx, `SELECT player_id, `+nameInServer+`, score, reached, paused FROM `+page+` t ORDER BY score, reached, player_id`, args, markedFields)
	for i, row := range rows {
		board.Standings = append(board.Standings, row.standing(q.By, board.Page*PageSize+i+1))
	}
	return board, err
}

// ownMark has a nil place if the caller is not on the leaderboard.
func (tx *Tx) ownMark(q Ranking, s stretch) (own markedMember, _ place, _ error) {
	var from stretch
	_, err := tx.sql.Get(measureSQL[q.By].Replace(`SELECT player_id, `+nameInServer+`, {x}, {x}_at, {paused}, season, since FROM tallies t WHERE `+tallyWhere),
		tallyKey{q.Caller, q.Guild, q.Board, Ranked, q.Period}.args(), append(markedFields(&own), &from.season, &from.since)...)
	if q.Guild == 0 || own.at == 0 || from != s {
		return own, nil, err
	}
	return own, place{own.value, own.at, q.Caller}, err
}

var topPlaceSQL = measureSQL[ByBest].Replace(`SELECT COUNT(*) FROM
	(SELECT 1 ` + ahead + ` ORDER BY {x}, {x}_at, player_id LIMIT ` + strconv.Itoa(PageSize) + `) better`)

// topPlace is a tally's place by best result, or 0 if that is past the first
// page. It counts no further, so a crowded server costs no more.
func (tx *Tx) topPlace(t *tally) (int, error) {
	var better int
	err := tx.get(topPlaceSQL, rankedArgs(t.guild, t.board, t.period, t.stretch, t.best.value, t.best.at, t.player), &better)
	if better >= PageSize {
		return 0, err
	}
	return better + 1, err
}

// FilledBoards lists those of some boards on whose leaderboard anybody is. The
// ranking's own Board, Page and Caller do not matter.
func (tx *Tx) FilledBoards(q Ranking, boards []Board) (found []Board, _ error) {
	in, err := tx.listing(q.Guild, 0)
	if err != nil || measureSQL[q.By] == nil || len(boards) == 0 {
		return nil, err
	}
	s := q.Period.stretch(in.season, in.calendar.Day(q.Now))
	args, asked := []any{q.Guild, q.Period, s.season, s.since}, make([]string, len(boards))
	for i, b := range boards {
		args = append(args, b.Kind, b.Level, b.NoGuess)
		asked[i] = fmt.Sprintf("(CAST($%d AS TEXT), CAST($%d AS TEXT), CAST($%d AS BOOLEAN))", len(args)-2, len(args)-1, len(args))
	}
	return list(tx, measureSQL[q.By].Replace(`SELECT column1, column2, column3 FROM (SELECT b.*, (SELECT {x} FROM tallies
		WHERE guild_id = $1 AND period = $2 AND season = $3 AND since = $4 AND kind = column1 AND level = column2 AND no_guess = column3
		AND guild_id <> 0 AND {x}_at <> 0 ORDER BY {x} LIMIT 1) AS leader FROM (VALUES `+strings.Join(asked, ", ")+`) b) asked WHERE leader IS NOT NULL`), args,
		func(b *Board) []any { return []any{&b.Kind, &b.Level, &b.NoGuess} })
}
