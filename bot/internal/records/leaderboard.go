package records

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/store"
)

// routeRanking carries the player who asked, a slot and a query.
const routeRanking ui.Route = "ranking"

var (
	measures = []store.Measure{store.ByBest, store.ByMean, store.ByWins, store.ByStreak}
	periods  = []store.Period{store.Week, store.Month, store.AllTime}
)

// query names a page of a leaderboard. It has no server: that is always the one
// where it is asked.
type query struct {
	board  store.Board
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

type leaderboard struct{ play.Handlers }

// Leaderboard declares /leaderboard.
func Leaderboard(h play.Handlers) ui.Feature {
	l, puzzles := leaderboard{h}, h.Puzzles
	return ui.Feature{
		Commands: []ui.Command{{
			Name: "leaderboard",
			Options: []ui.Option{
				puzzles.GameOption(), puzzles.LevelOption(),
				ui.OneOf("by", "about.by", ui.Choices("by", measures...)),
				ui.OneOf("period", "about.period", ui.Choices("period", periods...)),
				puzzle.NoGuessOption(),
			},
			Run: l.command,
		}},
		Routes: map[ui.Route]ui.Handler{routeRanking: l.pressed},
	}
}

func (l leaderboard) command(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	q := query{by: cmp.Or(store.Measure(r.String("by")), store.ByBest), period: cmp.Or(store.Period(r.String("period")), store.AllTime)}
	var err error
	if q.board, err = l.Puzzles.ChooseBoard(ctx, l.Core, r); err != nil {
		return ui.Reply{}, err
	}
	return l.show(ctx, r, q, false)
}

// pressed gives anybody but the player who asked a copy of their own, with their own rank.
func (l leaderboard) pressed(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return l.show(ctx, r, readQuery(r.Args, 2), r.Args.ID(0) != r.Player)
}

func (l leaderboard) show(ctx context.Context, r *ui.Request, q query, private bool) (ui.Reply, error) {
	p, err := l.Puzzles.Of(q.board)
	if err != nil || !p.Standard(q.board) || !slices.Contains(measures, q.by) || !slices.Contains(periods, q.period) {
		return ui.Reply{}, ui.ErrUnknown
	}
	if r.Guild == 0 {
		reply, err := stats(l).show(ctx, r, r.Player, p, detail(q.board))
		reply.Content = ui.WordsFor(r).Text("board.no-server")
		return reply, err
	}
	board, err := games.Read(ctx, l.Core, r.Call, func(tx *store.Tx) (store.Leaderboard, error) {
		return tx.Leaderboard(store.Ranking{Guild: r.Guild, Board: q.board, By: q.by, Period: q.period, Page: q.page, Caller: r.Player, Now: r.Now})
	})
	if err != nil {
		return ui.Reply{}, err
	}
	q.page = board.Page
	return r.Origin.Show(ui.Screen{Embed: standingsCard(ui.WordsFor(r), p, q, board), Rows: l.controls(r, p, q, board)}, private), nil
}

func standingsCard(w ui.Words, p *puzzle.Puzzle, q query, board store.Leaderboard) *discordgo.MessageEmbed {
	lines := []string{"**" + ui.Dots(w.Text("by."+locales.Key(q.by)), w.Text("period."+locales.Key(q.period))) + "**"}
	scores := &puzzle.Scores{Style: w.Style}
	line := func(s store.Standing) string {
		return puzzle.StandingLine(w.Style, puzzle.Place(s.Rank), s.Name, figure(scores, q.by, s))
	}
	for _, s := range board.Standings {
		lines = append(lines, line(s))
	}
	var own, players, season string
	if board.Players == 0 {
		lines = append(lines, w.Fill("board.empty", locales.Vars{"Command": w.Slash(string(p.Kind))}))
	} else {
		own, players = w.Text("board.unlisted"), w.Count("count.players", board.Players, nil)
	}
	if board.Own.Rank > 0 {
		own = line(board.Own)
	}
	card := ui.Card(ui.Neutral, "🏆 "+p.Title(w.Style, q.board), lines...)
	ui.AddField(card, w.Text("board.own"), own)
	if board.Season.Number > 1 {
		season = w.Fill("board.season", locales.Vars{"Season": w.Number(board.Season.Number)})
	}
	ui.AddFooter(card, ui.Dots(players, season), scores.Legend())
	return card
}

func figure(w *puzzle.Scores, by store.Measure, s store.Standing) string {
	switch by {
	case store.ByWins, store.ByStreak:
		return w.Count("count.wins", s.Count, nil)
	case store.ByMean:
		var rows string
		if s.Score.Turns > 0 {
			rows = w.Fill("board.mean-rows", locales.Vars{"Rows": w.Decimal(float64(s.Score.Turns)/store.RunLength, 1)})
		}
		s.Score.Elapsed /= store.RunLength
		return ui.Dots(rows, w.Time(s.Score))
	case store.ByBest:
	}
	return w.Score(s.Score)
}

func (l leaderboard) controls(r *ui.Request, p *puzzle.Puzzle, q query, board store.Leaderboard) []ui.Row {
	w := ui.WordsFor(r)
	id := func(slot string, to ...string) string {
		return routeRanking.ID(append([]string{ui.IDArg(r.Player), slot}, to...)...)
	}
	var boards, bys, stretches []discordgo.SelectMenuOption
	for _, b := range p.Boards() {
		boards = append(boards, ui.Pick(query{b, q.by, q.period, 0}.arg(), p.BoardName(w.Style, b), b == q.board))
	}
	for _, by := range measures {
		bys = append(bys, ui.Pick(query{q.board, by, q.period, 0}.arg(), w.Text("by."+locales.Key(by)), by == q.by))
	}
	for _, period := range periods {
		stretches = append(stretches, ui.Pick(query{q.board, q.by, period, 0}.arg(), w.Text("period."+locales.Key(period)), period == q.period))
	}
	pager := ui.Pager(w.Style, q.page, (board.Players+store.PageSize-1)/store.PageSize, func(slot string, page int) string {
		return id(slot, query{q.board, q.by, q.period, page}.arg())
	})
	switches := l.Puzzles.Switches(w.Style, p, func(kind engine.Kind) string {
		return id("game", query{l.Puzzles.Find(kind).Boards()[0], q.by, q.period, 0}.arg())
	})
	return []ui.Row{
		ui.Select(id("level"), "", boards), ui.Select(id("by"), "", bys), ui.Select(id("period"), "", stretches),
		append(pager, switches...),
	}
}
