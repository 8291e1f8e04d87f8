package social

import (
	"fmt"
	"strconv"
	"testing"
	"time"
)

func TestCodeBreakerStatistics(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann := w.member("ann")
		ann.Run("stats").Private().Shows("No finished games yet", "`/codebreaker`")
		ann.win(4, 20*time.Second)
		ann.win(2, 50*time.Second)
		best := w.Discord.Clock().Now()
		ann.win(4, 10*time.Second)
		ann.lose()
		ann.win(5, 30*time.Second)
		ann.Run(pegs, "level", "hard")
		ann.miss(1) // a running game counts nowhere

		tally := lines("Played: 5 · Won: 4 (80%)", "Streak: 1 · Longest: 3", "Best: 2 rows · 0:50")
		ann.Run("stats").Shows(lines("Easy", tally)).Lacks("Hard")
		detail := ann.Pick("Easy").Shows(tally,
			lines("Fewest rows", "2 rows · 0:50 · "+date(best)), lines("Average rows in a win", "3.75"),
			lines(" 2 ███████ 1", " 3  0", " 4 ██████████████ 2", " 5 ███████ 1"))
		ann.Press("stats").Shows("Statistics · Code Breaker")
		ann.Run("stats", "level", "easy").Shows(detail.String())
	})
}

func TestMinesweeperStatistics(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	listed := map[int]string{}
	var work, fastest float64
	for _, seconds := range []int{40, 10, 3725, 30, 20, 4000} {
		w.wait(day)
		ann.dig("level", "beginner")
		field := ann.PeekField()
		field.Resign()
		threeBV := float64(field.ThreeBV())
		ann.sweep(time.Duration(seconds) * time.Second)
		listed[seconds] = fmt.Sprintf(" · Speed: %.2f 3BV/s · %s", threeBV/float64(seconds), date(w.Discord.Clock().Now()))
		work, fastest = work+threeBV, max(fastest, threeBV/float64(seconds))
	}
	ann.dig("level", "beginner")
	w.wait(2 * time.Second)
	ann.explode().Lacks("personal best", "in this server")

	ann.Run("stats", "level", "beginner").Shows(
		lines("Played: 7 · Won: 6 (86%)", "Streak: 0 · Longest: 6", "Best: 0:10"),
		lines("Best times", "🥇 0:10"+listed[10], "🥈 0:20"+listed[20], "🥉 0:30"+listed[30], "` 4` 0:40"+listed[40], "` 5` 1:02:05"+listed[3725],
			"3BV per second", fmt.Sprintf("Best: %.2f · Average: %.2f", fastest, work/7825)))
	ann.Run("stats", "level", "beginner", "no-guess", "true").Shows("Beginner · No-guess", "No finished games yet")
	ann.Run("stats", "game", pegs, "level", "beginner").Refused("Code Breaker has no such level", "Easy, Medium")
}

func TestUnrankedGamesAreCountedApart(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.win(5, time.Minute)
	ann.Run(pegs, "level", "easy")
	ann.miss(1)
	ann.Press("menu").Shows("A hint ends your streak")
	ann.Press("hint where")
	ann.crack(1, time.Second).Shows("Unranked, because you took a hint").Lacks("personal best", "in this server")

	ann.Run("stats").Shows(lines("Easy", "Played: 1 · Won: 1 (100%)", "Streak: 0 · Longest: 1", "Best: 5 rows · 1:00", "Easy · Unranked", "Played: 1"))
	ann.Pick("Easy").Shows(lines("Best: 5 rows · 1:00", "Fewest rows", "5 rows"), lines("```", "Unranked"), "The clock was stopped")
	ann.Run("leaderboard", "by", "best").Shows("🥇 ann · 5 rows · 1:00")
}

func TestEachCustomSizeHasItsOwnStatistics(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.win(2, time.Second)
	for rows := 11; rows <= 19; rows++ {
		ann.Run(pegs, "rows", strconv.Itoa(rows))
		ann.crack(2, time.Duration(rows)*time.Second).Shows("Unranked, because it is a custom game")
	}
	ann.dig("columns", "20", "rows", "7", "mines", "30")
	ann.sweep(7 * time.Second)

	ann.Run("stats").Shows(lines("20 × 7 · 30 mines · Unranked", "Played: 1 · Won: 1 (100%)"))
	ann.Pick("20 × 7 · 30 mines").Shows(lines("Best times", "🥇 0:07"))
	ann.Press("stats")
	ann.Press("Code Breaker").Shows(lines("Code Breaker", "Easy"), "Best: 2 rows · 0:11", "Best: 2 rows · 0:17", "(◀️ Previous)").Lacks("0:18")
	ann.Press("Next").Shows("Best: 2 rows · 0:18", "Best: 2 rows · 0:19", "(▶️ Next)").Lacks("0:17")
	ann.Pick("3 pegs · 5 colours · 19 rows · no colour twice in the code").Shows(lines("Fewest rows", "2 rows · 0:19"))
}

func TestSomebodyElsesStatistics(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	ann.win(3, time.Second)
	bob.Run("stats", "player", ann.id()).Private().Shows("👤 ann", "Best: 3 rows · 0:01")
	bob.Pick("Easy").Shows("👤 ann", "Fewest rows")
	bob.Press("stats")
	bob.Press("awards").Shows("👤 ann", "🏅 **First crack**")
	// Starting a game would not fill somebody else's statistics.
	ann.Run("stats", "player", bob.id()).Shows("👤 bob", "Played: 0").Lacks("Start one")
}

func TestTheEndAnnouncesBestsAndPlaces(t *testing.T) {
	w := start(t)
	ann, bob := w.member("ann"), w.member("bob")
	const best = "A new personal best!"
	ann.win(3, 30*time.Second).Shows(best, "#1 in this server · All time")
	ann.win(3, 30*time.Second).Lacks(best, "in this server")
	ann.win(4, time.Second).Lacks(best, "in this server")
	ann.win(3, 29*time.Second).Shows(best, "#1 in this server · All time")
	bob.win(4, time.Second).Shows(best, "#2 in this server · All time")
	bob.at(dm).win(2, time.Second).Shows(best).Lacks("in this server")
	w.wait(7 * day)
	bob.win(6, time.Second).Shows("#1 in this server · This week").Lacks(best)
	w.wait(30 * day)
	ann.win(6, time.Second).Shows("#1 in this server · This month").Lacks(best)
}
