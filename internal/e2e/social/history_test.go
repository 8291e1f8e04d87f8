package social

import (
	"bytes"
	"fmt"
	"image/png"
	"slices"
	"strconv"
	"testing"
	"time"

	"pegmine/engine/minesweeper"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/render"
	"pegmine/store"
)

// pickFirst chooses the first entry of the message's first select.
func (p person) pickFirst() player.Reply {
	p.t.Helper()
	return p.Pick(p.Message.Rows[0].Components[0].Options[0].Value)
}

func dayArg(t time.Time) string { return strconv.Itoa(int(store.DayOf(t))) }

func TestHistoryPagesAndFilters(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann := w.member("ann")
		ann.Run("history").Private().Shows("No finished games yet")
		for rows := 2; rows <= 8; rows++ {
			ann.win(rows, time.Second)
		}
		ann.dig("level", "beginner")
		ann.explode()
		ann.playDaily(pegs)
		w.member("bob").win(9, time.Second)

		ann.Run("history").Shows(lines("🔐 Daily · 2040-03-14 · Code Breaker", "✅ 2 rows · 0:01 · 10 points", "💣 Minesweeper · Beginner", "❌ 0:00"),
			"8 rows", "5 rows", "(◀️ Previous)[▶️ Next]").Lacks("4 rows", "9 rows")
		ann.Press("Next").Shows("4 rows", "2 rows", "(▶️ Next)").Lacks("Daily ·")
		code := ann.pickFirst().Shows("Solved!", "4 rows", "The code:").Message
		ann.Press("review").Private().Shows("**Review**", "Row 4")
		ann.on(code).Press("Back").Shows("4 rows", "(▶️ Next)")

		ann.Run("history", "level", "easy")
		ann.Press("Next")
		ann.pickFirst().Shows("2 rows", "personal best").Lacks("in this server")
		ann.Press("Back")
		ann.Pick("💣 Minesweeper").Shows("❌ 0:00").Lacks("✅")
		ann.pickFirst().Shows("Game over", "went off")
		ann.Run("history", "game", pegs, "level", "hard").Shows("10 points").Lacks("8 rows")
		ann.Run("history", "level", "marathon").Shows("No finished games yet")

		// A select can be made to name any game.
		bob := w.member("bob")
		bob.Run("history")
		bob.Act(standin.ForgePress(bob.Message, "open://0:"+strconv.FormatInt(subject(code), 36))).Refused("somebody else’s game")
	})
}

func TestPastDailiesOpenWhenTheyCanNoLongerCount(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann, bob, cat := w.member("ann"), w.member("bob"), w.member("cat")
		ann.beginDaily(pegs)
		secret := ann.Peek().Code()
		code := render.Style{}.Row(secret)
		ann.solve(time.Second)
		cat.beginDaily(pegs)
		closed := func(p person) {
			t.Helper()
			p.Run("history")
			for _, route := range []string{"retry", "answer"} {
				p.Act(standin.ForgePress(p.Message, route+":codebreaker:"+dayArg(opening))).Refused("can still play")
			}
		}

		ann.Run("history")
		ann.Press("archive").Shows("2040-03-14 Solved!")
		ann.pickFirst().Shows("🥇 ann").Lacks(code)
		ann.Press("answer").Private().Shows(code)

		// It is the next day here, but not yet in the last zone.
		w.wait(day - time.Minute)
		cat.Press("peg").Lacks("has closed")
		closed(bob)
		bob.Press("archive").Shows("There are none yet")
		w.wait(time.Minute)
		bob.Run("history")
		bob.Press("archive").Shows("2040-03-14 not played")
		bob.pickFirst()
		bob.Press("retry").Private().Shows("Practice", "Row 1 of 15").Lacks(code)
		bob.typed("guess", "pegs", secret.String()).Shows("Solved!", "Practice counts nowhere")
		bob.Run("stats").Shows("No finished games yet")
		bob.Run("daily").Shows("Your streak: 0 days")

		closed(cat)
		cat.Press("archive").Shows("2040-03-14 did not finish")
		cat.pickFirst().Shows("Daily", "Row 1 of 15", "has closed")
		cat.solve(time.Second).Shows("0 points", "only in your statistics")
	})
}

func TestAPastMinefieldIsPractisedFromItsOpening(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.beginDaily(mines)
	daily := ann.Peek()
	ann.giveUp()
	ann.Run("history")
	ann.pickFirst()
	ann.Press("practice").Shows("Practice")
	if practice := ann.Peek(); !bytes.Equal(practice.Secret, daily.Secret) || !bytes.Equal(practice.Position, daily.Position) {
		t.Error("the practice does not begin as the daily did")
	}
	ann.Press("menu").Shows("(⏪ Take back)")
}

