package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot"
	"pegmine/internal/discord"
	"pegmine/internal/terms"
	"pegmine/store"
)

// member is the bot as a member of servers, in the core's terms.
type member struct {
	*discord.Client
	log *slog.Logger
}

func text(id store.ID) string { return strconv.FormatInt(int64(id), 10) }

// problem sorts an error into what will not pass by itself, and what may. denied is the
// problem of a missing permission.
func problem(err error, denied terms.Problem) (terms.Problem, error) {
	if _, refused := errors.AsType[*discord.RefusedBodyError](err); refused {
		return terms.PostRefused, nil
	}
	lost, ok := errors.AsType[*discord.LostAccessError](err)
	if !ok {
		return "", err
	}
	switch lost.Code {
	case discord.UnknownGuild:
		return terms.NotMember, nil
	case discord.UnknownChannel, discord.UnknownMessage:
		return terms.ChannelGone, nil
	case discord.UnknownMember:
		return terms.MemberGone, nil
	case discord.UnknownRole:
		return terms.RoleGone, nil
	case discord.MissingAccess:
		return terms.CannotView, nil
	case discord.MissingPermissions:
		return denied, nil
	}
	return terms.PostRefused, nil
}

// logRefusal logs err if it is the refusal of a message's body, and reports whether it is.
func (m member) logRefusal(channel store.ID, err error) bool {
	refusal, ok := errors.AsType[*discord.RefusedBodyError](err)
	if ok {
		m.log.Warn("a message was refused, and is skipped", "channel", channel, "field", refusal.Field, "error", err)
	}
	return ok
}

// postProblem sees no problem in a refused body, which says nothing about the next one.
func (m member) postProblem(channel store.ID, err error) (terms.Problem, error) {
	if m.logRefusal(channel, err) {
		return "", nil
	}
	return problem(err, terms.CannotPost)
}

func orPlain(data, plain *discordgo.InteractionResponseData) discord.Response {
	return discord.Response{Data: data, Plain: func() discord.Response { return discord.Response{Data: plain} }}
}

func (m member) Post(ctx context.Context, channel store.ID, nonce string, data, plain *discordgo.InteractionResponseData) (terms.Problem, error) {
	_, err := m.Client.Post(ctx, text(channel), nonce, orPlain(data, plain))
	return m.postProblem(channel, err)
}

func (m member) Try(ctx context.Context, guild, channel store.ID, nonce string, data *discordgo.InteractionResponseData) (terms.Problem, error) {
	_, err := m.Client.Post(ctx, text(channel), nonce, discord.Response{Data: data})
	m.logRefusal(channel, err)
	found, err := problem(err, terms.CannotPost)
	switch found {
	case terms.CannotView, terms.ChannelGone:
		if _, err := m.Roles(ctx, text(guild)); errors.As(err, new(*discord.LostAccessError)) {
			return terms.NotMember, nil
		}
	case terms.CannotPost:
		// Bare text needs no Embed Links.
		id, err := m.Client.Post(ctx, text(channel), nonce+"t", discord.Response{Data: &discordgo.InteractionResponseData{Content: "…"}})
		if err != nil {
			return problem(err, terms.CannotSend)
		}
		return terms.CannotEmbed, m.Delete(ctx, text(channel), id)
	}
	return found, err
}

func (m member) Posted(ctx context.Context, channel store.ID, customID string) (bool, error) {
	posts, err := m.Recent(ctx, text(channel))
	if errors.Is(err, discord.ErrNoHistory) || errors.As(err, new(*discord.LostAccessError)) {
		return false, nil
	}
	return slices.ContainsFunc(posts, func(p discord.Posted) bool { return slices.Contains(p.CustomIDs, customID) }), err
}

func (m member) Edit(ctx context.Context, channel, message store.ID, data, plain *discordgo.InteractionResponseData) (terms.Problem, error) {
	return m.postProblem(channel, m.Client.Edit(ctx, text(channel), text(message), orPlain(data, plain)))
}

func (m member) GiveRole(ctx context.Context, guild, player, role store.ID) (terms.Problem, error) {
	roles, err := m.Roles(ctx, text(guild))
	switch i := slices.IndexFunc(roles, func(r discord.Role) bool { return r.ID == text(role) }); {
	case err != nil:
	case i < 0:
		return terms.RoleGone, nil
	case roles[i].Permissions != 0:
		return terms.RoleGrants, nil
	default:
		err = m.Client.GiveRole(ctx, text(guild), text(player), text(role))
	}
	return roleProblem(err)
}

func (m member) TakeRole(ctx context.Context, guild, player, role store.ID) (terms.Problem, error) {
	return roleProblem(m.Client.TakeRole(ctx, text(guild), text(player), text(role)))
}

func roleProblem(err error) (terms.Problem, error) {
	found, err := problem(err, terms.CannotCrown)
	if found == terms.CannotView || found == terms.PostRefused {
		found = terms.CannotCrown
	}
	return found, err
}

// errandTick is how soon what falls due is noticed.
const errandTick = time.Second

// runErrands works in the background until stop is called.
func (a *app) runErrands(ctx context.Context, game *bot.Bot) (stop func()) {
	now := a.Now
	if now == nil {
		now = time.Now
	}
	return background(ctx, func(ctx context.Context) { game.RunErrands(ctx, now, time.Tick(cmp.Or(a.ErrandTick, errandTick))) })
}
