package records

import (
	"context"
	"errors"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/render"
	"pegmine/store"
)

// routeHall carries the player who asked, a slot and a page.
const routeHall ui.Route = "hall"

// How many of each a page of the hall of fame names.
const (
	hallSeasons     = 2
	hallWeeks       = 5
	hallTournaments = 3
)

func hallButton(r *ui.Request) discordgo.Button {
	return ui.Button(routeHall.ID(ui.IDArg(r.Player), "", "0"), "🏛️", ui.WordsFor(r).Text("by.fame"))
}

func (l leaderboard) hallPressed(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return l.showHall(ctx, r, max(0, r.Args.Int(2)), r.Args.ID(0) != r.Player)
}

// hall is one page as it is being drawn.
type hall struct {
	*store.Tx
	r    *ui.Request
	s    render.Style
	card *discordgo.MessageEmbed
	page int
	// more says that there is another page, and tables are the seasons on this one.
	more   bool
	tables []discordgo.SelectMenuOption
}

func (l leaderboard) showHall(ctx context.Context, r *ui.Request, page int, private bool) (ui.Reply, error) {
	screen, err := games.Read(ctx, l.Core, r.Call, func(tx *store.Tx) (ui.Screen, error) {
		s := ui.WordsFor(r).Style
		h := &hall{Tx: tx, r: r, s: s, page: page, card: ui.Card(ui.Notice, "🏛️ "+s.Text("by.fame"))}
		now, err := readPresent(tx, r)
		if err == nil {
			err = errors.Join(h.addSeasons(now), h.addWeeks(now), h.addTournaments())
		}
		return h.screen(), err
	})
	return r.Origin.Show(screen, private), err
}

// before lists this page's share of the tables that are older than one.
func (h *hall) before(latest store.Table, each int) ([]store.Table, error) {
	tables, err := h.TablesBefore(latest, (h.page+1)*each+1)
	h.more = h.more || len(tables) > (h.page+1)*each
	return tables[min(len(tables), h.page*each):min(len(tables), (h.page+1)*each)], err
}

func (h *hall) addSeasons(now present) error {
	tables, err := h.before(now.table(span{period: store.AllTime}), hallSeasons)
	for _, table := range tables {
		podium, podiumErr := h.Leaders(table, games.PodiumSize)
		number := int(table.Since)
		ui.AddField(h.card, seasonName(h.s, number), puzzle.TotalLines(h.s, podium)...)
		h.tables = append(h.tables, ui.Pick(span{period: store.AllTime, season: number}.arg(), seasonName(h.s, number), false))
		err = errors.Join(err, podiumErr)
	}
	return err
}

// winner names the leader of a table after what it was.
func (h *hall) winner(of string, table store.Table) (string, error) {
	leaders, err := h.Leaders(table, 1)
	if len(leaders) == 0 {
		return "", err
	}
	return ui.Dots(of, puzzle.PlayerName(h.s, leaders[0].Name), "⭐\u00a0"+h.s.Number(leaders[0].Points)), nil
}

func (h *hall) addWeeks(now present) error {
	tables, err := h.before(now.table(span{period: store.Week}), hallWeeks)
	var lines []string
	for _, table := range tables {
		line, lineErr := h.winner("`"+ui.ISODate(store.Day(table.Since).Start())+"`", table)
		lines, err = append(lines, line), errors.Join(err, lineErr)
	}
	ui.AddField(h.card, "👑 "+h.s.Text("hall.weeks"), lines...)
	return err
}

func (h *hall) addTournaments() error {
	past, err := h.PastTournaments(h.r.Guild, h.r.Now, h.page*hallTournaments, hallTournaments+1)
	h.more = h.more || len(past) > hallTournaments
	var lines []string
	for _, t := range past[:min(len(past), hallTournaments)] {
		line, lineErr := h.winner("**"+render.Name(t.Name)+"**", t.Table())
		lines, err = append(lines, line), errors.Join(err, lineErr)
	}
	ui.AddField(h.card, "🏟️ "+h.s.Text("hall.tournaments"), lines...)
	return err
}

func (h *hall) screen() ui.Screen {
	if h.card.Fields == nil {
		h.card.Description = h.s.Text("hall.empty")
	}
	screen := ui.Screen{Embed: h.card}
	if h.tables != nil {
		screen.Rows = []ui.Row{ui.Select(pointsID(h.r, "season"), h.s.Text("hall.pick"), h.tables)}
	}
	screen.Rows = append(screen.Rows, ui.OpenPager(h.s, h.page, h.more, func(slot string, page int) string {
		return routeHall.ID(ui.IDArg(h.r.Player), slot, strconv.Itoa(page))
	}), ui.Row{pointsButton(h.r)})
	return screen
}
