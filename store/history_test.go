package store_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pegmine/store"
)

var histories = flag.Uint64("histories", 3, "how many random histories to play")

var (
	allBoards   = []store.Board{easy, beginner, noGuess} // in the order of Tallies
	allClasses  = []store.Class{store.Together, store.Ranked, store.Shared, store.Unranked}
	allGuilds   = []store.ID{home, away, 0}
	allMeasures = []store.Measure{store.ByBest, store.ByMean, store.ByWins, store.ByStreak}
	allPeriods  = []store.Period{store.AllTime, store.Month, store.Week}
)

const crowd = 24

// events are what a seed's history must hold, so that the test keeps its teeth.
var events = map[uint64][]string{0: {
	"second page", "caller off the page", "tie", "mean", "place in week", "best but no place", "streak ended by a hint",
	"daily in two servers", "second page of points", "tie in points", "struck daily", "strike that outlived a deletion", "past season's table",
}}

func TestRandomHistoriesEqualANaiveRecount(t *testing.T) {
	for seed := range *histories {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			each(t, func(t *testing.T, f *fixture) {
				h := newHistory(f, seed)
				for range 4 {
					for range 130 {
						h.step()
						h.dailyStep()
					}
					h.checkEverything()
					h.checkAllPoints()
				}
				for _, event := range events[seed] {
					if !h.seen[event] {
						t.Errorf("the history never had a %s", event)
					}
				}
			})
		})
	}
}

// history does random things to a store and notes them for a recount.
type history struct {
	*fixture
	recount
	random *rand.Rand
	board  store.Board // where most games are played, so that it fills up
	seen   map[string]bool
	// dailies are those that have been played, and days all on which anybody has.
	dailies map[daily]store.ID
	days    map[store.Day]bool
}

func newHistory(f *fixture, seed uint64) *history {
	// The second history crosses a new year in the middle of a week.
	f.now = []time.Time{start, time.Date(2026, time.December, 26, 0, 0, 0, 0, time.UTC)}[seed%2]
	f.do(cat, func(tx *store.Tx) error { return tx.SetZone(away, awayZone, f.now) })
	return &history{
		dailies: map[daily]store.ID{}, days: map[store.Day]bool{},
		fixture: f, random: rand.New(rand.NewPCG(seed, 1)), board: allBoards[seed%3], seen: map[string]bool{},
		recount: recount{names: map[membership]string{}, struck: map[membership]bool{}, hidden: map[store.ID]bool{}, seasons: map[store.ID]store.Season{}},
	}
}

func pick[T any](h *history, from []T) T { return from[h.random.IntN(len(from))] }

func mostly[T any](h *history, usual T, from []T) T {
	if h.random.IntN(4) > 0 {
		return usual
	}
	return pick(h, from)
}

// player favours a few, so that they get long streaks.
func (h *history) player() store.ID { return ann + store.ID(h.random.IntN(pick(h, []int{3, crowd}))) }

func (h *history) note(event string, happened bool) { h.seen[event] = h.seen[event] || happened }

func (h *history) step() {
	player, guild := h.player(), mostly(h, home, allGuilds)
	switch n := h.random.IntN(400); {
	case n < 6: // the last moment of a day, which the next few games cross
		h.now = (store.DayOf(h.now) + store.Day(1+h.random.IntN(4))).Start().Add(-time.Millisecond)
	case n < 7 && guild != 0:
		h.startSeason(guild)
	case n < 11:
		h.erase(player, n < 8)
	case n < 19:
		player = h.toToggle(slices.Sorted(maps.Keys(h.hidden)), player)
		toggle(h.hidden, player)
		h.hide(player, h.hidden[player])
	case n < 27:
		h.strikePlayer(guild, player)
	case n < 43:
		h.strikeResult()
	default:
		h.play(player, guild)
	}
	h.checkBoard(store.Ranking{Guild: guild, Board: h.board, By: pick(h, allMeasures), Period: pick(h, allPeriods), Page: h.random.IntN(2), Caller: player})
}

func (h *history) erase(player store.ID, byOperator bool) {
	var struck []store.ID
	for m := range h.struck {
		struck = append(struck, m.player)
	}
	slices.Sort(struck)
	if player = h.toToggle(struck, player); byOperator {
		must(h.tb, h.Erase(h.tb.Context(), player))
		maps.DeleteFunc(h.struck, func(m membership, _ bool) bool { return m.player == player })
	} else {
		h.do(player, func(tx *store.Tx) error { return tx.Erase(player) })
		h.note("strike that outlived a deletion", slices.Contains(struck, player))
	}
	h.forget(player)
	maps.DeleteFunc(h.dailies, func(d daily, _ store.ID) bool { return d.player == player })
}

// toToggle often picks one to undo.
func (h *history) toToggle(done []store.ID, other store.ID) store.ID {
	return pick(h, append(done, other))
}

func toggle[K comparable](set map[K]bool, key K) {
	if set[key] {
		delete(set, key)
	} else {
		set[key] = true
	}
}

func (h *history) startSeason(guild store.ID) {
	// Results never run further ahead of the clock than this.
	h.now = h.now.Add(time.Second)
	s := store.Season{Number: h.season(guild).Number + 1, Since: store.MillisOf(h.now)}
	h.do(cat, func(tx *store.Tx) error { return tx.StartSeason(guild, s.Number, h.now) })
	h.seasons[guild] = s
}

