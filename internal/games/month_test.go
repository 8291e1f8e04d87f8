package games

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"pegmine/engine/codebreaker"
	"pegmine/engine/minesweeper"
	"pegmine/internal/games/rules"
	"pegmine/internal/points"
	"pegmine/store"
)

// The honest player plays at par. Each of the others has a trick.
const (
	honest store.ID = 100 + iota
	restarter
	copier
	secondAccount
	pauser
	hinter
	quitter
	banned
)

func (w *world) row(g *Game) *store.Game {
	return must(Read(w.t.Context(), w.Core, w.as(manager), func(tx *store.Tx) (*store.Game, error) { return tx.Game(g.ID) }))
}

// crack wins a game of Code Breaker with its row of that number, or only plays up to there.
func (w *world) crack(g *Game, rows int, win bool) *Game {
	var code codebreaker.Row
	for _, peg := range w.row(g).Secret {
		code = append(code, codebreaker.Peg(peg))
	}
	all := make([]rules.Move, rows)
	for i := range all {
		all[i].Row = append(codebreaker.Row{0}, code[1:]...)
	}
	if win {
		all[rows-1].Row = code
	}
	return w.play(g.Player, g, all...)
}

// clearField opens every safe cell of a begun minefield at once.
func (w *world) clearField(g *Game) *Game {
	row := w.row(g)
	known := must(minesweeper.Restore(rules.FieldLevel(g.Board), row.Secret, row.Position))
	known.Resign()
	mines := known.View()
	return must(w.Play(w.t.Context(), w.as(g.Player), Target{ID: g.ID}, action(func(t *Turn) (err error) {
		for c := range mines.Level.Area().Cells() {
			if mines.At(c) == minesweeper.Hidden && t.View().Field.At(c) == minesweeper.Hidden {
				err = errors.Join(err, t.Play(cell(minesweeper.Open, c)))
			}
		}
		return err
	})))
}

// clearAtPar takes just as long as par allows.
func (w *world) clearAtPar(g *Game) *Game {
	_, par := points.Play{Kind: g.Kind, ThreeBV: g.position.Effort()}.Par()
	w.now = w.now.Add(par - 2*time.Second) // clearField makes two calls
	return w.clearField(g)
}

func (w *world) enterDaily(player store.ID, p *rules.Puzzle) *Game {
	return must(w.EnterDaily(w.t.Context(), w.as(player), p, store.DayOf(w.now)))
}

func (w *world) enterRace(player, race store.ID) *Game {
	_, g, err := w.Join(w.t.Context(), w.as(player), race)
	return must(g, err)
}

func (w *world) hostRace(host store.ID, b store.Board) store.ID {
	return must(w.Invite(w.t.Context(), w.as(host), Invitation{Board: b})).ID
}

func (w *world) quit(g *Game) { must(w.Resign(w.t.Context(), w.as(g.Player), g.ID, false)) }

func (w *world) dig(player store.ID) *Game {
	return w.play(player, w.free(player, beginner), cell(minesweeper.Open, minesweeper.Cell{}))
}

func (w *world) playHonestly() {
	for range 3 {
		par, _ := points.Play{Kind: easy.Kind, Level: easy.Level}.Par()
		w.crack(w.free(honest, easy), par, true)
	}
	w.clearAtPar(w.dig(honest))
	par, _ := points.Play{Kind: easy.Kind, Level: rules.CodeBreaker.DailyLevel}.Par()
	w.crack(w.enterDaily(honest, rules.CodeBreaker), par, true)
	w.clearAtPar(w.enterDaily(honest, rules.Minesweeper))
}

