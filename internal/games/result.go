package games

import (
	"cmp"
	"errors"
	"slices"

	"pegmine/engine"
	"pegmine/internal/games/rules"
	"pegmine/store"
)

// record stores the results of a game that has just ended.
func (tx tx) record(g *Game) error {
	result := store.Result{
		Game: g.ID, Player: g.Player, Guild: g.Guild, Round: g.Round, Board: g.Board, Class: g.class(),
		Won: g.Status == engine.Won, Score: g.Score(), Effort: g.position.Outcome().Effort, FinishedAt: store.MillisOf(tx.call.Now),
	}
	switch {
	case result.Class == "":
		return nil
	case g.Rules.Shared:
		return tx.recordMovers(g, result)
	}
	if err := tx.Record(&result); err != nil {
		return err
	}
	if err := tx.grantAwards(g, result); err != nil {
		return err
	}
	return tx.loadResult(g)
}

// recordMovers goes in the order in which the store locks players.
func (tx tx) recordMovers(g *Game, result store.Result) error {
	movers := g.Movers()
	slices.SortFunc(movers, func(a, b store.Seat) int { return cmp.Compare(a.Player, b.Player) })
	for _, seat := range movers {
		result.Player = seat.Player
		if err := tx.Record(&result); err != nil {
			return err
		}
	}
	return nil
}

func (tx tx) loadResult(g *Game) (err error) {
	if g.Rules.Shared {
		return nil
	}
	if g.Result, err = tx.Result(g.Player, g.ID); errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	held, err := tx.Achievements(g.Player)
	for a, game := range held {
		if game == g.ID {
			g.Earned = append(g.Earned, a)
		}
	}
	slices.Sort(g.Earned)
	return err
}

// The achievements that any puzzle can give, and what they take.
const (
	streak  store.Achievement = "streak"
	hundred store.Achievement = "hundred"
	week    store.Achievement = "daily-week"

	streakWins  = 10
	hundredWins = 100
	weekDays    = 7
)

func firstWin(p *rules.Puzzle) store.Achievement   { return store.Achievement(p.Kind) + "-win" }
func everyLevel(p *rules.Puzzle) store.Achievement { return store.Achievement(p.Kind) + "-all" }

// Achievements lists all that can be earned.
func Achievements() []store.Achievement {
	var all []store.Achievement
	for _, p := range rules.All {
		all = append(append(all, firstWin(p), everyLevel(p)), p.Feats...)
	}
	return append(all, streak, hundred, week)
}

func (tx tx) grantAwards(g *Game, result store.Result) error {
	if result.Class != store.Ranked {
		return nil
	}
	held, err := tx.Achievements(result.Player)
	var deserved []store.Achievement
	if err == nil && result.Won {
		deserved, err = tx.awardsForWin(g, result)
	}
	if err == nil && g.Rules.Daily && held[week] == 0 {
		var days int
		if days, err = tx.DailyStreak(result.Player, g.Kind, store.DayOf(result.FinishedAt.Time())); days >= weekDays {
			deserved = append(deserved, week)
		}
	}
	for _, a := range deserved {
		if err == nil && held[a] == 0 {
			err = tx.Award(result, a)
		}
	}
	return err
}

func (tx tx) awardsForWin(g *Game, result store.Result) ([]store.Achievement, error) {
	tallies, err := tx.RecentTallies(result.Player, 0)
	if err != nil {
		return nil, err
	}
	wins, longest, levelsWon := 0, 0, map[string]bool{}
	for _, t := range tallies {
		wins, longest = wins+t.Won, max(longest, t.BestStreak)
		if t.Kind == g.Kind && t.Won > 0 {
			levelsWon[t.Level] = true
		}
	}
	deserved, err := g.position.Feats(tx.Tx, result)
	if deserved = append(deserved, firstWin(g.Puzzle)); len(levelsWon) == len(g.Puzzle.Levels) {
		deserved = append(deserved, everyLevel(g.Puzzle))
	}
	if longest >= streakWins {
		deserved = append(deserved, streak)
	}
	if wins >= hundredWins {
		deserved = append(deserved, hundred)
	}
	return deserved, err
}
