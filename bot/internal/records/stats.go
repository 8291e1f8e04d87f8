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

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/store"
)

// Each route carries the player who is shown, and then:
const (
	routeStats  ui.Route = "stats"  // a kind, a slot and a page
	routeDetail ui.Route = "detail" // a board
	routeAwards ui.Route = "awards" // the kind to go back to
)

// talliesOnPage keeps a page to about one screen of a phone.
const talliesOnPage = 8

type stats struct{ play.Handlers }

// Stats declares /stats.
func Stats(h play.Handlers) ui.Feature {
	s, puzzles := stats{h}, h.Puzzles
	return ui.Feature{
		Commands: []ui.Command{{
			Name:    "stats",
			Options: []ui.Option{puzzles.GameOption(), puzzles.LevelOption(), ui.Player("about.stats-player"), puzzle.NoGuessOption()},
			Run:     s.command,
		}},
		Routes: map[ui.Route]ui.Handler{routeStats: s.pagePressed, routeDetail: s.detailPressed, routeAwards: s.awardsPressed},
	}
}

// sheet is one player's figures in one puzzle.
type sheet struct {
	r       *ui.Request
	w       ui.Words
	scores  puzzle.Scores
	puzzles puzzle.List
	puzzle  *puzzle.Puzzle
	player  store.ID
	// name is empty for the caller's own.
	name    string
	tallies []store.Tally
	earned  map[store.Achievement]store.ID
	// charted are drawn once the snapshot has been let go.
	charted []store.Result
	// about says which games the records and the picture are of, where that is not plain.
	about []string
}

// page draws one view of a sheet.
type page func(*sheet, *store.Tx) (ui.Screen, error)

func (s stats) command(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	player, _ := r.User("player")
	player = cmp.Or(player, r.Player)
	p, err := s.Puzzles.Choose(ctx, s.Core, r, player)
	if err != nil {
		return ui.Reply{}, err
	}
	if r.String("level") == "" {
		return s.show(ctx, r, player, p, overview(0))
	}
	board, err := p.ChooseLevel(r, store.Board{})
	if err != nil {
		return ui.Reply{}, err
	}
	return s.show(ctx, r, player, p, detail(board, r.Bool("no-guess") == nil))
}

func (s stats) pagePressed(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return s.show(ctx, r, r.Args.ID(0), s.Puzzles.Find(engine.Kind(r.Args.Text(1))), overview(r.Args.Int(3)))
}

func (s stats) detailPressed(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	p, err := s.Puzzles.Of(r.Args.Board(1))
	if err != nil {
		return ui.Reply{}, err
	}
	return s.show(ctx, r, r.Args.ID(0), p, detail(r.Args.Board(1), false))
}

func (s stats) awardsPressed(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return s.show(ctx, r, r.Args.ID(0), s.Puzzles.Find(engine.Kind(r.Args.Text(1))), (*sheet).awards)
}

func (s stats) show(ctx context.Context, r *ui.Request, player store.ID, p *puzzle.Puzzle, draw page) (ui.Reply, error) {
	if p == nil || player == 0 {
		return ui.Reply{}, ui.ErrUnknown
	}
	var sh *sheet
	screen, err := games.Read(ctx, s.Core, r.Call, func(tx *store.Tx) (screen ui.Screen, err error) {
		sh = &sheet{r: r, w: ui.WordsFor(r), puzzles: s.Puzzles, puzzle: p, player: player}
		if sh.scores.Style, err = sh.w.Style, sh.load(tx); err == nil {
			screen, err = draw(sh, tx)
			screen.Content = sh.name
		}
		return screen, err
	})
	if err == nil && len(sh.charted) > 1 {
		var key string
		screen.File, key = progress(sh.w.Style, sh.charted)
		screen.Embed.Image = &discordgo.MessageEmbedImage{URL: "attachment://" + screen.File.Name}
		ui.AddFooter(screen.Embed, ui.Lines(sh.about...), key, sh.scores.Legend())
	}
	return r.Origin.Show(screen, true), err
}

