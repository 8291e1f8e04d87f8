package play

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/locales"
	"pegmine/store"
)

// Recalled is a finished game as the history shows it.
func (l *Layout) Recalled(back discordgo.Button) ui.Screen {
	// The week or the season in which it took a place may be long over.
	l.Result.Place = 0
	return l.w.WithTiles(func(w ui.Words) ui.Screen {
		l.setStyle(w.Style)
		unplayed := l.Moves == 0 && l.Round == 0
		return l.end([]ui.Row{{l.reviewButton(), ui.Unless(l.Sealed || unplayed, puzzle.PracticeButton(l.s, l.ID))}, {back}})
	})
}

// reviewButton stays on a sealed game, whose message may still be there when it opens.
func (l *Layout) reviewButton() discordgo.Button {
	return ui.Unless(l.Moves == 0, ui.Careful(l.button(puzzle.ReviewRoute, "🔍", "button.review")))
}

func (l *Layout) onward() []ui.Row {
	if !l.Begun() {
		return ui.Rows(l.again()...)
	}
	return ui.Rows(append(l.again(), l.reviewButton())...)
}

func (l *Layout) end(rows []ui.Row) ui.Screen {
	s := l.s
	if !l.Begun() {
		return ui.Screen{Content: l.heading(), Embed: ui.Card(ui.Neutral, "", s.Text("end.unplayed")), Rows: rows}
	}
	d := l.board.Draw(s, nil)
	card := ui.Card(ui.Bad, s.Text("end.lost"))
	if l.GaveUp {
		card.Title = s.Text("end.gave-up")
	} else if l.Status == engine.Won {
		card = ui.Card(ui.Good, "🎉 "+s.Text("end.won"))
	}
	score, icon := l.Score(), "⏱️ "
	if score.Paused = false; score.Turns > 0 {
		icon = "🎯 "
	}
	lines := append([]string{icon + puzzle.ScoreText(s, score)}, d.Notes...)
	if l.Rules.Shared {
		lines = append(append(lines, l.lastMover()), l.credits()...)
	} else {
		lines = append(lines, l.honours()...)
	}
	card.Description = ui.Lines(append(lines, l.note)...)
	ui.AddFooter(card, l.counted())
	return ui.Screen{Content: l.heading(), Board: boardCard(d, ""), Embed: card, File: d.File, Rows: rows}
}

// again is what a player may want after a game. A challenge has its own message for a rematch.
func (l *Layout) again() ui.Row {
	s, board := l.s, ui.BoardArg(l.Board)
	switch {
	case l.Rules.Shared:
		return ui.Row{ui.Careful(ui.Primary(ui.Button(routeCoop.ID(board), "🔄", s.Text("button.again"))))}
	case l.Rules.Daily:
		row := ui.Row{ui.Careful(ui.Primary(l.button(ShareRoute, "📣", "button.share")))}
		row = append(row, l.h.Puzzles.Switches(s, l.puzzle, func(kind engine.Kind) string { return DailyRoute.ID(string(kind)) })...)
		return append(row, ui.Button(DailyRoute.ID(string(l.Kind)), "🏆", s.Text("button.standings")))
	case l.Rules.TakeBack && l.MayTakeBack():
		return ui.Row{l.takeBackButton(), ui.Careful(puzzle.PracticeButton(s, l.ID))}
	case l.Rules.TakeBack:
		return ui.Row{ui.Careful(puzzle.PracticeButton(s, l.ID))}
	case l.Leg != nil && l.Guild != l.r.Guild:
		return nil
	case l.Leg != nil:
		table := ui.Button(TableRoute.ID(ui.IDArg(l.Leg.ID)), "🏆", s.Text("button.standings"))
		if !l.Leg.More {
			return ui.Row{table}
		}
		return ui.Row{ui.Careful(ui.Primary(ui.Button(CompeteRoute.ID(ui.IDArg(l.Leg.ID)), "▶️", s.Text("button.next-puzzle")))), table}
	case !l.Rules.Challenge:
		return append(ui.Row{ui.Primary(l.againButton(l.Board, "🔄", s.Text("button.again")))}, l.nextLevel()...)
	case l.Guild == l.r.Guild:
		return ui.Row{ui.Button(StandingsRoute.ID(ui.IDArg(l.Round)), "🏆", s.Text("button.standings"))}
	}
	return nil
}

func (l *Layout) againButton(board store.Board, emoji, label string) discordgo.Button {
	return ui.Careful(ui.Button(startID(routeAgain, l.Player, l.Private, 0, ui.BoardArg(board)), emoji, label))
}

// nextLevel is offered after a win, if there is one.
func (l *Layout) nextLevel() ui.Row {
	levels := l.puzzle.Levels
	i := slices.Index(levels, l.Level)
	if l.Status != engine.Won || i < 0 || i == len(levels)-1 || classic(levels[i]) != classic(levels[i+1]) {
		return nil
	}
	next := store.Board{Kind: l.Kind, Level: levels[i+1], NoGuess: l.NoGuess}
	return ui.Row{l.againButton(next, "⏫", l.s.Fill("button.next-level", locales.Vars{"Level": l.s.Text("level." + locales.Key(next.Level))}))}
}

// classic tells the levels that are a series of their own.
func classic(level string) bool { return strings.HasPrefix(level, "classic") }
