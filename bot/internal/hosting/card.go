package hosting

import (
	"strconv"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/play"
	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

func title(name string) string { return "🏟️ **" + render.Name(name) + "**" }

// standings is a page of a tournament's table under its terms.
func (h Host) standings(s render.Style, t *games.Tournament) *discordgo.MessageEmbed {
	p := h.Puzzles.Find(t.Kind)
	tone, when := ui.Neutral, ""
	switch t.Stage {
	case games.Coming:
		when = ui.Lines("⏳ "+s.Fill("tournament.starts", locales.Vars{"When": ui.Countdown(t.StartsAt.Time())}),
			"⏰ "+s.Fill("tournament.lasts", locales.Vars{"Length": lengthName(s, (t.EndsAt - t.StartsAt).Duration())}))
	case games.Running:
		when = "⏰ " + s.Fill("tournament.ends", locales.Vars{"When": ui.Countdown(t.EndsAt.Time())})
	case games.Ended:
		tone, when = ui.Good, "🏁 "+s.Text("tournament.over")
	case games.Cancelled:
		tone, when = ui.Notice, "🚫 "+s.Text("tournament.cancelled")
	}
	lines := []string{"### " + title(t.Name), ui.Dots(p.Emoji+" "+p.Title(s, t.Board), s.Count("count.puzzles", t.Puzzles, nil)), when}
	if t.Stage <= games.Running && t.Players < store.PageSize/2 {
		lines = append(lines, "-# "+s.Text("tournament.how"))
	}
	card := ui.Card(tone, "", lines...)
	if t.Players > 0 && t.Stage != games.Cancelled {
		card.Description += "\n\n" + ui.Lines(puzzle.TotalLines(s, t.Totals)...)
		ui.AddFooter(card, s.Count("count.players", t.Players, nil))
	}
	return card
}

// card is a tournament's public message, in its own language. Play is there before the
// start too, as the bot may not be able to edit the card.
func (h Host) card(t *games.Tournament) ui.Screen {
	s, id := render.Style{Catalogue: locales.For(t.Locale)}, ui.IDArg(t.ID)
	place := ui.Button(play.TableRoute.ID(id, onCard), "🏆", s.Text("button.my-place"))
	screen := ui.Screen{Embed: h.standings(s, t)}
	switch t.Stage {
	case games.Coming, games.Running:
		screen.Rows = ui.Rows(ui.Primary(ui.Button(play.CompeteRoute.ID(id, onCard), "▶️", s.Text("button.play"))), place)
	case games.Ended:
		screen.Rows = []ui.Row{{place}}
	case games.Cancelled:
	}
	return screen
}

// ownTable is the player's private copy, which they can page through.
func (h Host) ownTable(r *ui.Request, t *games.Tournament) ui.Screen {
	s, id := ui.WordsFor(r).Style, ui.IDArg(t.ID)
	screen := ui.Screen{Embed: h.standings(s, t)}
	if t.Stage != games.Cancelled {
		if t.Players > 0 {
			screen.Embed.Description += "\n\n" + puzzle.OwnLine(s, r.Name, t.Own.Rank, s.Count("count.points", t.Own.Points, nil))
		}
		screen.Rows = []ui.Row{ui.Pager(s, t.Page, ui.Pages(t.Players, store.PageSize), func(slot string, page int) string {
			return play.TableRoute.ID(id, slot, strconv.Itoa(page))
		})}
	}
	label := locales.Key("button.play")
	if t.Stage >= games.Ended {
		label = "button.resume"
	}
	if t.More {
		screen.Rows = append(screen.Rows, ui.Row{ui.Careful(ui.Primary(ui.Button(play.CompeteRoute.ID(id), "▶️", s.Text(label))))})
	} else if t.Stage == games.Running {
		screen.Content = s.Text("tournament.done")
	}
	switch {
	case t.Stage == games.Ended:
		var picks []discordgo.SelectMenuOption
		for n := 1; n <= t.Puzzles; n++ {
			picks = append(picks, ui.Pick(strconv.Itoa(n), play.LegNumber(s, n, t.Puzzles), false))
		}
		screen.Rows = append(screen.Rows, ui.Select(routeSolution.ID(id), "🔓 "+s.Text("button.solution"), picks))
	case t.Stage < games.Ended && r.Manager:
		screen.Rows = append(screen.Rows, ui.Row{
			ui.Careful(ui.Button(routeCard.ID(id), "📣", s.Text("button.post"))), ui.Button(routeCancel.ID(id), "", s.Text("button.cancel")),
		})
	}
	return screen
}

func (h Host) podium(t *games.Tournament) ui.Screen {
	s := render.Style{Catalogue: locales.For(t.Locale)}
	winner := "🏆 " + s.Fill("match.winner", locales.Vars{"Name": puzzle.PlayerName(s, t.Totals[0].Name)})
	lines := puzzle.TotalLines(s, t.Totals)
	card := ui.Card(ui.Good, "", "### "+title(t.Name), winner+"\n", ui.Lines(lines[:min(len(lines), games.PodiumSize)]...),
		"-# "+s.Fill("tournament.opened", locales.Vars{"Command": ui.WordsIn(t.Locale).Slash("history"), "Button": s.Text("button.my-place")}))
	ui.AddFooter(card, s.Count("count.players", t.Players, nil))
	return ui.Screen{Embed: card, Rows: ui.Rows(ui.Button(play.TableRoute.ID(ui.IDArg(t.ID), "podium"), "🏆", s.Text("button.my-place")))}
}
