package account

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/puzzle"
	"pegmine/bot/internal/ui"
	"pegmine/internal/games"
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

func (a account) export(_ context.Context, r *ui.Request) (ui.Reply, error) {
	return ui.NoMessage.Later(true, func(ctx context.Context) (ui.Reply, error) {
		file, err := games.Work(ctx, a.core, func(ctx context.Context) (*ui.File, error) { return a.exportFile(ctx, r) })
		return ui.Post(ui.Screen{Content: ui.WordsFor(r).Text("privacy.exported"), File: file}, true), err
	}), nil
}

func (a account) exportFile(ctx context.Context, r *ui.Request) (*ui.File, error) {
	data, err := games.Read(ctx, a.core, r.Call, func(tx *store.Tx) ([]byte, error) { return tx.Export(r.Player) })
	file := &ui.File{Name: "pegmine.json", Type: "application/json", Data: data}
	if err != nil || int64(len(file.Data)) <= r.UploadLimit {
		return file, err
	}
	if file, err = zipped(file, r.Now); err == nil && int64(len(file.Data)) > r.UploadLimit {
		return nil, ui.Refuse("refuse.export", nil)
	}
	return file, err
}

// zipped keeps a file's name inside the archive. Discord would rewrite one such as x.json.gz.
func zipped(file *ui.File, now time.Time) (*ui.File, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: now})
	if err == nil {
		_, err = entry.Write(file.Data)
	}
	err = errors.Join(err, archive.Close())
	return &ui.File{Name: "pegmine.zip", Type: "application/zip", Data: packed.Bytes()}, err
}

func askToErase(w ui.Words, _ store.Settings) ui.Screen {
	return ui.Screen{
		Embed: ui.Card(ui.Bad, w.Text("erase.title"), w.Text("erase.text")),
		Rows: ui.Rows(
			ui.Primary(puzzle.Button(w.Style, routePrivacy.ID(), "button.back")),
			ui.Danger(ui.Button(routeErase.ID(), "🗑️", w.Text("button.erase-all"))),
		),
	}
}

func (a account) erase(ctx context.Context, r *ui.Request) (ui.Reply, error) {
	return show(r, erased, a.core.Erase(ctx, r.Call))
}

func erased(w ui.Words, _ store.Settings) ui.Screen {
	return ui.Screen{Embed: ui.Card(ui.Good, "", w.Text("erase.done"))}
}
