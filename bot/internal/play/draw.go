package play

import (
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// Layout draws one game for one request.
type Layout struct {
	*games.Game
	h Handlers
	r *ui.Request
	// w is the player's own, and s is the board's.
	w      ui.Words
	s      render.Style
	puzzle *puzzle.Puzzle
	memo   puzzle.Memo
	board  puzzle.Board
	// note is said once, above the board.
	note string
	// typo is the refusal of a form whose text has been kept.
	typo string
	// quitting turns a shared board's Give up into its confirmation.
	quitting bool
}

// Layout prepares to draw a game.
func (h Handlers) Layout(r *ui.Request, g *games.Game) *Layout {
	l := &Layout{Game: g, h: h, r: r, w: ui.WordsFor(r), puzzle: h.Puzzles.Find(g.Kind), memo: puzzle.ReadMemo(*puzzle.OwnControls(g))}
	l.board = l.puzzle.NewBoard(g, &l.memo)
	l.setStyle(l.w.Style)
	return l
}

// setStyle takes the player's own, except on a shared board. That one must not
// change with each press, and must shut nobody out by colour.
func (l *Layout) setStyle(own render.Style) {
	if l.s = own; l.Rules.Shared {
		l.s = render.Style{Catalogue: locales.For(l.Locale), Tiles: own.Tiles}
		if !own.Tiles.HasPegs() {
			l.s.Pegs = render.PegMarks
		}
	}
}

func (l *Layout) id(route ui.Route, args ...string) string {
	return route.ID(append([]string{ui.IDArg(l.ID)}, args...)...)
}

func (l *Layout) button(route ui.Route, emoji string, label locales.Key) discordgo.Button {
	return ui.Button(l.id(route), emoji, l.s.Text(label))
}

// Show answers with the game as it stands.
func (l *Layout) Show() ui.Reply { return l.show(l.Screen()) }

// Post answers with the game in a new private message.
func (l *Layout) Post() ui.Reply { return l.Track(ui.Post(l.Screen(), true)) }

func (l *Layout) show(s ui.Screen) ui.Reply {
	return l.Track(l.r.Origin.Show(s, private(l.r, l.r.Origin, l.Private)))
}

// private also keeps a new message private where the server wants no public games.
func private(r *ui.Request, at ui.Origin, wanted bool) bool {
	return wanted || at == ui.NoMessage && r.Confined()
}

// Screen draws the game as it stands.
func (l *Layout) Screen() ui.Screen {
	if l.Stopped() && !l.Over() {
		return l.menu()
	}
	return l.w.WithTiles(func(w ui.Words) ui.Screen {
		l.setStyle(w.Style)
		screen := l.boardScreen()
		// A picture that Discord refuses gives way to emoji, so that the game can go on.
		if screen.File != nil && w.Tiles == nil {
			screen.Plain = func() ui.Screen {
				l.s.Board = render.BoardEmoji
				return l.boardScreen()
			}
		}
		return screen
	})
}

func (l *Layout) boardScreen() ui.Screen {
	if l.Over() {
		return l.end(l.onward())
	}
	return l.running()
}

func (l *Layout) toolbar() *puzzle.Toolbar {
	first, last := puzzle.Tool{ID: l.id(routeType), Name: "button.type"}, puzzle.Tool{ID: l.id(routeMenu), Name: "button.menu"}
	if l.Rules.Shared {
		last = puzzle.Tool{ID: l.id(routeQuit), Name: "button.give-up"}
	}
	if l.quitting {
		last.ID, last.Dress = l.resignID(), ui.Final
	}
	bar := &puzzle.Toolbar{Style: l.s, Common: []puzzle.Tool{first, last}}
	if !l.Begun() {
		bar.Extra = &puzzle.Tool{ID: RulesRoute.ID(string(l.Kind)), Name: "button.rules"}
	} else if hint := l.standingHint(); hint != nil && !hint.Full && hint.Moves == l.Moves {
		bar.Extra = &puzzle.Tool{ID: l.id(routeHint, string(hintMove)), Name: "button.more", Dress: func(b discordgo.Button) discordgo.Button {
			return ui.Careful(ui.Primary(b))
		}}
	} else if l.Lesson == l.Moves && l.MayTakeBack() {
		bar.Extra = &puzzle.Tool{ID: l.takeBackID(), Name: "button.take-back", Dress: ui.Careful}
	}
	return bar
}

// running puts the words above the board, where they have their own budget of
// emoji and move neither the board nor the buttons when they come and go.
func (l *Layout) running() ui.Screen {
	bar := l.toolbar()
	d := l.board.Draw(l.s, bar)
	var key string
	if !d.Tall {
		key = bar.Key()
	}
	// A hint takes the room of the key, so that a phone still shows everything.
	if hint := l.standingHint(); hint != nil && l.note == "" && !d.Choosing {
		d.Notes, d.Legend, key = append(d.Notes, "💡 "+l.board.HintText(l.s)), nil, ""
	}
	notes, mover := ui.Lines(append(d.Notes, l.news(), l.note)...), ""
	if l.Rules.Shared {
		mover = "-# " + l.lastMover()
	}
	if notes != "" && ui.Height(notes)+linesOf(d, key) > phoneLines {
		notes = "-# " + strings.ReplaceAll(notes, "\n", "\n-# ")
	}
	return ui.Screen{
		Content: ui.Lines(l.heading(), ui.Dots(d.Status, l.clock()), notes, mover),
		Board:   boardCard(d, key), Rows: d.Rows, Grid: true, File: d.File,
	}
}

// phoneLines is what a small phone shows between the status and five rows of
// buttons. Notes that would pass it go in small print.
const phoneLines, pictureLines = 14, 10

// linesOf is how much of a phone a board and its key take.
func linesOf(d puzzle.Drawing, key string) int {
	lines := strings.Count(ui.Lines(d.Board, ui.Lines(d.Legend...), key), "\n") + 1
	if d.File != nil {
		lines += pictureLines
	}
	return lines
}

// boardCard holds the board, since only an embed has room for its tiles.
func boardCard(d puzzle.Drawing, key string) *discordgo.MessageEmbed {
	if d.Board == "" && key == "" {
		return nil
	}
	card := ui.Card(ui.Neutral, "", d.Board)
	for _, line := range d.Legend {
		card.Description += "\n-# " + line
	}
	ui.AddFooter(card, key)
	return card
}

func (l *Layout) heading() string {
	var mode string
	if e := l.memo.Entered; e != nil && !l.Over() {
		const nameLength = 14
		mode = "🏟️\u00a0" + render.Name(ui.Cut(e.Name, nameLength)) + " " + l.s.Number(e.Number) + "/" + l.s.Number(e.Puzzles)
	} else if l.Mode != store.Solo {
		mode = l.s.Text("mode." + locales.Key(l.Mode))
	}
	// In small print it fits one line of a phone.
	return "-# " + ui.Dots(l.puzzle.Emoji+" **"+l.puzzle.Name(l.s)+"**", l.puzzle.BoardName(l.s, l.Board), mode)
}

func (l *Layout) clock() string {
	if !l.Clock.Started {
		return ""
	}
	return "⏱️\u00a0" + render.Duration(l.Clock.Elapsed(l.r.Now))
}
