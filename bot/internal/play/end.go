package play

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/store"
)

func (l *Layout) end() ui.Screen {
	s := l.s
	if !l.Begun() {
		return ui.Screen{Content: l.heading(), Embed: ui.Card(ui.Neutral, "", s.Text("end.unplayed")), Rows: ui.Rows(l.again()...)}
	}
	d := l.board.Draw(s, nil)
	card := ui.Card(ui.Bad, s.Text("end.lost"))
	if l.GaveUp {
		card.Title = s.Text("end.gave-up")
	} else if l.Status == engine.Won {
		card = ui.Card(ui.Good, "🎉 "+s.Text("end.won"))
	}
	score, scores, icon := l.Score(), puzzle.Scores{Style: s}, "⏱️ "
	if score.Turns > 0 {
		icon = "🎯 "
	}
	lines := append([]string{icon + scores.Score(score)}, d.Notes...)
	if l.Rules.Shared {
		lines = append(append(lines, l.lastMover()), l.credits()...)
	} else {
		lines = append(lines, l.honours()...)
	}
	card.Description = ui.Lines(lines...)
	ui.AddFooter(card, scores.Legend())
	review := ui.Unless(l.Moves == 0, ui.Careful(l.button(puzzle.ReviewRoute, "🔍", "button.review")))
	return ui.Screen{Content: l.heading(), Board: boardCard(d, ""), Embed: card, File: d.File, Rows: ui.Rows(append(l.again(), review)...)}
}

var whyUnranked = map[games.Unranked]locales.Key{
	games.ByMode: "unranked.code", games.BySize: "unranked.custom", games.ByHint: "unranked.hint", games.ByWalkover: "unranked.walkover",
}

// honours says what a result counted for.
func (l *Layout) honours() []string {
	s, result := l.s, l.Result
	var lines []string
	if result.Class == store.Unranked {
		lines = append(lines, s.Text(whyUnranked[l.Unranked()]))
	}
	if result.PersonalBest {
		lines = append(lines, "⭐ "+s.Text("end.best"))
	}
	// A place in one server is no business of another.
	if result.Place > 0 && result.Guild == l.r.Guild {
		lines = append(lines, "🏆 "+s.Fill("end.place", locales.Vars{
			"Place": s.Number(result.Place), "Period": s.Text("period." + locales.Key(result.PlaceIn)),
		}))
	}
	for _, a := range l.Earned {
		lines = append(lines, puzzle.AwardLine(s, a, true))
	}
	return lines
}

// again is what a player may want after a game. A challenge has its own message for a rematch.
func (l *Layout) again() ui.Row {
	s, board := l.s, ui.BoardArg(l.Board)
	switch {
	case l.Rules.Shared:
		return ui.Row{ui.Careful(ui.Primary(ui.Button(routeCoop.ID(board), "🔄", s.Text("button.again"))))}
	case l.Rules.Daily:
		return ui.Row{
			ui.Careful(ui.Primary(l.button(ShareRoute, "📣", "button.share"))),
			ui.Button(DailyRoute.ID(string(l.Kind)), "🏆", s.Text("button.standings")),
		}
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
	if l.Status != engine.Won || i < 0 || i == len(levels)-1 {
		return nil
	}
	next := store.Board{Kind: l.Kind, Level: levels[i+1], NoGuess: l.NoGuess}
	return ui.Row{l.againButton(next, "⏫", l.s.Fill("button.next-level", locales.Vars{"Level": l.s.Text("level." + locales.Key(next.Level))}))}
}