var classOrder = []store.Class{store.Ranked, store.Unranked, store.Shared, store.Together}

func (s *sheet) load(tx *store.Tx) (err error) {
	if s.player != s.r.Player {
		profile, err := tx.Profile(s.player, s.r.Guild)
		if err != nil {
			return err
		}
		if profile.Hidden {
			return games.Hidden
		}
		s.name = "👤 " + puzzle.PlayerName(s.w.Style, cmp.Or(s.r.UserName("player"), profile.Name))
	}
	if s.tallies, err = tx.RecentTallies(s.player, games.MaxSizes); err != nil {
		return err
	}
	s.tallies = slices.DeleteFunc(s.tallies, func(t store.Tally) bool { return t.Kind != s.puzzle.Kind })
	// Custom sizes, which have no index, wrap round to come last.
	boards := s.puzzle.Boards()
	slices.SortStableFunc(s.tallies, func(a, b store.Tally) int {
		return cmp.Or(
			cmp.Compare(uint(slices.Index(boards, a.Board)), uint(slices.Index(boards, b.Board))),
			cmp.Compare(ui.BoardArg(a.Board), ui.BoardArg(b.Board)),
			slices.Index(classOrder, a.Class)-slices.Index(classOrder, b.Class))
	})
	s.earned, err = tx.Achievements(s.player)
	return err
}

func (s *sheet) pageID(kind engine.Kind, slot string, page int) string {
	return routeStats.ID(ui.IDArg(s.player), string(kind), slot, strconv.Itoa(page))
}

func (s *sheet) back() []ui.Row {
	return ui.Rows(puzzle.Button(s.w.Style, s.pageID(s.puzzle.Kind, "", 0), "button.back"))
}

func (s *sheet) played(t store.Tally) string {
	w := s.w
	return w.Fill("stats.played", locales.Vars{"Played": w.Number(t.Played), "Won": w.Number(t.Won), "Rate": w.Percent(float64(t.Won) / float64(max(1, t.Played)))})
}

// nothing stands in for figures. Only their owner can do something about it.
func (s *sheet) nothing() string {
	if s.player != s.r.Player {
		return s.played(store.Tally{})
	}
	return s.w.Fill("stats.none", locales.Vars{"Command": s.w.Slash(string(s.puzzle.Kind))})
}

func (s *sheet) addTally(card *discordgo.MessageEmbed, title string, t store.Tally) {
	w := s.w
	var best string
	if t.Won > 0 {
		best = w.Fill("stats.best", locales.Vars{"Score": s.scores.Score(t.Best)})
	}
	ui.AddField(card, title,
		s.played(t),
		w.Fill("stats.streak", locales.Vars{"Streak": w.Number(t.Streak), "Best": w.Number(t.BestStreak)}),
		best)
}

func (s *sheet) className(c store.Class) string { return s.w.Text("class." + locales.Key(c)) }

