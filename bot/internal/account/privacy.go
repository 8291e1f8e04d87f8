package account

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot/internal/chat"
	"pegmine/bot/internal/puzzle"
	"pegmine/locales"
	"pegmine/store"
)

const (
	routePrivacy chat.Route = "privacy"
	routeExport  chat.Route = "export"
	// routeHide carries whether to hide.
	routeHide       chat.Route = "hide"
	routeAskToErase chat.Route = "forget"
	routeErase      chat.Route = "erase"
)

// policy is the address of the operator's published policy, or empty.
type policy string

// Privacy declares /privacy.
func Privacy(policyURL string) chat.Feature {
	p := policy(policyURL)
	return chat.Feature{
		Commands: []chat.Command{{Name: "privacy", Run: showing(p.screen)}},
		Routes: map[chat.Route]chat.Handler{
			routePrivacy: showing(p.screen), routeExport: export, routeHide: p.hide,
			routeAskToErase: showing(askToErase), routeErase: erase,
		},
	}
}

func (p policy) screen(r *chat.Request) chat.Screen {
	state, emoji, action := locales.Key("privacy.shown"), "🙈", locales.Key("button.hide")
	if r.Profile.Hidden {
		state, emoji, action = "privacy.hidden", "👀", "button.unhide"
	}
	last := chat.Row{chat.Danger(chat.Button(routeAskToErase.ID(), "🗑️", r.Text("button.erase")))}
	if p != "" {
		last = append(last, discordgo.Button{Style: discordgo.LinkButton, URL: string(p), Label: r.Text("button.policy")})
	}
	return chat.Screen{
		Embed: chat.Card(chat.Neutral, r.Text("privacy.title"), r.Text("privacy.text")+"\n", r.Text(state)),
		Rows: []chat.Row{{
			chat.Button(routeExport.ID(), "📦", r.Text("button.export")),
			chat.Button(routeHide.ID(chat.BoolArg(!r.Profile.Hidden)), emoji, r.Text(action)),
		}, last},
	}
}

func (p policy) hide(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	err := save(ctx, r, func(s *store.Settings) error {
		s.Hidden = r.Args.Bool(0)
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return r.Show(p.screen(r), true), nil
}

func export(context.Context, *chat.Request) (chat.Reply, error) {
	return chat.PostLater(true, func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
		file, err := chat.Work(ctx, r.Pool, func(ctx context.Context) (*chat.File, error) { return exportFile(ctx, r) })
		return chat.Post(chat.Screen{Content: r.Text("privacy.exported"), File: file}, true), err
	}), nil
}

func exportFile(ctx context.Context, r *chat.Request) (*chat.File, error) {
	file := &chat.File{Name: "pegmine.json", Type: "application/json"}
	err := r.View(ctx, func(tx *store.Tx) (err error) {
		file.Data, err = tx.Export(r.Player)
		return err
	})
	if err != nil || int64(len(file.Data)) <= r.UploadLimit {
		return file, err
	}
	if file, err = zipped(file, r.Now); err == nil && int64(len(file.Data)) > r.UploadLimit {
		return nil, chat.Refuse("refuse.export", nil)
	}
	return file, err
}

// zipped keeps a file's name inside the archive. Discord would rewrite one such as x.json.gz.
func zipped(file *chat.File, now time.Time) (*chat.File, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: now})
	if err == nil {
		_, err = entry.Write(file.Data)
	}
	err = errors.Join(err, archive.Close())
	return &chat.File{Name: "pegmine.zip", Type: "application/zip", Data: packed.Bytes()}, err
}

func askToErase(r *chat.Request) chat.Screen {
	return chat.Screen{
		Embed: chat.Card(chat.Bad, r.Text("erase.title"), r.Text("erase.text")),
		Rows: chat.Rows(
			chat.Primary(puzzle.Tool(r.Style, routePrivacy.ID(), "button.back")),
			chat.Danger(chat.Button(routeErase.ID(), "🗑️", r.Text("button.erase-all"))),
		),
	}
}

func erase(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	if err := r.Update(ctx, func(tx *store.Tx) error { return tx.Erase(r.Player) }); err != nil {
		return chat.Reply{}, err
	}
	return r.Show(chat.Screen{Embed: chat.Card(chat.Good, "", r.Text("erase.done"))}, true), nil
}
