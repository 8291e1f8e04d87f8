// Package records shows statistics and leaderboards, and lets a server's
// managers keep theirs fair.
package records

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/awards"
	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/store"
)

// Each route carries the player who is shown, and then:
const (
	routeStats  chat.Route = "stats"  // a kind, a slot and a page
	routeDetail chat.Route = "detail" // a board
	routeAwards chat.Route = "awards" // the kind to go back to
)

// talliesOnPage keeps a page to about one screen of a phone.
const talliesOnPage = 8

type stats struct{ puzzles puzzle.List }

// Stats declares /stats.
func Stats(puzzles puzzle.List) chat.Feature {
	s := stats{puzzles}
	return chat.Feature{
		Commands: []chat.Command{{
			Name:    "stats",
			Options: []chat.Option{puzzles.GameOption(), puzzles.LevelOption(), chat.Player("about.stats-player"), puzzle.NoGuessOption()},
			Run:     s.command,
		}},
		Routes: map[chat.Route]chat.Handler{routeStats: s.pagePressed, routeDetail: s.detailPressed, routeAwards: s.awardsPressed},
	}
}

// sheet is one player's figures in one puzzle.
type sheet struct {
	r       *chat.Request
	puzzles puzzle.List
	puzzle  *puzzle.Puzzle
	player  store.ID
	// name is empty for the caller's own.
	name    string
	tallies []store.Tally
	earned  map[store.Achievement]store.ID
}

// page draws one view of a sheet.
type page func(*sheet, *store.Tx) (chat.Screen, error)

func (s stats) command(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	player, _ := r.User("player")
	player = cmp.Or(player, r.Player)
	p, err := s.puzzles.Choose(ctx, r, player)
	if err != nil {
		return chat.Reply{}, err
	}
	if r.String("level") == "" {
		return s.show(ctx, r, player, p, overview(0))
	}
	board, err := p.ChooseLevel(r, store.Board{})
	if err != nil {
		return chat.Reply{}, err
	}
	return s.show(ctx, r, player, p, detail(board))
}

func (s stats) pagePressed(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return s.show(ctx, r, r.Args.ID(0), s.puzzles.Find(engine.Kind(r.Args.Text(1))), overview(r.Args.Int(3)))
}

func (s stats) detailPressed(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	p, err := s.puzzles.Of(r.Args.Board(1))
	if err != nil {
		return chat.Reply{}, err
	}
	return s.show(ctx, r, r.Args.ID(0), p, detail(r.Args.Board(1)))
}

func (s stats) awardsPressed(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return s.show(ctx, r, r.Args.ID(0), s.puzzles.Find(engine.Kind(r.Args.Text(1))), (*sheet).awards)
}

func (s stats) show(ctx context.Context, r *chat.Request, player store.ID, p *puzzle.Puzzle, draw page) (chat.Reply, error) {
	if p == nil || player == 0 {
		return chat.Reply{}, chat.ErrUnknown
	}
	var screen chat.Screen
	err := r.View(ctx, func(tx *store.Tx) (err error) {
		sh := &sheet{r: r, puzzles: s.puzzles, puzzle: p, player: player}
		if err = sh.load(tx); err == nil {
			screen, err = draw(sh, tx)
			screen.Content = sh.name
		}
		return err
	})
	return r.Show(screen, true), err
}

var classOrder = []store.Class{store.Ranked, store.Unranked, store.Together}

func (s *sheet) load(tx *store.Tx) (err error) {
	if s.player != s.r.Player {
		profile, err := tx.Profile(s.player, s.r.Guild)
		if err != nil {
			return err
		}
		if profile.Hidden {
			return chat.Refuse("refuse.hidden", nil)
		}
		s.name = "👤 " + chat.Mention(s.player)
	}
	if s.tallies, err = tx.Tallies(s.player); err != nil {
		return err
	}
	s.tallies = slices.DeleteFunc(s.tallies, func(t store.Tally) bool { return t.Kind != s.puzzle.Kind })
	// Custom sizes, which have no index, wrap round to come last.
	boards := s.puzzle.Boards()
	slices.SortStableFunc(s.tallies, func(a, b store.Tally) int {
		return cmp.Or(
			cmp.Compare(uint(slices.Index(boards, a.Board)), uint(slices.Index(boards, b.Board))),
			cmp.Compare(chat.BoardArg(a.Board), chat.BoardArg(b.Board)),
			slices.Index(classOrder, a.Class)-slices.Index(classOrder, b.Class))
	})
	s.earned, err = tx.Achievements(s.player)
	return err
}

func (s *sheet) pageID(kind engine.Kind, slot string, page int) string {
	return routeStats.ID(chat.IDArg(s.player), string(kind), slot, strconv.Itoa(page))
}

func (s *sheet) back() []chat.Row {
	return chat.Rows(puzzle.Tool(s.r.Style, s.pageID(s.puzzle.Kind, "", 0), "button.back"))
}

