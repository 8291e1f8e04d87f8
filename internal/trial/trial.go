// Package trial posts one of every kind of screen to a channel, to learn whether
// Discord takes them. A real bot draws them, on a temporary database.
package trial

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/discord"
	"pegmine/internal/tile"
)

// Options say where a trial posts. All but Keep and Tiles are required.
type Options struct {
	Client  *discord.Client
	AppID   string
	Channel Channel
	// Keep leaves the messages in the channel.
	Keep bool
	// Tiles are the emoji that the application should have, or nil if tiles are turned off.
	Tiles [][]discord.Emoji
	// Out receives the findings, and Progress is told of each screen that has been tried.
	Out      io.Writer
	Progress func(step string, done, total int64)
}

const (
	// postInterval is what Discord's 5 posts in 5 seconds come to.
	postInterval = time.Second
	// tilePatience is short, because somebody is waiting.
	tilePatience = 2 * time.Minute
	// callPatience bounds a post or a deletion, which Ctrl-C does not cut short.
	callPatience = time.Minute
	nonceLength  = 25
)

type trial struct {
	Options
	tried, refused int
	// noTiles is why some tiles could not be had, or nil.
	noTiles error
}

// Run tries every screen, and fails if Discord refused any.
func Run(ctx context.Context, o Options) (err error) {
	s, err := newStage(ctx)
	if err != nil {
		return fmt.Errorf("cannot make the check's temporary database: %w", err)
	}
	defer func() { err = errors.Join(err, s.close()) }()
	t := trial{Options: o}

	// One screen goes first, so that a wrong channel is told before any slow work.
	s.opening()
	first, err := s.take()
	if err != nil {
		return err
	}
	if err := t.try(ctx, first[0]); err != nil {
		return err
	}

	s.bot.UseTiles(t.uploadTiles(ctx))
	s.script()
	screens, err := s.take()
	if err != nil {
		return err
	}
	total := t.tried + len(screens)
	fmt.Fprintf(t.Out, "Posting %d screens, which takes about %s at Discord's pace. Ctrl-C stops it.\n", total, (time.Duration(total) * postInterval).Round(10*time.Second))
	for _, screen := range screens {
		if err := t.try(ctx, screen); err != nil {
			return err
		}
		t.Progress("Posting", int64(t.tried), int64(total))
	}
	return t.conclude()
}

// uploadTiles returns the ids of the application's emoji, or nil if neither game has all of its own.
func (t *trial) uploadTiles(ctx context.Context) (ids map[string]string) {
	if t.Tiles == nil {
		fmt.Fprintln(t.Out, "Tiles are turned off in the settings, so boards are tried in Unicode only.")
		return nil
	}
	fmt.Fprintf(t.Out, "The channel can be reached. Uploading any tiles that the application lacks, for %s at most.\n", tilePatience)
	uploading, cancel := context.WithTimeout(ctx, tilePatience)
	defer cancel()
	err := t.Client.UploadEmoji(uploading, t.AppID, t.Tiles, func(have map[string]string) { ids = have })
	if err != nil && ctx.Err() == nil {
		if uploading.Err() != nil {
			err = errors.New("some are still to be uploaded, which the next check or start goes on with")
		}
		t.noTiles = err
		which := "boards are"
		if have := tile.NewSet(ids); have.HasPegs() || have.HasCells() {
			which = "one game's boards are"
		}
		fmt.Fprintf(t.Out, "The tiles cannot be had (%v), so %s tried in Unicode only.\n", err, which)
	}
	return ids
}

// try posts a screen and removes it. A refusal is reported, and is no error.
func (t *trial) try(ctx context.Context, s screen) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// A post that was cut short might arrive, with nobody to learn its id and remove it.
	ctx = context.WithoutCancel(ctx)
	posting, cancel := context.WithTimeout(ctx, callPatience)
	defer cancel()
	id, err := t.Client.Post(posting, string(t.Channel), rand.Text()[:nonceLength], discord.Response{Data: harmless(*s.Data), AltText: s.AltText})
	t.tried++
	if errors.Is(err, discord.ErrMayBePosted) {
		return fmt.Errorf("stopped at %s, which may be left in the channel: %w", s, err)
	}
	if refusal, ok := errors.AsType[*discord.RefusedBodyError](err); ok {
		t.refused++
		fmt.Fprintf(t.Out, "REFUSED %s, field %s: %v\n", s, cmp.Or(refusal.Field, "not named"), refusal)
		return nil
	}
	if err != nil || t.Keep {
		return t.Channel.explain(err, t.AppID)
	}
	removing, cancel := context.WithTimeout(ctx, callPatience)
	defer cancel()
	if err := t.Client.Delete(removing, string(t.Channel), id); err != nil {
		return fmt.Errorf("stopped, as message %s could not be removed from the channel, so delete it by hand: %w", id, err)
	}
	return nil
}

func (t *trial) conclude() error {
	fate := "removed"
	if t.Keep {
		fate = "kept, and their buttons do nothing"
	}
	fmt.Fprintf(t.Out, "Discord took %d of %d screens. The messages were %s.\n", t.tried-t.refused, t.tried, fate)
	if t.noTiles != nil {
		fmt.Fprintf(t.Out, "Not all tiles were tried, and the bot draws boards in Unicode until it has them: %v.\n", t.noTiles)
	}
	fmt.Fprintln(t.Out, "Forms and suggestions cannot be posted, so they were not tried: start the bot, and use /challenge code and /guess.")
	if t.refused > 0 {
		return fmt.Errorf("the check failed: Discord refused %d of %d screens, as shown above", t.refused, t.tried)
	}
	return nil
}

// harmless is a message that pings nobody, and whose controls have no route that a
// running bot knows. Their custom_ids keep their lengths and stay distinct, as Discord judges both.
func harmless(m discordgo.InteractionResponseData) *discordgo.InteractionResponseData {
	var count int64
	blank := func(customID string) string {
		if customID == "" { // a link
			return ""
		}
		count++
		return strconv.FormatInt(count, 36) + strings.Repeat("~", utf8.RuneCountInString(customID)-1)
	}
	m.Content = strings.ReplaceAll(m.Content, "<@", "<~") // a mention with no ping is a screen that the bot never sends
	m.AllowedMentions, m.Components = nil, slices.Clone(m.Components)
	for i, row := range m.Components {
		controls := slices.Clone(row.(discordgo.ActionsRow).Components)
		for j, control := range controls {
			switch c := control.(type) {
			case discordgo.Button:
				c.CustomID = blank(c.CustomID)
				controls[j] = c
			case discordgo.SelectMenu:
				c.CustomID = blank(c.CustomID)
				controls[j] = c
			}
		}
		m.Components[i] = discordgo.ActionsRow{Components: controls}
	}
	return &m
}
