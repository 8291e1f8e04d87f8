package play

import (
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
	r *ui.Request
	// w is the player's own, and s is the board's.
	w      ui.Words
	s      render.Style
	puzzle *puzzle.Puzzle
	board  puzzle.Board
	// note is said once, under the board.
	note string
}

// Layout prepares to draw a game.
func (h Handlers) Layout(r *ui.Request, g *games.Game) *Layout {
	l := &Layout{Game: g, r: r, w: ui.WordsFor(r), puzzle: h.Puzzles.Find(g.Kind)}
	l.s, l.board = l.w.Style, l.puzzle.NewBoard(g)
	// A shared board must not change with each press, and has marks so that nobody
	// is shut out by colour.
	if g.Rules.Shared {
		l.s = render.Style{Catalogue: locales.For(g.Locale), Pegs: render.PegMarks}
	}
	return l
}

func (l *Layout) id(route ui.Route, args ...string) string {
	return route.ID(append([]string{ui.IDArg(l.ID)}, args...)...)
}

func (l *Layout) button(route ui.Route, emoji string, label locales.Key) discordgo.Button {
	return ui.Button(l.id(route), emoji, l.s.Text(label))
}

// Show answers with the game as it stands.
func (l *Layout) Show() ui.Reply { return l.show(l.Screen()) }

func (l *Layout) show(s ui.Screen) ui.Reply { return l.r.Origin.Show(s, l.Private) }

// Screen draws the game as it stands.
func (l *Layout) Screen() ui.Screen {
	switch {
	case l.Over():
		return l.end()
	case l.Stopped():
		return l.paused()
	}
	return l.running(nil, nil)
}

// running draws the board. Buttons that are given take the places of Type and of the last tool.
func (l *Layout) running(first, last *discordgo.Button) ui.Screen {
	bar := &puzzle.Toolbar{Style: l.s, Common: []puzzle.Tool{
		{ID: l.id(routeType), Name: "button.type", Instead: first},
		{ID: l.id(routeMenu), Name: "button.menu", Instead: last},
	}}
	if l.Rules.Shared {
		bar.Common[1].ID, bar.Common[1].Name = l.id(routeQuit), "button.give-up"
	}
	d := l.board.Draw(l.s, bar)
	if key := bar.Key(); key != "" && l.Moves == 0 {
		d.Legend = append(d.Legend, key)
	}
	if l.Rules.Shared {
		d.Notes = append(d.Notes, l.lastMover())
	}
	screen := ui.Screen{Content: l.content(ui.Dots(d.Status, l.clock()), d), Rows: d.Rows, File: d.File}
	if card := ui.Card(ui.Neutral, "", append(d.Notes, l.note)...); card.Description != "" {
		screen.Embed = card
	}
	return screen
}

func (l *Layout) heading() string {
	var mode string
	if l.Mode != store.Solo {
		mode = l.s.Text("mode." + locales.Key(l.Mode))
	}
	return ui.Dots(l.puzzle.Emoji+" **"+l.puzzle.Name(l.s)+"**", l.puzzle.BoardName(l.s, l.Board), mode)
}

func (l *Layout) clock() string {
	if !l.Clock.Started {
		return ""
	}
	return "⏱️\u00a0" + render.Duration(l.Clock.Elapsed(l.r.Now))
}

func (l *Layout) content(status string, d puzzle.Drawing) string {
	text := ui.Lines(l.heading(), status, d.Board)
	for _, line := range d.Legend {
		text += "\n-# " + line
	}
	return text
}
