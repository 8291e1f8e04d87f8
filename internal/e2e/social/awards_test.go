package social

import (
	"testing"
	"time"

	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/player"
)

func earned(name string) string { return "🏅 **" + name + "**" }

// earnedIf requires that a game's end announces an achievement exactly when it is due.
func earnedIf(t *testing.T, due bool, end player.Reply, name string) {
	t.Helper()
	if due {
		end.Shows(earned(name))
	} else {
		end.Lacks(earned(name))
	}
}

func TestCodeBreakerAchievements(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.Run("stats")
	ann.Press("awards").Shows("0/12", "🔒 **First crack**")
	ann.Run(pegs, "pegs", "5", "rows", "2")
	ann.crack(2, time.Second).Lacks("🏅") // a custom game is unranked
	ann.lose().Lacks("🏅")
	ann.win(9, time.Second).Shows(earned("First crack")).Lacks(earned("Last chance"))
	ann.win(10, time.Second).Shows(earned("Last chance")).Lacks(earned("First crack"))
	ann.Run(pegs, "level", "hard")
	ann.crack(6, time.Second).Lacks("🏅")
	levels := codebreaker.Levels()
	for i, level := range levels {
		ann.Run(pegs, "level", level.ID)
		end := ann.crack(5, time.Second)
		earnedIf(t, level.ID == "hard", end, "Sharp mind")
		earnedIf(t, i == len(levels)-1, end, "Master key")
	}
	ann.Run("stats").Shows(lines("Achievements · 4/12", "First crack · Master key · Sharp mind · Last chance"))
	ann.Press("awards").Shows(earned("Master key")+"\n-# Win Code Breaker at every level", "🔒 **All clear**")
}

func TestMinesweeperAchievements(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.dig("level", "beginner")
	mine := ann.PeekField().Mines[0].String()
	ann.Run("flag", "cells", mine)
	ann.Run("flag", "cells", mine) // taking the flag away again does not help
	ann.sweep(time.Minute).Shows(earned("All clear")).Lacks(earned("Bare hands"), earned("Minute sweep"))

	ann.dig("level", "beginner")
	ann.Press("menu")
	w.wait(time.Hour)
	ann.Press("resume")
	ann.sweep(time.Second).Shows(earned("Bare hands")).Lacks(earned("Minute sweep"))

	levels := minesweeper.Levels()
	for i, level := range levels {
		ann.dig("level", level.ID)
		end := ann.sweep(59 * time.Second)
		earnedIf(t, i == 0, end, "Minute sweep")
		earnedIf(t, level.ID == "marathon", end, "Long haul")
		earnedIf(t, i == len(levels)-1, end, "Field expert")
	}
	ann.Run("stats").Shows("Achievements · 5/12")
}

func TestAchievementsForManyWins(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	for wins := 1; wins <= 100; wins++ {
		if wins == 10 {
			ann.lose()
		}
		ann.Run(pegs, "level", "easy")
		end := ann.crack(2, time.Second)
		earnedIf(t, wins == 19, end, "On a roll")
		earnedIf(t, wins == 100, end, "Century")
	}
}