func TestPracticeCountsNowhereAndLeavesTheFreeGameAlone(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann := w.member("ann")
		ann.Run(pegs, "level", "easy")
		secret := ann.Peek().Code()
		end := ann.crack(3, time.Second).Message
		ann.Run(pegs, "level", "hard")
		ann.miss(2)
		before := ann.Run("stats").String()

		ann.on(end).Press("review")
		review := ann.Message
		abandoned := ann.Press("practice 0").Private().Shows("Practice", "Row 1 of 10").Message
		ann.on(review).Press("practice 0")
		board := ann.Message
		ann.on(board).miss(2).Shows("Practice", "Row 3 of 10")
		ann.Press("menu").Lacks("ends your streak", "New game")
		takeBack := ann.Pressing("back")
		ann.Act(takeBack).Shows("Row 2 of 10")
		ann.Act(standin.ForgePress(ann.Message, fmt.Sprintf("back:%s:2", strconv.FormatInt(ann.gameID(), 36)))).Shows("Row 2 of 10")
		ann.Press("menu", "hint where").Shows("💡")
		lost := ann.miss(9).Shows("Game over").Message
		w.Restart()
		ann.Press("back").Shows("Row 10 of 10")
		ann.on(lost).Press("review").Shows("Row 10 of 10")
		ann.typed("guess", "pegs", secret.String()).Shows("Solved!", "Practice counts nowhere").Lacks("personal best", "🏅")
		ann.Press("review").Shows("Row 5")

		if _, err := player.Peek(t.Context(), w.DB(), player.Subject(abandoned)); err == nil {
			t.Error("the first practice was kept")
		}
		ann.Run("stats").Shows(before)
		ann.Run("history").Lacks("Practice", "10 rows")
		ann.Run(pegs).Shows("Hard", "Row 3 of 15")
	})
}

func TestPracticeKeepsOneBoardAndCanAlwaysBeginAgain(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.win(2, time.Second)
	review := ann.Press("review").Message
	first := ann.Press("practice 0").Message
	w.wait(time.Millisecond)
	ann.on(review).Press("practice 0")
	for deadline := time.Now().Add(time.Minute); slices.ContainsFunc(ann.History(), func(m chat.Message) bool { return m.ID == first.ID }); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the board of the replaced practice is still there")
		}
	}
	ann.giveUp()
	ann.Press("practice 0").Shows("Practice", "Row 1 of 10")
}

func TestPracticeMarksTheMoveThatWasMade(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.Run(mines, "level", "hard")
	ann.Run("dig", "cells", "B2")
	controls := func() (data []byte) {
		if err := w.DB().QueryRowContext(t.Context(), `SELECT controls FROM games WHERE id = $1`, ann.gameID()).Scan(&data); err != nil {
			t.Fatal(err)
		}
		return data
	}
	opened := controls()
	ann.giveUp()
	ann.Press("review", "practice 0")
	// The buttons' state ends in the cell that is marked.
	if got := controls(); !bytes.HasSuffix(got, opened[len(opened)-2:]) {
		t.Errorf("the practice has the controls %v, and the game had %v", got, opened)
	}
}

func TestOnlyPracticeTakesAMoveBack(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	for _, begin := range []func(){func() { ann.Run(pegs) }, func() { ann.beginDaily(pegs) }} {
		begin()
		ann.miss(1)
		id := strconv.FormatInt(ann.gameID(), 36)
		ann.Act(standin.ForgePress(ann.Message, "back:"+id+":1")).Shows("Row 2")
		ann.Act(standin.ForgePress(ann.Message, "practice:"+id+":0")).Refused()
	}
}

func TestFindingABetterRow(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.Run(pegs, "level", "medium")
	ann.plantCode(3, 4, 5, 6)
	ann.guess("1 2 3 4")
	ann.guess("1 2 3 4")
	ann.guess("3 4 5 6")
	ann.Press("review").Shows("Row 2 is the one to learn from")
	ann.Press("Find a better move").Private().Shows("Practice", "Row 2 of 8", "Find a better move")
	ann.guess("1 1 1 1").Shows("was better", "Row 3 of 8").Lacks("Find a better move")
	ann.Press("back").Shows("Row 2 of 8", "Find a better move")
	ann.guess(ann.BestRow().Suggestion.String()).Shows("Well found")
	if ann.Can("confirm") {
		ann.miss(1).Lacks("Well found", "was better")
	}
}

func TestFindingABetterCell(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.Run(mines, "level", "beginner")
	// The wall has a gap that logic finds: D4 is safe.
	ann.plant("D1:D3 D5:D9 I8:I9")
	ann.Run("flag", "cells", "D1")
	ann.Run("dig", "cells", "D5").Shows("Game over")
	ann.Press("review")
	ann.Press("Find a better move").Shows("Practice", "Mines left: 9", "Find a better move").Offers("D5").Lacks("went off")
	ann.Run("flag", "cells", "D2").Shows("Mines left: 8", "Find a better move")
	ann.Press("D5").Shows("Game over", "D4 was better").Lacks("play on")
	ann.Press("back").Shows("Mines left: 8", "Find a better move")
	ann.Run("dig", "cells", "D4").Shows("Well found! Now play on")
	ann.sweep(time.Second).Shows("Solved!", "Practice counts nowhere")
	ann.Run("stats", "game", mines).Shows("Played: 1 · Won: 0")
}

