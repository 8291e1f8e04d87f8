// Package awards grants achievements and words them.
package awards

import (
	"slices"

	"pegmine/bot/internal/puzzle"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// The achievements that any puzzle can give.
const (
	streak  store.Achievement = "streak"
	hundred store.Achievement = "hundred"
	week    store.Achievement = "daily-week"
)

const (
	streakWins  = 10
	hundredWins = 100
	weekDays    = 7
)

func firstWin(p *puzzle.Puzzle) store.Achievement   { return store.Achievement(p.Kind) + "-win" }
func everyLevel(p *puzzle.Puzzle) store.Achievement { return store.Achievement(p.Kind) + "-all" }

// All lists every achievement.
func All(puzzles puzzle.List) []store.Achievement {
	var all []store.Achievement
	for _, p := range puzzles {
		all = append(append(all, firstWin(p), everyLevel(p)), p.Feats...)
	}
	return append(all, streak, hundred, week)
}

// Grant gives what a result has earned. Call it once the result is recorded.
func Grant(tx *store.Tx, p *puzzle.Puzzle, game puzzle.Game, mode store.Mode, result store.Result) error {
	if result.Class != store.Ranked {
		return nil
	}
	held, err := tx.Achievements(result.Player)
	if err != nil {
		return err
	}
	var deserved []store.Achievement
	if result.Won {
		tallies, err := tx.Tallies(result.Player)
		if err != nil {
			return err
		}
		deserved = append(byTallies(p, tallies), game.Feats(result)...)
	}
	if mode == store.Daily && held[week] == 0 {
		days, err := tx.DailyStreak(result.Player, p.Kind, store.DayOf(result.FinishedAt.Time()))
		if err != nil {
			return err
		}
		if days >= weekDays {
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

func byTallies(p *puzzle.Puzzle, tallies []store.Tally) []store.Achievement {
	wins, longest, levelsWon := 0, 0, map[string]bool{}
	for _, t := range tallies {
		if t.Class != store.Ranked {
			continue
		}
		wins, longest = wins+t.Won, max(longest, t.BestStreak)
		if t.Kind == p.Kind && t.Won > 0 {
			levelsWon[t.Level] = true
		}
	}
	deserved := []store.Achievement{firstWin(p)}
	if len(levelsWon) == len(p.Levels) {
		deserved = append(deserved, everyLevel(p))
	}
	if longest >= streakWins {
		deserved = append(deserved, streak)
	}
	if wins >= hundredWins {
		deserved = append(deserved, hundred)
	}
	return deserved
}

// EarnedIn lists the achievements that a result earned.
func EarnedIn(tx *store.Tx, result store.Result) ([]store.Achievement, error) {
	held, err := tx.Achievements(result.Player)
	var earned []store.Achievement
	for a, game := range held {
		if game == result.Game {
			earned = append(earned, a)
		}
	}
	slices.Sort(earned)
	return earned, err
}

// Name is an achievement's name.
func Name(s render.Style, a store.Achievement) string { return s.Text("award." + locales.Key(a)) }

// Line names an achievement and says under it what earns it.
func Line(s render.Style, a store.Achievement, earned bool) string {
	icon := "🔒"
	if earned {
		icon = "🏅"
	}
	return icon + " **" + Name(s, a) + "**\n-# " + s.Text("award."+locales.Key(a)+".about")
}
