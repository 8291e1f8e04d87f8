package account

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/locales"
	"pegmine/store"
)

const (
	routePrivacy ui.Route = "privacy"
	routeExport  ui.Route = "export"
	// routeHide carries whether to hide.
	routeHide       ui.Route = "hide"
	routeAskToErase ui.Route = "forget"
	routeErase      ui.Route = "erase"
)

func (a account) privacyScreen(w ui.Words, chosen store.Settings) ui.Screen {
	state, emoji, action := locales.Key("privacy.shown"), "🙈", locales.Key("button.hide")
	if chosen.Hidden {
		state, emoji, action = "privacy.hidden", "👀", "button.unhide"
	}
	last := ui.Row{ui.Danger(ui.Button(routeAskToErase.ID(), "🗑️", w.Text("button.erase")))}
	if a.policy != "" {
		last = append(last, discordgo.Button{Style: discordgo.LinkButton, URL: a.policy, Label: w.Text("button.policy")})
	}
	return ui.Screen{
		Embed: ui.Card(ui.Neutral, w.Text("privacy.title"), w.Text("privacy.text")+"\n", w.Text(state)),
		Rows: []ui.Row{{
			ui.Button(routeExport.ID(), "📦", w.Text("button.export")),
			ui.Button(routeHide.ID(ui.BoolArg(!chosen.Hidden)), emoji, w.Text(action)),
		}, last},
	}
}

func (a account) hide(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	err := a.core.ChangeSettings(ctx, r.Call, func(s *store.Settings) error {
		s.Hidden = r.Args.Bool(0)
		return nil
	})
	return show(r, a.privacyScreen, err)
}

func (a account) export(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return ui.NoMessage.Later(true, func(ctx context.Context) (ui.Reply, error) {
		export, data, err := a.core.Export(ctx, r.Call, r.UploadLimit)
		file := &ui.File{Name: export.Name, Type: export.Type, Data: data}
		return ui.Post(ui.Screen{Content: ui.WordsFor(r).Text("privacy.exported"), File: file}, true), err
	}), a.core.LoadProfile(ctx, r.Call)
}

func askToErase(w ui.Words, _ store.Settings) ui.Screen {
	return ui.Screen{
		Embed: ui.Card(ui.Bad, w.Text("erase.title"), w.Text("erase.text")),
		Rows: ui.Rows(
			ui.Primary(puzzle.Button(w.Style, routePrivacy.ID(), "button.back")),
			ui.Final(ui.Button(routeErase.ID(), "🗑️", w.Text("button.erase-all"))),
		),
	}
}

func (a account) erase(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return show(r, erased, a.core.Erase(ctx, r.Call))
}

func erased(w ui.Words, _ store.Settings) ui.Screen {
	return ui.Screen{Embed: ui.Card(ui.Good, "", w.Text("erase.done"))}
}