func TestProgressIsDrawn(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.win(9, time.Second)
	ann.Run("stats", "game", pegs, "level", "easy").Lacks("<board.png")
	ann.lose()
	for _, rows := range []int{7, 4, 2} {
		ann.win(rows, time.Second)
	}
	chart := ann.Run("stats", "game", pegs, "level", "easy").Shows("Won: 4. Lost: 1.", "went from 8.0 rows to 3.0 rows", "a loss", "the last 2 wins").Last()
	if _, err := png.Decode(bytes.NewReader(chart.Attachments[0].Data)); err != nil {
		t.Error(err)
	}
	ann.Press("Back").Lacks("<board.png")

	for _, seconds := range []int{90, 70, 40, 20} {
		ann.dig("level", "beginner", "no-guess", "true")
		ann.sweep(time.Duration(seconds) * time.Second)
	}
	ann.Run("stats", "level", "beginner").Shows("No-guess", "went from 1:20 to 0:30")
}

func TestTheChartIsOfTheClassWithMostGames(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.Run(pegs, "level", "hard")
	ann.crack(4, time.Second)
	for range 2 {
		ann.playDaily(pegs)
		w.wait(day)
	}
	ann.Run("stats", "game", pegs, "level", "hard").Shows("Won: 2. Lost: 0.", "📈 Shared puzzles", lines("Fewest rows", "4 rows")).Lacks("details cover")

	w.exec(`CREATE TEMP TABLE copies AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)
		SELECT results.* FROM results, n WHERE class = 'ranked';
		UPDATE copies SET game_id = game_id + rowid; INSERT INTO results SELECT * FROM copies`)
	ann.Run("stats", "game", pegs, "level", "hard").Shows("Won: 100.", "📈 Ranked", "the latest 1,000 games")
}

func TestAChordThatCostsALifeNamesItsMine(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.Run("coop", "game", mines, "level", "medium")
	level, _ := minesweeper.LevelByID("medium")
	level.SpareLives = 2
	ann.plantOn(level, "D1:D3 D5:D10 H5:H6 J5:J6 O9:O10 P1:P10")
	ann.typed("dig", "cells", "D3").Shows("The mine at D3 went off")
	ann.typed("dig", "cells", "!D4")
	ann.typed("dig", "cells", "C4").Shows("❤️🖤🖤", "The mine at D5 went off")
}

func TestTheClassicLevelsAreRanked(t *testing.T) {
	w := start(t)
	ann := w.member("ann")
	ann.Run(pegs, "level", "classic")
	ann.plantCode(2, 2, 2, 2)
	ann.solve(time.Second).Shows("#1 in this server").Lacks("Try ")
	ann.Run("leaderboard", "level", "classic").Shows("🥇 ann")
	for level, next := range map[string]bool{"classic-intermediate": true, "classic-expert": false, "marathon": false} {
		ann.dig("level", level)
		if ann.sweep(time.Second).Shows("#1 in this server"); ann.Can("⏫") != next {
			t.Errorf("after %s the next level is offered: %t", level, !next)
		}
		ann.Run("leaderboard", "level", level).Shows("🥇 ann")
	}
}

func TestACoopMinefieldHasThreeLives(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		ann.Run("coop", "game", mines, "level", "expert").Shows("❤️❤️❤️")
		ann.typed("dig", "cells", "A1")
		first := ann.PeekField().Mines[0].String()
		ann.explode().Shows("❤️❤️🖤", "Mines left: 59", "The mine at "+first+" went off")
		bob.on(ann.Message).typed("flag", "cells", "!"+ann.PeekField().Mines[5].String()).Shows("Mines left: 58").Lacks("went off")
		w.Restart()
		// A list stops at its first mine, so one slip costs one life.
		bob.typed("dig", "cells", player.Names(bob.PeekField().Mines[:3]...)).Shows("❤️🖤🖤", "Mines left: 57")
		last := bob.PeekField().Mines[0].String()
		bob.explode().Shows("Game over", "The mine at "+last+" went off")
		bob.Press("review").Shows("**Review**").Lacks("Find a better move")
		bob.Press("practice").Shows("Practice", "Mines left: 60").Lacks("❤️")

		ann.Run("coop", "game", mines, "level", "hard")
		ann.typed("dig", "cells", "A1")
		ann.explode()
		ann.sweep(time.Second).Shows("Solved!").Lacks("went off")
	})
}
