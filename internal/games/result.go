package games

import (
	"cmp"
	"errors"
	"slices"

	"pegmine/engine"
	"pegmine/internal/points"
	"pegmine/internal/terms"
	"pegmine/store"
)

// record stores the results of a game that has just ended.
func (tx tx) record(g *Game) error {
	now := tx.call.Now
	result := store.Result{
		Game: g.ID, Player: g.Player, Guild: g.Guild, Round: g.Round, Board: g.Board, Class: g.class(),
		Won: g.Status == engine.Won, Score: g.Score(), Effort: g.position.Effort(), FinishedAt: store.MillisOf(now),
		Hinted: g.Unranked() == ByHint, GaveUp: g.GaveUp,
	}
	if result.Score.Paused {
		result.Lasted = store.MillisOf(now) - cmp.Or(g.BeganAt, store.MillisOf(g.ID.Time()))
	}
	switch {
	case result.Class == "":
		return nil
	case g.Rules.Shared:
		return tx.recordMovers(g, result)
	}
	round, err := tx.scoredRound(g)
	if err != nil {
		return err
	}
	// Once a puzzle's solution is out, it earns nothing.
	if round != nil && !g.Late(now) {
		result.Points = Worth(result).Points()
	}
	if err = tx.Record(&result); err == nil && result.Points > 0 {
		err = tx.score(result, round)
	}
	if g.Result = result; err == nil {
		err = tx.loadStanding(g, round)
	}
	if err != nil {
		return err
	}
	return tx.grantAwards(g, result)
}

// Worth is a result as points see it.
func Worth(r store.Result) points.Play {
	return points.Play{Kind: r.Kind, Level: r.Level, Won: r.Won, GaveUp: r.GaveUp, Rows: r.Score.Turns, Time: r.Compared().Elapsed.Duration(), ThreeBV: r.Effort}
}

// scoredRound is the round of a game that earns points, and nil for any other.
func (tx tx) scoredRound(g *Game) (*store.Round, error) {
	if !g.Rules.Daily && !g.Rules.Tournament {
		return nil, nil
	}
	return tx.PeekRound(g.Round)
}

func (tx tx) score(r store.Result, round *store.Round) error {
	if round.Tournament == 0 {
		// A daily that the first release began has not been entered anywhere.
		return errors.Join(tx.CountDailyIn(r.Guild, r.Player, r.Kind, round.Day), tx.ScoreDaily(r, round.Day))
	}
	card := store.Task{Guild: r.Guild, Chore: terms.EditCard, Subject: round.Tournament}
	return errors.Join(tx.ScoreTournament(r), tx.Schedule(card, tx.call.Now.Add(terms.CardPause)))
}

func (tx tx) loadStanding(g *Game, round *store.Round) (err error) {
	if g.Struck = g.Result.Struck; !g.Struck && g.Guild != 0 && !g.Rules.Daily {
		if g.Struck, err = tx.Struck(g.Guild, g.Player); err != nil {
			return err
		}
	}
	switch {
	case round == nil && g.Result.PlaceIn == store.AllTime:
		season, err := tx.Season(g.Guild)
		g.Season = season.Number
		return err
	case round == nil:
	case round.Tournament == 0:
		g.Daily, err = tx.dailyEnd(g, round.Day)
	default:
		g.Leg, err = tx.legEnd(g, round.Tournament)
	}
	return err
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
	// The first release kept no result of a round that was given up unplayed.
	if g.Result, err = tx.Result(g.Player, g.ID); err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	round, err := tx.scoredRound(g)
	if err == nil {
		err = tx.loadStanding(g, round)
	}
	if err != nil {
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