func overview(number int) page {
	return func(s *sheet, _ *store.Tx) (ui.Screen, error) {
		w, p := s.w, s.puzzle
		card := ui.Card(ui.Neutral, ui.Dots("📊 "+w.Text("stats.title"), p.Name(w.Style)))
		if len(s.tallies) == 0 {
			card.Description = s.nothing()
		}
		pages := max(1, ui.Pages(len(s.tallies), talliesOnPage))
		number := min(max(number, 0), pages-1)
		var boards []discordgo.SelectMenuOption
		for _, t := range s.tallies[number*talliesOnPage : min((number+1)*talliesOnPage, len(s.tallies))] {
			name := p.BoardName(w.Style, t.Board)
			boards = append(boards, ui.Pick(ui.BoardArg(t.Board), name, false))
			if t.Class != store.Ranked {
				name = ui.Dots(name, s.className(t.Class))
			}
			s.addTally(card, name, t)
		}
		s.addEarned(card)
		ui.AddFooter(card, s.scores.Legend())
		screen := ui.Screen{Embed: card}
		if boards != nil {
			screen.Rows = []ui.Row{ui.Select(routeDetail.ID(ui.IDArg(s.player)), w.Text("stats.pick"), slices.Compact(boards))}
		}
		screen.Rows = append(screen.Rows,
			ui.Pager(w.Style, number, pages, func(slot string, page int) string { return s.pageID(p.Kind, slot, page) }),
			append(s.puzzles.Switches(w.Style, p, func(kind engine.Kind) string { return s.pageID(kind, "", 0) }),
				ui.Button(routeAwards.ID(ui.IDArg(s.player), string(p.Kind)), "🏅", w.Text("stats.awards"))))
		return screen, nil
	}
}

func (s *sheet) awardsTitle() string {
	w := s.w
	return ui.Dots("🏅 "+w.Text("stats.awards"), w.Number(len(s.earned))+"/"+w.Number(len(games.Achievements())))
}

func (s *sheet) addEarned(card *discordgo.MessageEmbed) {
	var names []string
	for _, a := range games.Achievements() {
		if s.earned[a] != 0 {
			names = append(names, puzzle.AwardName(s.w.Style, a))
		}
	}
	ui.AddField(card, s.awardsTitle(), strings.Join(names, " · "))
}

func (s *sheet) awards(*store.Tx) (ui.Screen, error) {
	lines := []string{s.w.Text("stats.awards.text") + "\n"}
	for _, a := range games.Achievements() {
		lines = append(lines, puzzle.AwardLine(s.w.Style, a, s.earned[a] != 0))
	}
	return ui.Screen{Embed: ui.Card(ui.Neutral, s.awardsTitle(), lines...), Rows: s.back()}, nil
}

// detail shows one board. With either, that is its no-guess twin if the player has won only there.
func detail(board store.Board, either bool) page {
	return func(s *sheet, tx *store.Tx) (ui.Screen, error) {
		twin := board
		twin.NoGuess = !board.NoGuess
		if either && s.standing(twin) > s.standing(board) {
			board = twin
		}
		w, p := s.w, s.puzzle
		card := ui.Card(ui.Neutral, "📊 "+p.Title(w.Style, board))
		results, err := tx.RecentResults(s.player, board, games.MaxDescribed)
		for _, t := range s.tallies {
			if t.Board != board {
				continue
			}
			// The records are of the first class that has any games, and the picture of the one that has most.
			first := card.Fields == nil
			s.addTally(card, s.className(t.Class), t)
			own := slices.DeleteFunc(slices.Clone(results), func(r store.Result) bool { return r.Class != t.Class })
			if len(own) > len(s.charted) {
				s.charted = own
			}
			if wins := slices.DeleteFunc(slices.Clone(own), func(r store.Result) bool { return !r.Won }); first && len(wins) > 0 {
				p.Describe(&s.scores, card, wins)
			}
		}
		if len(results) == games.MaxDescribed {
			s.about = append(s.about, w.Fill("stats.latest", locales.Vars{"N": w.Number(len(results))}))
		}
		if len(s.charted) < len(results) && len(s.charted) > 0 {
			s.about = append(s.about, "📈 "+s.className(s.charted[0].Class))
		}
		if card.Fields == nil {
			card.Description = s.nothing()
		}
		ui.AddFooter(card, s.scores.Legend())
		return ui.Screen{Embed: card, Rows: s.back()}, err
	}
}

// standing is 2 for a board that the player has won on, 1 for one that they have only played, and otherwise 0.
func (s *sheet) standing(board store.Board) (n int) {
	for _, t := range s.tallies {
		if t.Board == board {
			n = max(n, 1+min(t.Won, 1))
		}
	}
	return n
}
