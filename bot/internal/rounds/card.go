package rounds

import (
	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/engine"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// card is a challenge's public message. It is in the host's language, since it
// must not change with each press.
func card(p *puzzle.Puzzle, ch *games.Challenge) ui.Screen {
	s := render.Style{Catalogue: locales.For(ch.Locale)}
	button := func(route ui.Route, emoji string, label locales.Key) discordgo.Button {
		return ui.Button(route.ID(ui.IDArg(ch.ID)), emoji, s.Text(label))
	}
	tone, state := ui.Neutral, s.Text("match.how."+locales.Key(ch.Mode))
	buttons := ui.Row{ui.Primary(button(routeJoin, "▶️", "button.play")), button(routeRefresh, "🔄", "button.refresh")}
	if ch.Invited != 0 && !ch.Entered(ch.Invited) {
		buttons = append(buttons, button(routeDecline, "", "button.decline"))
	}
	buttons = append(buttons, button(routeClose, "", "button.close"))
	if ch.Over() {
		tone, state = verdict(s, ch)
		if buttons = (ui.Row{ui.Primary(button(routeRematch, "🔁", "button.rematch"))}); len(ch.Entrants) > 0 {
			buttons = append(buttons, button(routeJoin, "", "button.my-board"))
		}
	}
	scores, lines := puzzle.Scores{Style: s}, []string{state + "\n"}
	for i, e := range ch.Entrants {
		place, figure := "⏳", s.Text("match.playing")
		switch {
		case e.Status == engine.Won:
			place, figure = puzzle.Place(i+1), scores.Score(e.Score)
		case e.Status == engine.Lost:
			place, figure = "❌", s.Text("match.lost")
		case ch.Over():
			figure = s.Text("match.unfinished")
		}
		lines = append(lines, puzzle.StandingLine(s, place, e.Name, figure))
	}
	embed := ui.Card(tone, ui.Dots(p.Emoji+" "+p.Title(s, ch.Board), s.Text("mode."+locales.Key(ch.Mode))), lines...)
	ui.AddFooter(embed, ui.Dots("👥 "+s.Number(len(ch.Entrants))+"/"+s.Number(ch.Places()), p.Shape(s, ch.Board)), scores.Legend())
	return ui.Screen{Content: invitation(s, ch), Embed: embed, Rows: ui.Rows(buttons...)}
}

func invitation(s render.Style, ch *games.Challenge) string {
	vars := locales.Vars{"Host": puzzle.PlayerName(s, ch.HostName), "Guest": ui.Mention(ch.Invited)}
	if ch.Invited == 0 {
		return "🏁 " + s.Fill("match.invites-all", vars)
	}
	return "🏁 " + s.Fill("match.invites", vars)
}

func verdict(s render.Style, ch *games.Challenge) (ui.Tone, string) {
	switch {
	case ch.State == store.RoundDeclined:
		return ui.Notice, s.Text("match.declined")
	case len(ch.Entrants) == 0 || ch.Entrants[0].Status != engine.Won:
		return ui.Notice, s.Text("match.no-winner")
	}
	return ui.Good, "🏆 " + s.Fill("match.winner", locales.Vars{"Name": puzzle.PlayerName(s, ch.Entrants[0].Name)})
}