func (s *sheet) played(t store.Tally) string {
	r := s.r
	return r.Fill("stats.played", locales.Vars{"Played": r.Number(t.Played), "Won": r.Number(t.Won), "Rate": r.Percent(float64(t.Won) / float64(max(1, t.Played)))})
}

// nothing stands in for figures. Only their owner can do something about it.
func (s *sheet) nothing() string {
	if s.player != s.r.Player {
		return s.played(store.Tally{})
	}
	return s.r.Fill("stats.none", locales.Vars{"Command": s.r.Slash(string(s.puzzle.Kind))})
}

func (s *sheet) addTally(card *discordgo.MessageEmbed, title string, t store.Tally) {
	r := s.r
	var best string
	if t.Won > 0 {
		best = r.Fill("stats.best", locales.Vars{"Score": puzzle.ScoreText(r.Style, t.Best)})
	}
	chat.AddField(card, title,
		s.played(t),
		r.Fill("stats.streak", locales.Vars{"Streak": r.Number(t.Streak), "Best": r.Number(t.BestStreak)}),
		best)
}

func (s *sheet) className(c store.Class) string { return s.r.Text("class." + locales.Key(c)) }

func overview(number int) page {
	return func(s *sheet, _ *store.Tx) (chat.Screen, error) {
		r, p := s.r, s.puzzle
		card := chat.Card(chat.Neutral, chat.Dots("📊 "+r.Text("stats.title"), p.Name(r.Style)))
		if len(s.tallies) == 0 {
			card.Description = s.nothing()
		}
		pages := max(1, (len(s.tallies)+talliesOnPage-1)/talliesOnPage)
		number := min(max(number, 0), pages-1)
		var boards []discordgo.SelectMenuOption
		for _, t := range s.tallies[number*talliesOnPage : min((number+1)*talliesOnPage, len(s.tallies))] {
			name := p.BoardName(r.Style, t.Board)
			boards = append(boards, chat.Pick(chat.BoardArg(t.Board), name, false))
			if t.Class != store.Ranked {
				name = chat.Dots(name, s.className(t.Class))
			}
			s.addTally(card, name, t)
		}
		s.addEarned(card)
		s.explainPauses(card)
		screen := chat.Screen{Embed: card}
		if boards != nil {
			screen.Rows = []chat.Row{chat.Select(routeDetail.ID(chat.IDArg(s.player)), r.Text("stats.pick"), slices.Compact(boards))}
		}
		screen.Rows = append(screen.Rows,
			chat.Pager(r, number, pages, func(slot string, page int) string { return s.pageID(p.Kind, slot, page) }),
			append(s.puzzles.Switches(r, p, func(kind engine.Kind) string { return s.pageID(kind, "", 0) }),
				chat.Button(routeAwards.ID(chat.IDArg(s.player), string(p.Kind)), "🏅", r.Text("stats.awards"))))
		return screen, nil
	}
}

func (s *sheet) awardsTitle() string {
	r := s.r
	return chat.Dots("🏅 "+r.Text("stats.awards"), r.Number(len(s.earned))+"/"+r.Number(len(awards.All(s.puzzles))))
}

func (s *sheet) addEarned(card *discordgo.MessageEmbed) {
	var names []string
	for _, a := range awards.All(s.puzzles) {
		if s.earned[a] != 0 {
			names = append(names, awards.Name(s.r.Style, a))
		}
	}
	chat.AddField(card, s.awardsTitle(), strings.Join(names, " · "))
}

func (s *sheet) awards(*store.Tx) (chat.Screen, error) {
	lines := []string{s.r.Text("stats.awards.text") + "\n"}
	for _, a := range awards.All(s.puzzles) {
		lines = append(lines, awards.Line(s.r.Style, a, s.earned[a] != 0))
	}
	return chat.Screen{Embed: chat.Card(chat.Neutral, s.awardsTitle(), lines...), Rows: s.back()}, nil
}

func detail(board store.Board) page {
	return func(s *sheet, tx *store.Tx) (chat.Screen, error) {
		r, p := s.r, s.puzzle
		card := chat.Card(chat.Neutral, "📊 "+p.Title(r.Style, board))
		// A custom size has no ranked games, so its records come from the others.
		class := store.Unranked
		if p.Standard(board) {
			class = store.Ranked
		}
		results, err := tx.Results(s.player, board)
		wins := slices.DeleteFunc(results, func(r store.Result) bool { return !r.Won || r.Class != class })
		for _, t := range s.tallies {
			if t.Board != board {
				continue
			}
			s.addTally(card, s.className(t.Class), t)
			if t.Class == class && len(wins) > 0 {
				p.Describe(r.Style, card, wins)
			}
		}
		if card.Fields == nil {
			card.Description = s.nothing()
		}
		s.explainPauses(card)
		return chat.Screen{Embed: card, Rows: s.back()}, err
	}
}

func (s *sheet) explainPauses(card *discordgo.MessageEmbed) {
	var values []string
	for _, field := range card.Fields {
		values = append(values, field.Value)
	}
	chat.AddFooter(card, puzzle.PauseLegend(s.r.Style, values...))
}