func (h *history) strikePlayer(guild, player store.ID) {
	var done []store.ID
	for m := range h.struck {
		if m.guild == guild {
			done = append(done, m.player)
		}
	}
	slices.Sort(done)
	m := membership{guild, h.toToggle(done, player)}
	err := h.try(cat, func(tx *store.Tx) error { return tx.StrikePlayer(guild, m.player, !h.struck[m]) })
	if guild == 0 || h.names[m] == "" && !h.struck[m] {
		wantError(h.tb, "striking a stranger", err, store.ErrNotFound)
		return
	}
	must(h.tb, err)
	toggle(h.struck, m)
}

func (h *history) strikeResult() {
	undo := h.random.IntN(3) == 0
	candidates := where(h.results, func(r store.Result) bool { return r.Guild != 0 && r.Class != store.Shared && r.Struck == undo })
	if len(candidates) == 0 {
		return
	}
	r := pick(h, candidates)
	h.do(cat, func(tx *store.Tx) error { return tx.StrikeResult(r.Guild, r.Player, r.Game, !undo) })
	h.results[slices.Index(h.results, r)].Struck = !undo
}

func (h *history) play(player, guild store.ID) {
	r := h.result(player, guild, mostly(h, h.board, allBoards), mostly(h, store.Ranked, []store.Class{store.Together, store.Ranked, store.Unranked}))
	if h.random.IntN(12) == 0 {
		r.Class, r.Hinted = store.Unranked, true
		h.note("streak ended by a hint", r.Won && streak(h.run(player, r.Board)) > 1)
	}
	h.keep(r)
}

func (h *history) result(player, guild store.ID, b store.Board, class store.Class) store.Result {
	// Few times and few scores, so that ties are common.
	h.now = h.now.Add(pick(h, []time.Duration{0, 0, time.Millisecond, time.Minute}))
	r := store.Result{
		Game: h.id(), Player: player, Guild: guild, Board: b, Class: class,
		Won: h.random.IntN(5) > 0, Effort: h.random.IntN(50), FinishedAt: store.MillisOf(h.now),
		Score: store.Score{Elapsed: store.Millis(1000 * h.random.IntN(8)), Paused: h.random.IntN(8) == 0},
	}
	if r.Board == easy {
		r.Score.Turns = 1 + h.random.IntN(3)
	}
	if r.Score.Paused {
		r.Lasted = r.Score.Elapsed + store.Millis(1000*(1+h.random.IntN(4)))
	}
	return r
}

func (h *history) keep(r store.Result) store.Result {
	player, guild, name := r.Player, r.Guild, fmt.Sprint("name ", h.random.Int())
	var got store.Result
	h.do(player, func(tx *store.Tx) error {
		got = r
		return cmp.Or(tx.SaveName(player, guild, name), tx.Record(&got))
	})
	h.names[membership{guild, player}] = name
	same(h.tb, "the recorded result", got, h.add(r))
	h.note("place in week", got.PlaceIn == store.Week)
	h.note("best but no place", got.PersonalBest && guild == home && got.PlaceIn != store.AllTime)
	// The clock catches up with a result that was moved.
	h.now = got.FinishedAt.Time()
	return got
}

func (h *history) checkBoard(q store.Ranking) store.Leaderboard {
	q.Now = h.now
	want := h.leaderboard(q)
	expect(h.fixture, fmt.Sprintf("%+v", q), want, func(tx *store.Tx) (store.Leaderboard, error) { return tx.Leaderboard(q) })
	h.note("second page", want.Page > 0)
	h.note("caller off the page", want.Own.Rank > 0 && !slices.Contains(want.Standings, want.Own))
	h.note("mean", q.By == store.ByMean && want.Players > 1)
	h.note("tie", q.By == store.ByBest && len(want.Standings) > 1 && want.Standings[0].Score == want.Standings[1].Score)
	return want
}

func (h *history) checkEverything() {
	for _, guild := range allGuilds {
		q := store.Ranking{Guild: guild, By: pick(h, allMeasures), Period: pick(h, allPeriods), Now: h.now}
		filled := read(h.fixture, func(tx *store.Tx) ([]store.Board, error) { return tx.FilledBoards(q, allBoards) })
		for _, q.Board = range allBoards {
			same(h.tb, fmt.Sprintf("whether anybody is on %+v", q), slices.Contains(filled, q.Board), len(h.lines(q)) > 0)
		}
		for _, b := range allBoards {
			for _, by := range allMeasures {
				for _, period := range allPeriods {
					// This ends with the page past the last.
					q := store.Ranking{Guild: guild, Board: b, By: by, Period: period, Caller: h.player()}
					for h.checkBoard(q).Page == q.Page {
						q.Page, q.Caller = q.Page+1, h.player()
					}
				}
			}
		}
	}
	for player := ann; player < ann+crowd; player++ {
		same(h.tb, "statistics", h.tallies(player), h.statistics(player))
		for _, b := range allBoards {
			stored := read(h.fixture, func(tx *store.Tx) ([]store.Result, error) { return tx.Results(player, b) })
			same(h.tb, "stored results", stored, where(h.results, func(r store.Result) bool { return r.Player == player && r.Board == b }))
		}
		counted := read(h.fixture, func(tx *store.Tx) ([]store.Result, error) { return tx.ServerResults(home, player) })
		same(h.tb, "results in the server", counted, where(h.counted(home), func(r store.Result) bool { return r.Player == player && !r.Hinted }))
	}
}
