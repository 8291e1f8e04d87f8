package store

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

// Tally is a player's own statistics on one board.
type Tally struct {
	Board
	Class                           Class
	Played, Won, Streak, BestStreak int
	// Best is the best win, if Won is above 0.
	Best Score
}

func (t Tally) sortKey() string {
	return fmt.Sprintf("%s %s %t %s", t.Kind, t.Level, t.NoGuess, t.Class)
}

// RunLength is how many wins in a row make the mean that ByMean ranks.
const RunLength = 5

// A score is packed into one number that sorts and adds up as scores do: turns
// above the time. Five times of the longest, over four years, still fit below.
const (
	turnsShift  = 40
	longestTime = 1<<37 - 1
	// recentSize is a packed score and whether it was paused.
	recentSize = 9
)

func pack(s Score) int64 { return int64(s.Turns)<<turnsShift + int64(min(s.Elapsed, longestTime)) }

// mark is the best that a tally has reached by one measure. Lower is better, so
// counts are negated. It is unset while at is 0.
type mark struct {
	value  int64
	at     Millis
	paused bool
}

func (m *mark) offer(next mark) bool {
	better := m.at == 0 || next.value < m.value
	if better {
		*m = next
	}
	return better
}

func (m mark) score() Score {
	return Score{int(m.value >> turnsShift), Millis(m.value & (1<<turnsShift - 1)), m.paused}
}

type tallyKey struct {
	player, guild ID
	board         Board
	class         Class
	period        Period
}

func (k tallyKey) args() []any {
	return []any{k.guild, k.player, k.board.Kind, k.board.Level, k.board.NoGuess, k.class, k.period}
}

// tally is one row of the tallies table.
type tally struct {
	tallyKey
	stretch
	lastAt                   Millis
	played, run              int
	recent                   []byte
	best, five, wins, streak mark
}

const (
	tallyWhere = `guild_id = $1 AND player_id = $2 AND kind = $3 AND level = $4 AND no_guess = $5 AND class = $6 AND period = $7`

	tallyColumns = `season, since, last_at, played, run, recent, best, best_at, best_paused, five, five_at, five_paused, wins, wins_at, streak, streak_at`
)

func (t *tally) fields() []any {
	return []any{&t.season, &t.since, &t.lastAt, &t.played, &t.run, &t.recent, &t.best.value, &t.best.at, &t.best.paused,
		&t.five.value, &t.five.at, &t.five.paused, &t.wins.value, &t.wins.at, &t.streak.value, &t.streak.at}
}

func (t *tally) public() Tally {
	return Tally{t.board, t.class, t.played, int(-t.wins.value), t.run, int(-t.streak.value), t.best.score()}
}

// add counts a result, and reports whether it is the best so far. A new stretch
// starts the tally again.
func (t *tally) add(s stretch, r Result) bool {
	if s != t.stretch {
		*t = tally{tallyKey: t.tallyKey, stretch: s}
	}
	t.lastAt = r.FinishedAt
	t.played++
	if !r.Won {
		t.endRun()
		return false
	}
	t.run++
	t.wins.offer(mark{value: t.wins.value - 1, at: r.FinishedAt})
	t.streak.offer(mark{value: -int64(t.run), at: r.FinishedAt})
	t.addRecent(r)
	return t.best.offer(mark{pack(r.Score), r.FinishedAt, r.Score.Paused})
}

// addInServer is add for a tally that compares players.
func (t *tally) addInServer(s stretch, r Result) bool {
	if r.Hinted {
		t.endRun()
		return false
	}
	r.Score = r.Compared()
	return t.add(s, r)
}

func (t *tally) endRun() { t.run, t.recent = 0, nil }

func (t *tally) addRecent(r Result) {
	var paused byte
	if r.Score.Paused {
		paused = 1
	}
	t.recent = append(binary.BigEndian.AppendUint64(t.recent, uint64(pack(r.Score))), paused)
	if len(t.recent) < RunLength*recentSize {
		return
	}
	t.recent = t.recent[len(t.recent)-RunLength*recentSize:]
	sum := mark{at: r.FinishedAt}
	for win := range slices.Chunk(t.recent, recentSize) {
		sum.value += int64(binary.BigEndian.Uint64(win))
		sum.paused = sum.paused || win[recentSize-1] != 0
	}
	t.five.offer(sum)
}

// tally reads a tally, which is empty if it has no row.
func (tx *Tx) tally(key tallyKey) (*tally, error) {
	t := &tally{tallyKey: key}
	var erased Millis
	err := tx.get(`SELECT `+tallyColumns+`, `+erasedTallies("$2")+` FROM (SELECT 1) one LEFT JOIN tallies ON `+tallyWhere,
		key.args(), append(t.fields(), &erased)...)
	if key.guild == 0 && t.lastAt <= erased {
		// Record dates the next result after lastAt, which keeps it clear of the deletion.
		t = &tally{tallyKey: key, lastAt: erased}
	}
	return t, err
}

func (tx *Tx) saveTally(t *tally) error {
	return tx.exec(`INSERT INTO tallies (guild_id, player_id, kind, level, no_guess, class, period, `+tallyColumns+`)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23)
		ON CONFLICT (player_id, guild_id, kind, level, no_guess, class, period) DO UPDATE
		SET (`+tallyColumns+`) = ($8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23)`,
		append(t.args(), t.season, t.since, t.lastAt, t.played, t.run, t.recent, t.best.value, t.best.at, t.best.paused,
			t.five.value, t.five.at, t.five.paused, t.wins.value, t.wins.at, t.streak.value, t.streak.at)...)
}

// Tallies lists a player's own statistics for every board and class they have played.
func (tx *Tx) Tallies(player ID) ([]Tally, error) { return tx.RecentTallies(player, math.MaxInt32) }

// RecentTallies is Tallies with all the ranked ones, which are few, and only so
// many of the others, those played last.
func (tx *Tx) RecentTallies(player ID, others int) ([]Tally, error) {
	own := `SELECT kind, level, no_guess, class, ` + tallyColumns + ` FROM ` + ownTallies
	rows, err := list(tx, own+` AND class = $2 UNION ALL SELECT * FROM (`+own+` AND class <> $2 ORDER BY last_at DESC LIMIT $3) others`,
		[]any{player, Ranked, others},
		func(t *tally) []any {
			return append([]any{&t.board.Kind, &t.board.Level, &t.board.NoGuess, &t.class}, t.fields()...)
		})
	tallies := make([]Tally, len(rows))
	for i := range rows {
		tallies[i] = rows[i].public()
	}
	// The order of text in PostgreSQL depends on the server's locale.
	slices.SortFunc(tallies, func(a, b Tally) int { return cmp.Compare(a.sortKey(), b.sortKey()) })
	return tallies, err
}
