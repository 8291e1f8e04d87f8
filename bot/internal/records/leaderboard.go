package records

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/store"
)

// Each route carries the player who asked, and then:
const (
	routeRanking ui.Route = "ranking" // a slot and a query
	routeLevels  ui.Route = "levels"  // a kind
)

// What else the option "by" can ask for.
const (
	byPoints store.Measure = "points"
	byFame   store.Measure = "fame"
)

var (
	measures = []store.Measure{store.ByBest, store.ByMean, store.ByWins, store.ByStreak}
	periods  = []store.Period{store.Week, store.Month, store.AllTime}
)

// query names a page of a level's leaderboard. It has no server: that is always the one
// where it is asked.
type query struct {
	board store.Board
	// by is empty for whatever suits the board.
	by     store.Measure
	period store.Period
	page   int
}

func (q query) arg() string {
	return strings.Join([]string{ui.BoardArg(q.board), string(q.by), string(q.period), strconv.Itoa(q.page)}, "/")
}

func readQuery(args ui.Args, i int) query {
	parts := ui.Args(strings.Split(args.Text(i), "/"))
	return query{args.Board(i), store.Measure(parts.Text(3)), store.Period(parts.Text(4)), max(0, parts.Int(5))}
}

func (q query) ranking(r *ui.Request, by store.Measure) store.Ranking {
	return store.Ranking{Guild: r.Guild, Board: q.board, By: by, Period: q.period, Page: q.page, Caller: r.Player, Now: r.Now}
}

type leaderboard struct{ play.Handlers }

// Leaderboard declares /leaderboard.
func Leaderboard(h play.Handlers) ui.Feature {
	l, puzzles := leaderboard{h}, h.Puzzles
	return ui.Feature{
		Commands: []ui.Command{{
			Name: "leaderboard",
			Options: []ui.Option{
				puzzles.GameOption(), puzzles.LevelOption(),
				ui.OneOf("by", "about.by", ui.Choices("by", slices.Concat([]store.Measure{byPoints}, measures, []store.Measure{byFame})...)),
				ui.OneOf("period", "about.period", ui.Choices("period", pointsPeriods...)),
				puzzle.NoGuessOption(),
			},
			Run: l.command,
		}},
		Routes: map[ui.Route]ui.Handler{routeRanking: l.pressed, routeLevels: l.levelsPressed, routePoints: l.pointsPressed, routeHall: l.hallPressed},
	}
}

func (l leaderboard) command(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	by, period := store.Measure(r.String("by")), store.Period(r.String("period"))
	board, err := l.Puzzles.ChooseBoard(ctx, l.Core, r)
	switch {
	case err != nil:
		return ui.Reply{}, err
	case r.Guild == 0:
		return l.show(ctx, r, query{board: board, period: store.AllTime}, false)
	case by == byFame:
		return l.showHall(ctx, r, 0, false)
	}
	var anybody bool
	at, err := games.Read(ctx, l.Core, r.Call, func(tx *store.Tx) (at span, err error) {
		at, anybody, err = liveliest(tx, r)
		return at, err
	})
	bare := by == "" && r.String("game") == "" && r.String("level") == "" && r.Bool("no-guess") == nil
	switch {
	case err != nil:
		return ui.Reply{}, err
	case by == byPoints || period == lastWeek || period == lastMonth || bare && anybody:
		reply, err := l.showPoints(ctx, r, span{period: cmp.Or(period, at.period)}, false)
		if by != byPoints && !bare {
			reply.Content = ui.WordsFor(r).Text("board.no-past")
		}
		return reply, err
	}
	return l.showBusiest(ctx, r, query{board: board, by: by, period: cmp.Or(period, store.AllTime)}, false, func(b store.Board) bool {
		noGuess := r.Bool("no-guess")
		return (r.String("game") == "" && r.String("level") == "" || b.Kind == board.Kind) &&
			(r.String("level") == "" || b.Level == board.Level) && (noGuess == nil || b.NoGuess == *noGuess)
	})
}