// playTricks returns how many games the restarter has won.
func (w *world) playTricks() (flukes int) {
	ctx := w.t.Context()
	for range 6 {
		if g := w.play(restarter, w.free(restarter, easy), rules.Move{Row: codebreaker.Row{1, 2, 3}}); g.Over() {
			flukes++
		} else {
			w.quit(g)
		}
	}

	// The second account gives up first, which shows it the secret. A wasted row would hide a first-row win.
	race := w.hostRace(copier, easy)
	w.quit(w.enterRace(secondAccount, race))
	w.crack(w.enterRace(copier, race), 2, true)
	w.clearField(w.enterRace(copier, w.hostRace(copier, beginner)))
	w.quit(w.enterDaily(secondAccount, rules.CodeBreaker))
	w.crack(w.enterDaily(copier, rules.CodeBreaker), 1, true)
	w.clearField(w.enterDaily(copier, rules.Minesweeper))

	for _, g := range []*Game{w.dig(pauser), w.enterDaily(pauser, rules.Minesweeper)} {
		must(w.Pause(ctx, w.as(pauser), g.ID))
		w.now = w.now.Add(time.Hour)
		w.clearField(g)
	}

	// The hinter would lose one game in three, and wins the others by luck.
	for range 2 {
		w.crack(w.free(hinter, easy), 2, true)
	}
	lost := w.crack(w.free(hinter, easy), 9, false)
	w.quit(must(w.Hint(ctx, w.as(hinter), lost, rules.Focus{}, moves())))
	w.crack(w.enterRace(hinter, w.hostRace(hinter, easy)), 2, true)

	w.quit(w.crack(w.enterDaily(quitter, rules.CodeBreaker), 1, false))

	w.crack(w.enterDaily(banned, rules.CodeBreaker), 6, true)
	w.refused(w.Erase(ctx, w.as(banned)), nil)
	w.refused(second(w.EnterDaily(ctx, w.as(banned), rules.CodeBreaker, store.DayOf(w.now))), Tried)
	for range store.RunLength {
		w.crack(w.free(banned, easy), 2, true)
	}
	race = w.hostRace(honest, easy)
	w.crack(w.enterRace(banned, race), 1, true)
	w.crack(w.enterRace(honest, race), 4, true)
	if leader := must(w.Challenge(ctx, w.as(honest), race)).Leader(); leader == nil || leader.Player != honest {
		w.t.Errorf("the race's winner is %+v", leader)
	}
	return flukes
}

// checkTables requires that nobody is above the honest player on a board as it opens, or has more points.
func (w *world) checkTables(days int) {
	must(Read(w.t.Context(), w.Core, w.as(honest), func(tx *store.Tx) (done bool, _ error) {
		opensOn := map[store.Board]store.Measure{easy: store.ByMean, beginner: store.ByBest}
		if days == 1 { // nobody has five wins yet
			opensOn[easy] = store.ByWins
		}
		for _, p := range rules.All {
			for _, b := range p.Boards() {
				q, want := store.Ranking{Guild: server, Board: b, By: store.ByWins, Period: store.AllTime, Caller: honest, Now: w.now}, 0
				if opensOn[b] != "" {
					q.By, want = opensOn[b], 1
				}
				if page := must(tx.Leaderboard(q)); page.Own.Rank != want || want == 0 && page.Players > 0 {
					w.t.Errorf("day %d, %+v: %+v", days, b, page.Standings)
				}
			}
		}
		earned := map[store.ID]int{}
		for _, total := range must(tx.Leaders(store.MonthTable(server, store.DayOf(w.now)), 10)) {
			earned[total.Player] = total.Points
		}
		if most := 2 * points.Most * days; len(earned) != 3 || earned[honest] != most || earned[copier] != most || earned[pauser] != points.Least*days {
			w.t.Errorf("day %d: the points are %v", days, earned)
		}
		return true, nil
	}))
}

func TestNoTrickBeatsAMonthOfPlayAtPar(t *testing.T) {
	t.Parallel()
	w, flukes := start(t), 0
	var drawn uint64
	w.random = func() *rand.Rand { drawn++; return rand.New(rand.NewPCG(drawn, 3)) }
	w.free(banned, easy)
	must(w.Strike(t.Context(), w.as(manager), banned, 0, true))
	for day := 1; day <= 30; day++ {
		w.now = time.Date(2026, time.April, day, 1, 0, 0, 0, time.UTC)
		flukes += w.playTricks()
		w.playHonestly()
		w.checkTables(day)
	}
	if flukes == 0 {
		t.Error("the restarter never won")
	}
	for player, want := range map[store.ID][2]bool{honest: {true, true}, hinter: {}, quitter: {}, restarter: {}} {
		held := must(Read(t.Context(), w.Core, w.as(player), func(tx *store.Tx) (map[store.Achievement]store.ID, error) { return tx.Achievements(player) }))
		if got := [2]bool{held[streak] != 0, held[week] != 0}; got != want {
			t.Errorf("player %d has the streak of wins, and of dailies: %v", player, got)
		}
	}
	if days := must(w.Dailies(t.Context(), w.as(quitter), rules.CodeBreaker)); days.Streak != 0 {
		t.Errorf("giving up kept a streak of %d", days.Streak)
	}
}
