package play

import (
	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/awards"
	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

func (t *Table) id(route chat.Route, args ...string) string {
	return route.ID(append([]string{chat.IDArg(t.ID)}, args...)...)
}

func (t *Table) button(route chat.Route, emoji string, label locales.Key) discordgo.Button {
	return chat.Button(t.id(route), emoji, t.style().Text(label))
}

// stopped reports a running game whose board must stay hidden.
func (t *Table) stopped() bool { return t.Clock.Started && !t.Clock.Running() }

// Show answers with the game as it stands.
func (t *Table) Show() chat.Reply { return t.r.Show(t.Screen(), t.Private) }

// Screen draws the game as it stands.
func (t *Table) Screen() chat.Screen {
	switch {
	case t.Status != engine.Running:
		return t.end()
	case t.stopped():
		return t.paused()
	}
	return t.board(puzzle.Tool(t.style(), t.id(routeType), "button.type"))
}

// board draws a running game, with one button of the caller's choosing.
func (t *Table) board(extra discordgo.Button) chat.Screen {
	s := t.style()
	last := puzzle.Tool(s, t.id(routeMenu), "button.menu")
	if t.Mode == store.Coop {
		last = puzzle.Tool(s, t.id(routeQuit), "button.give-up")
	}
	d := t.live.Draw(s, extra, last)
	if key := puzzle.Shrink(s, d.Rows[len(d.Rows)-1]); key != "" && t.Moves == 0 {
		d.Legend = append(d.Legend, key)
	}
	if t.Mode == store.Coop {
		d.Notes = append(d.Notes, t.lastMover())
	}
	screen := chat.Screen{Content: t.content(d), Rows: d.Rows, File: d.File}
	if card := chat.Card(chat.Neutral, "", append(d.Notes, t.note)...); card.Description != "" {
		screen.Embed = card
	}
	return screen
}

func (t *Table) heading() string {
	s := t.style()
	var mode string
	if t.Mode != store.Solo {
		mode = s.Text("mode." + locales.Key(t.Mode))
	}
	return chat.Dots(t.puzzle.Emoji+" **"+t.puzzle.Name(s)+"**", t.puzzle.BoardName(s, t.Board), mode)
}

func (t *Table) clock() string {
	if !t.Clock.Started {
		return ""
	}
	return "⏱️\u00a0" + render.Duration(t.Clock.Elapsed(t.r.Now))
}

func (t *Table) content(d puzzle.Drawing) string {
	var status string
	if t.Status == engine.Running {
		status = chat.Dots(d.Status, t.clock())
	}
	text := chat.Lines(t.heading(), status, d.Board)
	for _, line := range d.Legend {
		text += "\n-# " + line
	}
	return text
}

func (t *Table) end() chat.Screen {
	s := t.style()
	if t.traceless() {
		return chat.Screen{Content: t.heading(), Embed: chat.Card(chat.Neutral, "", s.Text("end.unplayed")), Rows: chat.Rows(t.again()...)}
	}
	d := t.live.Draw(s)
	card := chat.Card(chat.Bad, s.Text("end.lost"))
	if t.gaveUp {
		card.Title = s.Text("end.gave-up")
	} else if t.Status == engine.Won {
		card = chat.Card(chat.Good, "🎉 "+s.Text("end.won"))
	}
	score, icon := t.score(), "⏱️ "
	if score.Turns > 0 {
		icon = "🎯 "
	}
	result := puzzle.ScoreText(s, score)
	lines := append([]string{icon + result}, d.Notes...)
	if t.Mode == store.Coop {
		lines = append(append(lines, t.lastMover()), t.credits()...)
	} else {
		lines = append(lines, t.honours()...)
	}
	card.Description = chat.Lines(lines...)
	chat.AddFooter(card, puzzle.PauseLegend(s, result))
	review := chat.Unless(t.Moves == 0, t.button(puzzle.ReviewRoute, "🔍", "button.review"))
	return chat.Screen{Content: t.content(d), Embed: card, File: d.File, Rows: chat.Rows(append(t.again(), review)...)}
}

// honours says what a result counted for.
func (t *Table) honours() []string {
	r, result := t.r, t.ending.result
	var lines []string
	if result.Class == store.Unranked {
		lines = append(lines, r.Text(t.whyUnranked()))
	}
	if result.PersonalBest {
		lines = append(lines, "⭐ "+r.Text("end.best"))
	}
	// A place in one server is no business of another.
	if result.Place > 0 && result.Guild == r.Guild {
		lines = append(lines, "🏆 "+r.Fill("end.place", locales.Vars{
			"Place": r.Number(result.Place), "Period": r.Text("period." + locales.Key(result.PlaceIn)),
		}))
	}
	for _, a := range t.ending.earned {
		lines = append(lines, awards.Line(r.Style, a, true))
	}
	return lines
}

func (t *Table) whyUnranked() locales.Key {
	switch {
	case t.Mode == store.SetCode:
		return "unranked.code"
	case !t.puzzle.Standard(t.Board):
		return "unranked.custom"
	case t.HintedAt != store.NoHint:
		return "unranked.hint"
	}
	return "unranked.walkover"
}

// again is what a player may want after a game. A challenge has its own message for a rematch.
func (t *Table) again() chat.Row {
	s, board := t.style(), chat.BoardArg(t.Board)
	switch t.Mode {
	case store.Solo:
		return chat.Row{chat.Primary(chat.Button(startID(routeAgain, t.Player, t.Private, 0, board), "🔄", s.Text("button.again")))}
	case store.Coop:
		return chat.Row{chat.Primary(chat.Button(routeCoop.ID(board), "🔄", s.Text("button.again")))}
	case store.Daily:
		return chat.Row{
			chat.Primary(t.button(ShareRoute, "📣", "button.share")),
			chat.Button(DailyRoute.ID(string(t.Kind)), "🏆", s.Text("button.standings")),
		}
	case store.Race, store.SetCode:
		if t.Guild == t.r.Guild {
			return chat.Row{chat.Button(StandingsRoute.ID(chat.IDArg(t.Round)), "🏆", s.Text("button.standings"))}
		}
	}
	return nil
}