func levelsID(r *ui.Request, kind engine.Kind) string {
	return routeLevels.ID(ui.IDArg(r.Player), string(kind))
}

func (l leaderboard) levelsPressed(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	p := l.Puzzles.Find(engine.Kind(r.Args.Text(1)))
	if p == nil {
		return ui.Reply{}, ui.ErrUnknown
	}
	q := query{board: p.Boards()[0], period: store.AllTime}
	return l.showBusiest(ctx, r, q, r.Args.ID(0) != r.Player, func(b store.Board) bool { return b.Kind == p.Kind })
}

// recentGames is how far back the player's last win is looked for.
const recentGames = 25

// showBusiest opens, of the boards that fit, the one of the player's last win, or else one that
// anybody is on. So a win is found wherever the options leave room for it.
func (l leaderboard) showBusiest(ctx context.Context, r *ui.Request, q query, private bool, fits func(store.Board) bool) (_ ui.Reply, err error) {
	q.board, err = games.Read(ctx, l.Core, r.Call, func(tx *store.Tx) (store.Board, error) {
		recent, err := tx.Find(store.Search{Player: r.Player, Limit: recentGames})
		var boards []store.Board
		for _, result := range recent {
			if result.Won && result.Class == store.Ranked && result.Guild == r.Guild {
				boards = append(boards, result.Board)
			}
		}
		boards = append(boards, q.board)
		for _, p := range l.Puzzles {
			boards = append(boards, p.Boards()...)
		}
		boards = slices.DeleteFunc(boards, func(b store.Board) bool { return !fits(b) })
		filled, filledErr := tx.FilledBoards(q.ranking(r, store.ByWins), boards)
		if i := slices.IndexFunc(boards, func(b store.Board) bool { return slices.Contains(filled, b) }); i >= 0 {
			return boards[i], err
		}
		return q.board, errors.Join(err, filledErr)
	})
	if err != nil {
		return ui.Reply{}, err
	}
	return l.show(ctx, r, q, private)
}

// pressed gives anybody but the player who asked a copy of their own, with their own rank.
func (l leaderboard) pressed(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return l.show(ctx, r, readQuery(r.Args, 2), r.Args.ID(0) != r.Player)
}

// level is a page of a level's leaderboard.
type level struct {
	query
	store.Leaderboard
	puzzle *puzzle.Puzzle
	// measure is what it ranks by, and filled are the puzzle's boards that anybody is on.
	measure store.Measure
	filled  []store.Board
}

func (l leaderboard) show(ctx context.Context, r *ui.Request, q query, private bool) (ui.Reply, error) {
	p, err := l.Puzzles.Of(q.board)
	if err != nil || !p.Standard(q.board) || q.by != "" && !slices.Contains(measures, q.by) || !slices.Contains(periods, q.period) {
		return ui.Reply{}, ui.ErrUnknown
	}
	if r.Guild == 0 {
		reply, err := stats(l).show(ctx, r, r.Player, p, detail(q.board, true))
		reply.Content = ui.WordsFor(r).Text("board.no-server")
		return reply, err
	}
	page, err := games.Read(ctx, l.Core, r.Call, func(tx *store.Tx) (page level, err error) {
		page.query, page.puzzle = q, p
		tried := p.Measures
		if q.by != "" {
			tried = []store.Measure{q.by}
		}
		for _, page.measure = range tried {
			if page.Leaderboard, err = tx.Leaderboard(q.ranking(r, page.measure)); err != nil || page.Players > 0 {
				break
			}
		}
		if err == nil {
			page.filled, err = tx.FilledBoards(q.ranking(r, store.ByWins), p.Boards())
		}
		return page, err
	})
	if err != nil {
		return ui.Reply{}, err
	}
	return r.Origin.Show(ui.Screen{Embed: page.card(r), Rows: l.controls(r, page)}, private), nil
}
