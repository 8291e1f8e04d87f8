package games

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"pegmine/engine"
	"pegmine/internal/games/rules"
	"pegmine/internal/terms"
	"pegmine/store"
)

// The limits of a tournament.
const (
	MaxPuzzles         = 10
	ShortestTournament = 15 * time.Minute
	LongestTournament  = 7 * 24 * time.Hour
	FurthestStart      = 30 * 24 * time.Hour
	// MaxTournaments is how many a server has that have not ended.
	MaxTournaments = 5
	// lastMoves is how long the podium waits for moves that were made in time and are still on their way.
	lastMoves = 3 * time.Second
)

// Stage is how far a tournament has come.
type Stage int

// The stages.
const (
	Coming Stage = iota
	Running
	Ended
	Cancelled
)

// Tournament is one page of a tournament's table, as things stand.
type Tournament struct {
	store.Tournament
	Stage Stage
	store.PointsPage
	// More says that the caller has a puzzle to play. One that they have begun outlasts the tournament.
	More bool
}

func stageOf(t store.Tournament, now time.Time) Stage {
	switch at := store.MillisOf(now); {
	case t.Cancelled:
		return Cancelled
	case at < t.StartsAt:
		return Coming
	case at < t.EndsAt:
		return Running
	}
	return Ended
}

// Tournament reads a tournament of the caller's server.
func (c *Core) Tournament(ctx context.Context, call *Call, id store.ID, page int) (*Tournament, error) {
	return view(ctx, c, call, func(tx tx) (*Tournament, error) { return tx.tournament(id, page) })
}

func (tx tx) tournament(id store.ID, page int) (*Tournament, error) {
	stored, err := tx.ownTournament(id)
	if err != nil {
		return nil, err
	}
	t := &Tournament{Tournament: stored, Stage: stageOf(stored, tx.call.Now)}
	if t.PointsPage, err = tx.Points(t.Table(), page, tx.call.Player); err != nil || t.Stage == Coming {
		return t, err
	}
	legs, err := tx.Legs(id, tx.call.Player)
	t.More = t.Stage == Running && unfinished(legs) || slices.ContainsFunc(legs, inPlay)
	return t, err
}

func inPlay(leg store.Leg) bool { return leg.Status == engine.Running }

// unfinished looks at the last puzzle alone, as they are played in order.
func unfinished(legs []store.Leg) bool {
	return len(legs) > 0 && (legs[len(legs)-1].Game == 0 || legs[len(legs)-1].Status == engine.Running)
}

func (tx tx) ownTournament(id store.ID) (store.Tournament, error) {
	t, err := tx.Tx.Tournament(id)
	if errors.Is(err, store.ErrNotFound) || err == nil && (t.Guild != tx.call.Guild || rules.Of(t.Board) == nil) {
		err = Impossible
	}
	return t, err
}

// Plan asks for a tournament.
type Plan struct {
	Name    string
	Board   store.Board
	Puzzles int
	Start   time.Time
	Length  time.Duration
}

func (p Plan) check(call *Call) error {
	switch {
	case !call.Manager:
		return NotManager
	case rules.Of(p.Board) == nil:
		return Impossible
	case p.Puzzles < 1 || p.Puzzles > MaxPuzzles:
		return BadPuzzles
	case p.Length < ShortestTournament || p.Length > LongestTournament:
		return BadLength
	case p.Start.Before(call.Now) || p.Start.Sub(call.Now) > FurthestStart:
		return BadStart
	}
	return nil
}

// Organise starts a tournament in the caller's channel, in their language.
func (c *Core) Organise(ctx context.Context, call *Call, plan Plan) (*Tournament, error) {
	if err := plan.check(call); err != nil {
		return nil, err
	}
	p, end := rules.Of(plan.Board), plan.Start.Add(plan.Length)
	rounds := make([]store.Round, plan.Puzzles)
	for i := range rounds {
		rounds[i] = store.Round{Board: p.FairBoard(plan.Board.Level), Mode: store.Contest, Guild: call.Guild, EndsAt: store.MillisOf(end)}
		var err error
		if rounds[i].Secret, err = p.Secret(ctx, rounds[i].Board, c.random); err != nil {
			return nil, err
		}
	}
	return update(ctx, c, call, func(tx tx) (*Tournament, error) {
		server, err := tx.Server(call.Guild)
		if err != nil {
			return nil, err
		}
		if coming, err := tx.ComingTournaments(call.Guild, call.Now); err != nil || len(coming) >= MaxTournaments {
			return nil, cmp.Or[error](err, TooManyTournaments)
		}
		t := store.Tournament{
			Guild: call.Guild, Name: plan.Name, Board: rounds[0].Board, Puzzles: plan.Puzzles, Channel: call.Channel,
			StartsAt: store.MillisOf(plan.Start), EndsAt: store.MillisOf(end), Locale: cmp.Or(server.Language, call.language()),
		}
		t.ID, err = tx.newID()
		for _, round := range rounds {
			round.Tournament = t.ID
			err = errors.Join(err, tx.addRound(&round))
		}
		if plan.Start.After(call.Now) {
			err = errors.Join(err, tx.Schedule(taskOf(t, terms.EditCard), plan.Start))
		}
		err = errors.Join(err, tx.AddTournament(&t), tx.Schedule(taskOf(t, terms.PodiumPost), end.Add(lastMoves)))
		return &Tournament{Tournament: t, Stage: stageOf(t, call.Now)}, err
	})
}

