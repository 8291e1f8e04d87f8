package records

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/store"
)

// routeRanking carries the player who asked, a slot and a query.
const routeRanking chat.Route = "ranking"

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
	return strings.Join([]string{chat.BoardArg(q.board), string(q.by), string(q.period), strconv.Itoa(q.page)}, "/")
}

func readQuery(args chat.Args, i int) query {
	parts := chat.Args(strings.Split(args.Text(i), "/"))
	return query{args.Board(i), store.Measure(parts.Text(3)), store.Period(parts.Text(4)), max(0, parts.Int(5))}
}

type leaderboard struct{ puzzles puzzle.List }

// Leaderboard declares /leaderboard.
func Leaderboard(puzzles puzzle.List) chat.Feature {
	l := leaderboard{puzzles}
	return chat.Feature{
		Commands: []chat.Command{{
			Name: "leaderboard",
			Options: []chat.Option{
				puzzles.GameOption(), puzzles.LevelOption(),
				chat.OneOf("by", "about.by", chat.Choices("by", measures...)),
				chat.OneOf("period", "about.period", chat.Choices("period", periods...)),
				puzzle.NoGuessOption(),
			},
			Run: l.command,
		}},
		Routes: map[chat.Route]chat.Handler{routeRanking: l.pressed},
	}
}

func (l leaderboard) command(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	q := query{by: cmp.Or(store.Measure(r.String("by")), store.ByBest), period: cmp.Or(store.Period(r.String("period")), store.AllTime)}
	err := r.View(ctx, func(tx *store.Tx) (err error) {
		_, q.board, err = l.puzzles.ChooseBoard(tx, r)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return l.show(ctx, r, q, false)
}

// pressed gives anybody but the player who asked a copy of their own, with their own rank.
func (l leaderboard) pressed(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return l.show(ctx, r, readQuery(r.Args, 2), r.Args.ID(0) != r.Player)
}

func (l leaderboard) show(ctx context.Context, r *chat.Request, q query, private bool) (chat.Reply, error) {
	p, err := l.puzzles.Of(q.board)
	if err != nil || !p.Standard(q.board) || !slices.Contains(measures, q.by) || !slices.Contains(periods, q.period) {
		return chat.Reply{}, chat.ErrUnknown
	}
	if r.Guild == 0 {
		reply, err := stats(l).show(ctx, r, r.Player, p, detail(q.board))
		reply.Content = r.Text("board.no-server")
		return reply, err
	}
	var board store.Leaderboard
	err = r.View(ctx, func(tx *store.Tx) (err error) {
		board, err = tx.Leaderboard(store.Ranking{Guild: r.Guild, Board: q.board, By: q.by, Period: q.period, Page: q.page, Caller: r.Player, Now: r.Now})
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	q.page = board.Page
	return r.Show(chat.Screen{Embed: standingsCard(r, p, q, board), Rows: l.controls(r, p, q, board)}, private), nil
}

func standingsCard(r *chat.Request, p *puzzle.Puzzle, q query, board store.Leaderboard) *discordgo.MessageEmbed {
	lines := []string{"**" + chat.Dots(r.Text("by."+locales.Key(q.by)), r.Text("period."+locales.Key(q.period))) + "**"}
	line := func(s store.Standing) string {
		return puzzle.StandingLine(r.Style, puzzle.Place(s.Rank), s.Name, figure(r, q.by, s))
	}
	for _, s := range board.Standings {
		lines = append(lines, line(s))
	}
	var own, players, season string
	if board.Players == 0 {
		lines = append(lines, r.Fill("board.empty", locales.Vars{"Command": r.Slash(string(p.Kind))}))
	} else {
		own, players = r.Text("board.unlisted"), r.Count("count.players", board.Players, nil)
	}
	if board.Own.Rank > 0 {
		own = line(board.Own)
	}
	card := chat.Card(chat.Neutral, "🏆 "+p.Title(r.Style, q.board), lines...)
	chat.AddField(card, r.Text("board.own"), own)
	if board.Season.Number > 1 {
		season = r.Fill("board.season", locales.Vars{"Season": r.Number(board.Season.Number)})
	}
	chat.AddFooter(card, chat.Dots(players, season), puzzle.PauseLegend(r.Style, card.Description, own))
	return card
}

func figure(r *chat.Request, by store.Measure, s store.Standing) string {
	switch by {
	case store.ByWins, store.ByStreak:
		return r.Count("count.wins", s.Count, nil)
	case store.ByMean:
		var rows string
		if s.Score.Turns > 0 {
			rows = r.Fill("board.mean-rows", locales.Vars{"Rows": r.Decimal(float64(s.Score.Turns)/store.RunLength, 1)})
		}
		s.Score.Elapsed /= store.RunLength
		return chat.Dots(rows, puzzle.TimeText(s.Score))
	case store.ByBest:
	}
	return puzzle.ScoreText(r.Style, s.Score)
}

func (l leaderboard) controls(r *chat.Request, p *puzzle.Puzzle, q query, board store.Leaderboard) []chat.Row {
	id := func(slot string, to ...string) string {
		return routeRanking.ID(append([]string{chat.IDArg(r.Player), slot}, to...)...)
	}
	var boards, bys, stretches []discordgo.SelectMenuOption
	for _, b := range p.Boards() {
		boards = append(boards, chat.Pick(query{b, q.by, q.period, 0}.arg(), p.BoardName(r.Style, b), b == q.board))
	}
	for _, by := range measures {
		bys = append(bys, chat.Pick(query{q.board, by, q.period, 0}.arg(), r.Text("by."+locales.Key(by)), by == q.by))
	}
	for _, period := range periods {
		stretches = append(stretches, chat.Pick(query{q.board, q.by, period, 0}.arg(), r.Text("period."+locales.Key(period)), period == q.period))
	}
	pager := chat.Pager(r, q.page, (board.Players+store.PageSize-1)/store.PageSize, func(slot string, page int) string {
		return id(slot, query{q.board, q.by, q.period, page}.arg())
	})
	switches := l.puzzles.Switches(r, p, func(kind engine.Kind) string {
		return id("game", query{l.puzzles.Find(kind).Boards()[0], q.by, q.period, 0}.arg())
	})
	return []chat.Row{
		chat.Select(id("level"), "", boards), chat.Select(id("by"), "", bys), chat.Select(id("period"), "", stretches),
		append(pager, switches...),
	}
}
