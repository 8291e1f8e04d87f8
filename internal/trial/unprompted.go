package trial

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot"
	"pegmine/internal/terms"
	"pegmine/store"
)

// noticeboard takes what the stage's bot posts unprompted, in Discord's place.
type noticeboard chan *discordgo.InteractionResponseData

func (n noticeboard) Post(ctx context.Context, _ store.ID, _ string, m, _ *discordgo.InteractionResponseData) (terms.Problem, error) {
	select {
	case n <- m:
		return "", nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (n noticeboard) Try(ctx context.Context, _, channel store.ID, nonce string, m *discordgo.InteractionResponseData) (terms.Problem, error) {
	return n.Post(ctx, channel, nonce, m, nil)
}

func (noticeboard) Posted(context.Context, store.ID, string) (bool, error) { return false, nil }

func (noticeboard) Edit(_ context.Context, _, _ store.ID, _, _ *discordgo.InteractionResponseData) (terms.Problem, error) {
	return "", nil
}

func (noticeboard) GiveRole(_ context.Context, _, _, _ store.ID) (terms.Problem, error) {
	return "", nil
}

func (noticeboard) TakeRole(_ context.Context, _, _, _ store.ID) (terms.Problem, error) {
	return "", nil
}

// errandPatience only keeps a script that expects a post in vain from hanging.
const errandPatience = 30 * time.Second

// awaitPost lets the bot do what is due, and makes its next post the latest answer.
func (s *stage) awaitPost() *stage {
	if s.err != nil {
		return s
	}
	ctx, cancel := context.WithTimeout(s.ctx, errandPatience)
	var errands sync.WaitGroup
	defer errands.Wait()
	defer cancel()
	errands.Go(func() { s.bot.RunErrands(ctx, func() time.Time { return s.now }, nil) })
	select {
	case post := <-s.posts:
		s.last.command, s.pressed = "", ""
		s.see(bot.Response{Data: post})
	case <-ctx.Done():
		s.fail(errors.New("the bot posted nothing"))
	}
	return s
}
