package store_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"pegmine/internal/testdb"
	"pegmine/store"
)

func failure[T any](_ T, err error) error { return err }

// everything runs each statement that a press can.
func everything(f *fixture, tx *store.Tx, g *store.Game, round *store.Round) error {
	r := f.won(ann, home, 1)
	err := errors.Join(
		failure(tx.Profile(ann, home)), tx.SaveName(ann, home, "Ann"), failure(tx.Members(home)),
		move(tx, g.ID, ann), tx.SaveGame(f.newGame(ann, home, easy, store.Solo)), failure(tx.Moves(g.ID)),
		failure(tx.FreeGame(ann, easy.Kind)), failure(tx.TouchedGame(ann, easy.Kind)), failure(tx.LastKind(ann)), failure(tx.LastBoard(ann, easy.Kind)),
		failure(tx.Round(round.ID)), tx.SaveRound(round), failure(tx.RoundGame(round.ID, ann)), failure(tx.Entrants(round)),
		failure(tx.DailyRound(easy.Kind, store.DayOf(start))), failure(tx.DailyWinners(round.ID, home)), failure(tx.DailyStreak(ann, easy.Kind, 0)),
		failure(tx.SharedBoards(home, easy.Kind, ann)), failure(tx.ChannelRounds(home, ann)), failure(tx.LastFinish(ann, easy.Kind)),
		failure(tx.MarkShared(g.ID, home, 0)), failure(tx.UnnamedWinners(round.ID)), failure(tx.Draft(ann, f.now)), tx.DeleteDraft(ann),
		failure(tx.Message(g.ID, f.now)), tx.DeleteMessage(g.ID, store.Message{}),
		failure(tx.Results(ann, easy)), failure(tx.Tallies(ann)), failure(tx.Achievements(ann)),
		tx.Record(&r), failure(tx.Result(ann, r.Game)), tx.Award(r, "win"))
	for i := range (store.PageSize + 1) * store.RunLength {
		r := f.won(cat+store.ID(i/store.RunLength), home, 1)
		err = errors.Join(err, tx.Record(&r))
	}
	for _, by := range allMeasures {
		q := store.Ranking{Guild: home, Board: beginner, By: by, Period: store.Week, Caller: cat + store.PageSize, Now: f.now}
		err = errors.Join(err, failure(tx.Leaderboard(q)))
	}
	return errors.Join(err,
		tx.StrikeResult(home, ann, r.Game, true), tx.StrikePlayer(home, ann, true), tx.StrikePlayer(home, ann, false), failure(tx.Strikes(home)),
		tx.SaveSettings(ann, store.Settings{Hidden: true}), tx.StartSeason(home, 2, f.now),
		failure(tx.Export(ann)), tx.DeleteGame(g.ID), tx.Erase(ann))
}

func TestNoStatementReadsAWholeTable(t *testing.T) {
	f := open(t, testdb.SQLite(t))
	g, round, _ := f.leaveTraces()
	var plans map[string][]string
	f.do(ann, func(tx *store.Tx) (err error) {
		plans, err = tx.Plans(func() error { return everything(f, tx, g, round) })
		return err
	})
	// A subquery's few rows may be scanned. These are the names that they go by.
	harmless := regexp.MustCompile(`^SCAN (CONSTANT ROW|one|t|better|oldest|newest|others|recent)$`)
	// Some statements would still be slow with the wrong index.
	indexes := map[string]string{
		"status = 1 AND mode = $3":  "games_running",
		"status = 1 AND mode <> $3": "games_running",
		"_at <> 0":                  "COVERING INDEX tallies_by_",
		"won AND NOT struck":        "results_by_round",
	}
	for query, steps := range plans {
		plan := strings.Join(steps, "\n")
		t.Logf("%s\n%s", query, plan)
		for _, step := range steps {
			subquery := harmless.MatchString(step) && (step != "SCAN t" || strings.Contains(query, ") t "))
			if strings.HasPrefix(step, "SCAN") && !subquery || strings.Contains(step, "AUTOMATIC") {
				t.Errorf("%s\nhas the step %s", query, step)
			}
		}
		for part, index := range indexes {
			if strings.Contains(query, part) && !strings.Contains(plan, index) {
				t.Errorf("%s\ndoes not use %s:\n%s", query, index, plan)
			}
		}
	}
	if len(plans) < 70 {
		t.Errorf("only %d statements were seen", len(plans))
	}
}