func taskOf(t store.Tournament, chore terms.Chore) store.Task {
	return store.Task{Guild: t.Guild, Chore: chore, Subject: t.ID}
}

// ShowTournament records that a tournament's card has been posted in the caller's channel.
// A live card in another channel stays the live one, since the podium follows it.
func (c *Core) ShowTournament(ctx context.Context, call *Call, id, message store.ID) error {
	_, err := afterwards(ctx, c, call, func(tx tx) (struct{}, error) {
		t, err := tx.ownTournament(id)
		if err != nil || t.Message != 0 && t.Channel != call.Channel {
			return struct{}{}, err
		}
		// The edit at the start may have been dropped with an earlier card, or have come before this one.
		if stageOf(t, call.Now) == Coming {
			err = tx.Schedule(taskOf(t, terms.EditCard), t.StartsAt.Time())
		}
		return struct{}{}, errors.Join(err, tx.MoveCard(id, call.Channel, message))
	})
	return err
}

// Cancel ends a tournament with no winner, unless it is over.
func (c *Core) Cancel(ctx context.Context, call *Call, id store.ID) (*Tournament, error) {
	if !call.Manager {
		return nil, NotManager
	}
	return update(ctx, c, call, func(tx tx) (*Tournament, error) {
		t, err := tx.tournament(id, 0)
		if err != nil || t.Stage >= Ended {
			return t, err
		}
		t.Stage = Cancelled
		return t, errors.Join(tx.CancelTournament(id, call.Now),
			tx.Unschedule(taskOf(t.Tournament, terms.PodiumPost)), tx.Schedule(taskOf(t.Tournament, terms.EditCard), call.Now))
	})
}

// Entered names a puzzle by its tournament, and its number from 1.
type Entered struct {
	Name            string
	Number, Puzzles int
}

// Compete gives a player their running puzzle of a tournament, even after its end, or
// else their next. The input sets the buttons up.
func (c *Core) Compete(ctx context.Context, call *Call, id store.ID, in Input) (*Game, error) {
	return update(ctx, c, call, func(tx tx) (*Game, error) {
		t, err := tx.ownTournament(id)
		if err != nil {
			return nil, err
		}
		running := stageOf(t, call.Now) == Running
		legs, err := tx.Legs(id, call.Player)
		for i, leg := range legs {
			if !inPlay(leg) && (leg.Game != 0 || !running) {
				continue
			}
			round, err := tx.PeekRound(leg.Round)
			if err != nil {
				return nil, err
			}
			g, err := tx.enter(round, func(turn *Turn) error {
				turn.Entered = &Entered{t.Name, i + 1, t.Puzzles}
				return in.Apply(turn)
			})
			if !errors.Is(err, Tried) {
				return g, err
			}
		}
		if !running {
			return nil, cmp.Or[error](err, NotRunning)
		}
		return nil, cmp.Or[error](err, AllPlayed)
	})
}

// Solved is a tournament's puzzle with its answer showing.
type Solved struct {
	Entered
	Kind engine.Kind
	View rules.View
}

// Solution opens a puzzle of a tournament that is over, by its number. One that the
// player has yet to finish StillCounts, in their statistics.
func (c *Core) Solution(ctx context.Context, call *Call, id store.ID, number int) (Solved, error) {
	return view(ctx, c, call, func(tx tx) (s Solved, _ error) {
		t, err := tx.ownTournament(id)
		if err != nil {
			return s, err
		}
		legs, err := tx.Legs(id, call.Player)
		switch {
		case err != nil:
			return s, err
		case number < 1 || number > len(legs):
			return s, Impossible
		case stageOf(t, call.Now) < Ended:
			return s, Sealed
		case inPlay(legs[number-1]):
			return s, StillCounts
		}
		round, err := tx.PeekRound(legs[number-1].Round)
		if err != nil {
			return s, err
		}
		s.Entered, s.Kind = Entered{t.Name, number, t.Puzzles}, t.Kind
		s.View, err = rules.Of(t.Board).Solution(round)
		return s, err
	})
}

// LegEnd is where a finished puzzle has left its player in a tournament.
type LegEnd struct {
	store.Tournament
	Stage Stage
	// Number counts the puzzles from 1. More says that the player has another to play.
	Number int
	More   bool
	Own    store.Total
}

func (tx tx) legEnd(g *Game, id store.ID) (*LegEnd, error) {
	t, err := tx.Tx.Tournament(id)
	if err != nil {
		return nil, err
	}
	end := &LegEnd{Tournament: t, Stage: stageOf(t, tx.call.Now)}
	legs, err := tx.Legs(id, g.Player)
	if err != nil {
		return nil, err
	}
	end.Number = 1 + slices.IndexFunc(legs, func(l store.Leg) bool { return l.Round == g.Round })
	end.More = end.Stage == Running && unfinished(legs)
	if t.Guild == tx.call.Guild {
		end.Own, err = tx.Total(t.Table(), g.Player)
	}
	return end, err
}
