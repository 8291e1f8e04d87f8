package store

import (
	"encoding/binary"
	"slices"
	"time"

	"pegmine/engine"
)

const aboutExport = "Read each record's 'plain' part; the other fields are as stored, for programs. " +
	"Pegs are numbered by colour, and _ is an empty hole. " +
	"In a minefield, # is a hidden cell, . an empty one, F a flag, * a mine, X the mine that went off and ! a wrong flag. " +
	"A game's secret, and a lost one's effort, are left out while somebody can still play it."

var statusWords = map[engine.Status]string{engine.Running: "running", engine.Won: "won", engine.Lost: "lost"}

// dateText is empty for the zero time.
func dateText(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateTime) + " UTC"
}

func (r record) millis(name string) Millis { return Millis(field[int64](r, name)) }
func (r record) date(name string) string   { return dateText(r.millis(name).Time()) }

type plainGame struct {
	Status  string `json:"status"`
	Started string `json:"started"`
	Time    string `json:"time"`
	Hinted  bool   `json:"took_a_hint"`
	plainBoard
}

func explainGame(r record) any {
	status, secret := engine.Status(field[int64](r, "status")), field[[]byte](r, "stored_secret")
	reveal := status != engine.Running && !field[bool](r, "playable")
	delete(r, "stored_secret")
	delete(r, "playable")
	if reveal {
		r["secret"] = secret
	} else if status != engine.Running {
		r["secret"] = nil
	}
	plain := plainGame{
		Status: statusWords[status], Started: dateText(field[ID](r, "id").Time()),
		Time: r.millis("spent").Duration().String(), Hinted: field[int64](r, "hinted_at") != NoHint,
	}
	// A board is not shown before its clock has started.
	if status != engine.Running || field[bool](r, "started") {
		plain.plainBoard = boardText(Game{
			Board:  Board{Kind: engine.Kind(field[string](r, "kind")), Level: field[string](r, "level")},
			Status: status, Secret: secret, Position: field[[]byte](r, "position"),
		}, reveal)
	}
	return plain
}

func explainMove(r record) any {
	return struct {
		Time string `json:"time"`
	}{r.millis("elapsed").Duration().String()}
}

func explainSeat(r record) any {
	return struct {
		Started string `json:"game_started"`
	}{dateText(field[ID](r, "game_id").Time())}
}

func explainRound(r record) any {
	plain := struct {
		Started string `json:"started"`
		Closed  string `json:"closed,omitempty"`
		Code    string `json:"code,omitempty"`
	}{Started: dateText(field[ID](r, "id").Time()), Closed: r.date("closed_at")}
	if r["secret"] != nil {
		plain.Code = codeText(field[[]byte](r, "secret"))
	}
	return plain
}

type plainScore struct {
	Rows   float64 `json:"rows,omitempty"`
	Time   string  `json:"time"`
	Paused bool    `json:"paused,omitempty"`
	Date   string  `json:"date,omitempty"`
}

// explain gives the mean of a mark that sums so many scores.
func (m mark) explain(scores int) *plainScore {
	s := m.score()
	mean := (s.Elapsed / Millis(scores)).Duration()
	return &plainScore{float64(s.Turns) / float64(scores), mean.String(), s.Paused, dateText(m.at.Time())}
}

func explainResult(r record) any {
	status := engine.Lost
	if field[bool](r, "won") {
		status = engine.Won
	} else if field[bool](r, "playable") {
		r["effort"] = nil // it tells of the cells that stayed hidden
	}
	delete(r, "playable")
	return struct {
		Status string `json:"status"`
		plainScore
	}{statusWords[status], plainScore{
		float64(field[int64](r, "turns")), r.millis("elapsed").Duration().String(), field[bool](r, "paused"), r.date("finished_at"),
	}}
}

type plainTally struct {
	Since      string        `json:"since,omitempty"`
	LastPlayed string        `json:"last_played"`
	Played     int64         `json:"played"`
	Won        int64         `json:"won"`
	Streak     int64         `json:"current_streak"`
	BestStreak int64         `json:"longest_streak"`
	Best       *plainScore   `json:"best,omitempty"`
	BestMean   *plainScore   `json:"best_mean_of_five,omitempty"`
	Recent     []*plainScore `json:"latest_wins_in_a_row,omitempty"`
}

func explainTally(r record) any {
	best := func(name string, scores int) *plainScore {
		m := mark{field[int64](r, name), r.millis(name + "_at"), field[bool](r, name+"_paused")}
		if m.at == 0 {
			return nil
		}
		return m.explain(scores)
	}
	plain := plainTally{
		Since: r.date("since"), LastPlayed: r.date("last_at"), Played: field[int64](r, "played"), Won: -field[int64](r, "wins"),
		Streak: field[int64](r, "run"), BestStreak: -field[int64](r, "streak"), Best: best("best", 1), BestMean: best("five", RunLength),
	}
	for win := range slices.Chunk(field[[]byte](r, "recent"), recentSize) {
		if len(win) == recentSize {
			plain.Recent = append(plain.Recent, mark{value: int64(binary.BigEndian.Uint64(win)), paused: win[recentSize-1] != 0}.explain(1))
		}
	}
	return plain
}

func explainAchievement(r record) any {
	return struct {
		Earned string `json:"earned"`
	}{r.date("earned_at")}
}

func (r record) day(name string) string {
	return Day(field[int64](r, name)).Start().Format(time.DateOnly)
}

func explainEntry(r record) any {
	return struct {
		Date string `json:"date"`
	}{r.day("day")}
}

func explainTotal(r record) any {
	plain := struct {
		From   string `json:"from,omitempty"`
		Points int64  `json:"points"`
		Wins   int64  `json:"wins"`
		Time   string `json:"time_in_wins"`
	}{Points: -field[int64](r, "points"), Wins: -field[int64](r, "wins"), Time: r.millis("elapsed").Duration().String()}
	if period := Period(field[string](r, "period")); period == Week || period == Month {
		plain.From = r.day("since")
	}
	return plain
}
