package games

import (
	"slices"

	"pegmine/internal/games/rules"
	"pegmine/store"
)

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
	ranked := result.Class == store.Ranked
	if !ranked && !g.Rules.Daily {
		return nil
	}
	held, err := tx.Achievements(result.Player)
	var deserved []store.Achievement
	if err == nil && ranked && result.Won {
		deserved, err = tx.awardsForWin(g, result)
	}
	if err == nil && g.Daily != nil && result.Points > 0 && g.Daily.Streak >= weekDays && held[week] == 0 {
		// Seen from the next day, an earlier game that is only begun breaks the streak.
		var days int
		if days, err = tx.DailyStreak(result.Player, result.Kind, g.Daily.Day+1); days >= weekDays {
			deserved = append(deserved, week)
		}
	}
	for _, a := range deserved {
		if err == nil && held[a] == 0 {
			err, g.Earned = tx.Award(result, a), append(g.Earned, a)
		}
	}
	slices.Sort(g.Earned)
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
