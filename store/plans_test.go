package store_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"pegmine/internal/terms"
	"pegmine/internal/testdb"
	"pegmine/store"
)

func failure[T any](_ T, err error) error { return err }

func third[A, B any](_ A, _ B, err error) error { return err }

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
		failure(tx.MarkShared(g.ID, home, 0)), failure(tx.UnnamedWinners(round.ID)), failure(tx.Draft(ann, f.now)), tx.SaveDraft(ann, store.Draft{}),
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
	return errors.Join(err, pointsStatements(f, tx), hostingStatements(f, tx),
		tx.StrikeResult(home, ann, r.Game, true), tx.StrikePlayer(home, ann, true), tx.StrikePlayer(home, ann, false), failure(tx.Strikes(home)),
		failure(tx.Struck(home, ann)),
		tx.SaveSettings(ann, store.Settings{Hidden: true}), tx.SaveSettings(ann, store.Settings{}), tx.StartSeason(home, 2, f.now),
		failure(tx.Export(ann)), tx.DeleteGame(g.ID), tx.Erase(ann),
		failure(tx.Tried(round.ID, ann)), third(tx.Unstrike(away, ann, 0)), third(tx.Unstrike(away, 0, 1)))
}

func pointsStatements(f *fixture, tx *store.Tx) error {
	day, r := store.DayOf(f.now), f.won(bob, home, 1)
	r.Class, r.Points = store.Shared, 10
	week := store.WeekTable(home, day)
	return errors.Join(
		tx.CountDailyIn(home, bob, r.Kind, day), tx.Record(&r), tx.ScoreDaily(r, day), third(tx.Unstrike(home, bob, r.Game)),
		failure(tx.DayStandings(home, r.Kind, day, 3, bob)), third(tx.DailyPlaces(home, r.Kind, day, bob)), third(tx.DayPodium(home, day, 3)),
		failure(tx.ServerStreak(home, day)), failure(tx.PastDailies(bob, r.Kind, f.now, 0, 10)),
		failure(tx.Points(week, 0, ann)), failure(tx.Total(week, bob)), failure(tx.TablesBefore(week, 5)),
		failure(tx.FilledBoards(store.Ranking{Guild: home, By: store.ByWins, Period: store.Week, Now: f.now}, allBoards)),
		failure(tx.Find(store.Search{Player: bob, Guild: home, Limit: 5})), failure(tx.BestWins(home, bob, 5)), failure(tx.ServerResults(home, bob)))
}

func hostingStatements(f *fixture, tx *store.Tx) error {
	t := &store.Tournament{ID: f.id(), Guild: home, Board: beginner, Puzzles: 1, EndsAt: store.MillisOf(f.now) + 1}
	task := store.Task{Guild: home, Chore: terms.EditCard, Subject: t.ID}
	return errors.Join(
		failure(tx.Server(home)), tx.SaveServer(store.Server{Guild: home, Channel: 1}), tx.NotePlay(home, f.now), tx.SetZone(home, "Asia/Tokyo", f.now),
		tx.Schedule(task, f.now), failure(tx.DueTasks(f.now, 5, time.Minute)), tx.FinishTask(task, time.Time{}, f.now), tx.Unschedule(task),
		tx.AddTournament(t), failure(tx.Tournament(t.ID)), failure(tx.ComingTournaments(home, f.now)), failure(tx.PastTournaments(home, f.now, 0, 5)),
		tx.MoveCard(t.ID, 1, 1), failure(tx.Legs(t.ID, bob)), tx.ScoreTournament(f.won(bob, home, 1)), tx.CancelTournament(t.ID, f.now))
}

func TestNoStatementReadsAWholeTable(t *testing.T) {
	f := open(t, testdb.SQLite(t))
	g, round, _ := f.leaveTraces()
	var plans map[string][]string
	f.do(ann, func(tx *store.Tx) (err error) {
		plans, err = tx.Plans(false, func() error { return everything(f, tx, g, round) })
		return err
	})
	// A subquery's few rows may be scanned. These are the names that they go by.
	harmless := regexp.MustCompile(`^SCAN (CONSTANT ROW|one|better|oldest|newest|others|recent|own|back|best|asked|\d+ CONSTANT ROWS|\d+-ROW VALUES CLAUSE|\(subquery-\d+\))$`)
	// Some statements would still be slow with the wrong index.
	indexes := map[string]string{
		"status = 1 AND mode = $3":  "games_running",
		"status = 1 AND mode <> $3": "games_running",
		"_at <> 0":                  "COVERING INDEX tallies_by_",
		"r.guild_id <> 0 AND won":   "games_by_round",
		"AND kind = $3 AND listed":  "COVERING INDEX entries_listed",
		"ORDER BY points, wins":     "COVERING INDEX totals_ranked",
		"due_at <= $1":              "outbox_by_time",
	}
	for query, steps := range plans {
		plan := strings.Join(steps, "\n")
		for _, step := range steps {
			name := strings.TrimPrefix(step, "SCAN ")
			subquery := harmless.MatchString(step) || len(name) == 1 && regexp.MustCompile(`\) `+name+`[\s)]`).MatchString(query)
			if strings.HasPrefix(step, "SCAN") && !subquery || strings.Contains(step, "AUTOMATIC") {
				t.Errorf("%s\nhas the step %s:\n%s", query, step, plan)
			}
		}
		for part, index := range indexes {
			if strings.Contains(query, part) && !strings.Contains(plan, index) {
				t.Errorf("%s\ndoes not use %s:\n%s", query, index, plan)
			}
		}
	}
	if len(plans) < 130 {
		t.Errorf("only %d statements were seen", len(plans))
	}
}
