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
	tone, state := ui.Neutral, terms(s, ch)
	buttons := ui.Row{ui.Primary(button(routeJoin, "▶️", "button.play")), button(routeRefresh, "🔄", "button.refresh")}
	if ch.Invited != 0 && !ch.Entered(ch.Invited) {
		buttons = append(buttons, button(routeDecline, "", "button.decline"))
	}
	buttons = append(buttons, button(routeClose, "", "button.close"))
	if ch.Over() {
		tone, state = verdict(s, ch)
		if buttons = nil; ch.Rematch != 0 {
			state = ui.Lines(state, "🔁 "+s.Text("match.rematched"))
		} else if !ch.Deserted() {
			buttons = ui.Row{ui.Careful(ui.Primary(button(routeRematch, "🔁", "button.rematch")))}
		}
		if len(ch.Entrants) > 0 {
			buttons = append(buttons, button(routeJoin, "", "button.my-board"))
		}
	}
	if !ch.Rules.HostPlays && len(ch.Entrants) > 0 {
		buttons = append(buttons, button(routeAttempts, "🔍", "match.attempts"))
	}
	standings, lines := ch.Standings(), []string{state + "\n"}
	var scores []store.Score
	for _, e := range standings {
		if e.Status == engine.Won {
			scores = append(scores, e.Score)
		}
	}
	for i, e := range standings {
		place, figure := "⏳", s.Text("match.playing")
		switch {
		case e.Status == engine.Won:
			place, figure = puzzle.Place(i+1), puzzle.Compared(s, e.Score, scores)
		case e.Status == engine.Lost:
			place, figure = "❌", s.Text("match.lost")
		case ch.Over():
			figure = s.Text("match.unfinished")
		}
		lines = append(lines, puzzle.StandingLine(s, place, e.Name, figure))
	}
	embed := ui.Card(tone, ui.Dots(p.Emoji+" "+p.Title(s, ch.Board), s.Text("mode."+locales.Key(ch.Mode))), lines...)
	ui.AddFooter(embed, ui.Dots("👥 "+s.Number(len(ch.Entrants))+"/"+s.Number(ch.Places()), p.Shape(s, ch.Board)))
	return ui.Screen{Content: invitation(ch, false), Embed: embed, Rows: ui.Rows(buttons...)}
}

// terms says how a challenge is played and won, and when it ends.
func terms(s render.Style, ch *games.Challenge) string {
	lines := []string{s.Text("match.how." + locales.Key(ch.Mode)), s.Text("match.wins." + locales.Key(ch.Kind))}
	if ch.EndsAt != 0 {
		ends := locales.Key("match.ends.two")
		if ch.OpenToAll() {
			ends = "match.ends"
		}
		lines = append(lines, "⏰ "+s.Fill(ends, locales.Vars{"When": ui.Countdown(ch.EndsAt.Time())}))
	}
	if leader := ch.Leader(); leader != nil {
		lines = append(lines, "🏆 "+s.Fill("match.leader", locales.Vars{"Name": puzzle.PlayerName(s, leader.Name)}))
	}
	return ui.Lines(lines...)
}

// invitation mentions the guest only in the message that pings them.
func invitation(ch *games.Challenge, ping bool) string {
	s, text := render.Style{Catalogue: locales.For(ch.Locale)}, locales.Key("match.invites")
	vars := locales.Vars{"Host": puzzle.PlayerName(s, ch.HostName), "Guest": puzzle.PlayerName(s, ch.GuestName)}
	switch {
	case ch.OpenToAll():
		text = "match.invites-all"
	case ping:
		vars["Guest"] = ui.Mention(ch.Invited)
	case ch.GuestName == "" && !ch.GuestLeft:
		text = "match.invites-one"
	}
	return "🏁 " + s.Fill(text, vars)
}

func verdict(s render.Style, ch *games.Challenge) (ui.Tone, string) {
	switch {
	case ch.State == store.RoundDeclined:
		return ui.Notice, s.Text("match.declined")
	case ch.Leader() == nil:
		return ui.Notice, s.Text("match.no-winner")
	}
	return ui.Good, "🏆 " + s.Fill("match.winner", locales.Vars{"Name": puzzle.PlayerName(s, ch.Leader().Name)})
}
