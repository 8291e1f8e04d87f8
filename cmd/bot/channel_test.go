package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/rest"
	"pegmine/internal/standin/standintest"
)

// newTrial is an operator with a server, whose rate limits pass quickly. Its temporary
// files go in its own folder, and at the end it must have had no 429.
func newTrial(t *testing.T, options standin.Options) (operator, chat.Channel) {
	o := newOperator(t)
	options.BucketWindow, options.GlobalLimit = 50*time.Millisecond, 1000
	o.discord = standintest.Start(t, options)
	t.Cleanup(func() {
		if n := o.discord.Invalid().RateLimited; n > 0 {
			t.Errorf("%d requests were over a rate limit", n)
		}
	})
	place := standin.Place{GuildID: 1300000000000000100}
	o.discord.Client(standin.User{}, place)
	channel := o.discord.PutChannel(chat.Channel{GuildID: place.GuildID, Name: "trial", Type: chat.TextChannel})
	return o.with("PEGMINE_DISCORD_API_URL="+o.discord.URL(), "TMPDIR="+o.folder), channel
}

func (o operator) wantNothingLeft(channel chat.Channel) {
	o.t.Helper()
	if n := len(o.discord.Posts(channel.ID)); n > 0 {
		o.t.Errorf("%d messages were left in the channel", n)
	}
	if files, err := os.ReadDir(o.folder); len(files) > 0 || err != nil {
		o.t.Errorf("%v were left in the folder (%v)", files, err)
	}
}

func TestAChannelCheckNamesWhatDiscordRefused(t *testing.T) {
	o, channel := newTrial(t, standin.Options{})
	var seen, planted atomic.Int64
	o.discord.Filter(func(m chat.Message) *rest.Error {
		seen.Add(1)
		switch {
		case len(m.Attachments) > 0 && m.Attachments[0].Filename == "replay.gif":
			planted.Add(1)
			return rest.BadField("attachments.0")
		case strings.Contains(m.Text(), "`20`") && strings.Contains(m.Text(), "<:"): // its Unicode twin would pass
			planted.Add(1)
			return rest.Blocked
		}
		return nil
	})
	p := o.spawn("check", "--channel", fmt.Sprintf("https://discord.com/channels/%s/%s", channel.GuildID, channel.ID))
	p.wantExit(exitFailure)
	out := p.stdout.String()
	o.wantIn(out, fmt.Sprintf("Posting %d screens, which takes about", seen.Load()), "Forms and suggestions cannot be posted",
		"REFUSED Minesweeper, replay (en, Unicode), field attachments.0: ", "code 50035",
		"REFUSED Code Breaker, the fullest board of 4 pegs, lost (", "tiles), field not named: ", "code 200000")
	o.wantIn(p.stderr.String(), "Posting: ", fmt.Sprintf("Discord refused %d of %d screens", planted.Load(), seen.Load()))
	if n := strings.Count(out, "REFUSED"); n != int(planted.Load()) {
		t.Errorf("%d refusals were reported, of %d", n, planted.Load())
	}
	o.wantNothingLeft(channel)
}

func TestAChannelCheckWithoutTilesWorksBesideTheBotAndKeepsItsMessages(t *testing.T) {
	o, channel := newTrial(t, standin.Options{NoEmojiRoutes: true})
	running := o.start()
	out := o.succeeds("check", "--keep", "--channel", "<#"+channel.ID.String()+">")
	posts := o.discord.Posts(channel.ID)
	o.wantIn(out, "The tiles cannot be had", "do nothing.\nNot all tiles were tried", fmt.Sprintf("Discord took %d of %[1]d screens. The messages were kept", len(posts)))
	for _, m := range posts {
		if m.Pinged != 0 {
			t.Errorf("%q pings %v", m.Text(), m.Pinged)
		}
		for _, c := range m.Components() {
			if c.CustomID != "" && !strings.HasSuffix(c.CustomID, "~") {
				t.Fatalf("the control %q is live", c.CustomID)
			}
		}
	}
	o.board()
	running.stop()
}

func TestAnInterruptedChannelCheckRemovesItsMessages(t *testing.T) {
	o, channel := newTrial(t, standin.Options{})
	arrived, interrupted := make(chan struct{}), make(chan struct{})
	hold := sync.OnceFunc(func() {
		close(arrived)
		<-interrupted
	})
	o.discord.Filter(func(chat.Message) *rest.Error {
		hold()
		return nil
	})
	p := o.spawn("check", "--channel", channel.ID.String())
	select {
	case <-arrived:
		_ = p.cmd.Process.Signal(os.Interrupt) // the exit status tells
		time.Sleep(100 * time.Millisecond)     // so that it comes while the post is under way
	case <-p.exited:
	}
	close(interrupted)
	p.wantExit(exitFailure)
	o.wantIn(p.stderr.String(), "interrupted")
	o.wantNothingLeft(channel)
}

func TestAChannelThatCannotBeUsedStopsTheCheckAtOnce(t *testing.T) {
	for cure, spoil := range map[string]func(*standin.Server, chat.Channel){
		"Copy Link":        func(s *standin.Server, c chat.Channel) { s.DeleteChannel(c.ID) },
		"oauth2/authorize": func(s *standin.Server, c chat.Channel) { s.SetBotMember(c.GuildID, false) },
		"Embed Links":      func(s *standin.Server, c chat.Channel) { s.DenyBot(c.ID, chat.EmbedLinks) },
		"Attach Files":     func(s *standin.Server, c chat.Channel) { s.DenyBot(c.ID, chat.AttachFiles) },
	} {
		t.Run(cure, func(t *testing.T) {
			o, channel := newTrial(t, standin.Options{})
			spoil(o.discord, channel)
			p := o.spawn("check", "--channel", channel.ID.String())
			p.wantExit(exitFailure)
			o.wantIn(p.stderr.String(), cure, channel.ID.String())
			if out := p.stdout.String(); out != "" || o.discord.EmojiUploads() > 0 || o.discord.Invalid().Forbidden > 1 {
				t.Errorf("it went on: %s", out)
			}
			o.wantNothingLeft(channel)
		})
	}
}

func TestAChannelCheckNeedsAChannel(t *testing.T) {
	o := newOperator(t)
	o.wantIn(o.fails(exitUsage, "check", "--keep"), "--keep needs --channel")
	for _, text := range []string{"#general", "", o.discord.Token()} {
		o.wantIn(o.fails(exitUsage, "check", "--channel", text), "Copy Link")
	}
}
