package standin

import (
	"cmp"
	"math/big"
	"strconv"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/payload"
)

var botUser = User{ID: AppID, Username: AppName, Bot: true, Permissions: chat.Member}

func (u User) payload() payload.User {
	return payload.User{
		ID: u.ID, Username: u.Username, GlobalName: payload.Optional(u.GlobalName), Bot: u.Bot,
		Discriminator: "0", Avatar: "0123456789abcdef0123456789abcdef",
	}
}

// decimal writes permissions. A pedantic stand-in adds one that Discord has yet to invent.
func (s *Server) decimal(p chat.Permissions) string {
	if !s.opts.Pedantic {
		return strconv.FormatUint(uint64(p), 10)
	}
	n := new(big.Int).SetUint64(uint64(p))
	return n.SetBit(n, 70, 1).String()
}

// member describes u in the client's server, or is nil outside one.
func (c *Client) member(u User) *payload.Member {
	if !c.place.inGuild() {
		return nil
	}
	if u.Permissions&chat.Administrator != 0 {
		u.Permissions = chat.UseExternalApps<<1 - 1 // Discord sends the computed set
	}
	return &payload.Member{Nick: payload.Optional(u.Nick), Permissions: c.server.decimal(u.Permissions), JoinedAt: "2024-01-01T00:00:00.000000+00:00"}
}

func (s *Server) describe(m chat.Message) *payload.Message {
	asker, _ := s.user(m.Cause.UserID) // a forged message may have no asker
	return payload.NewMessage(m, botUser.payload(), asker.payload())
}

func (c *Call) describe() *payload.Interaction {
	s, user, place := c.client.server, c.client.user, c.client.place
	p := &payload.Interaction{
		Version: 1, ID: c.id, ApplicationID: AppID, Type: c.in.Type, Token: c.token, Data: c.in.Data,
		Locale: user.Locale, Context: place.context(), AttachmentSizeLimit: s.opts.AttachmentLimit,
		GuildID: place.GuildID, GuildLocale: place.GuildLocale, ChannelID: place.ChannelID,
		Channel: payload.Channel{ID: place.ChannelID, GuildID: place.GuildID, LastMessageID: new(c.id - 1)},
	}
	if c.in.Type == chat.PingInteraction {
		p.Locale = ""
	}
	if c.in.Message.ID != 0 {
		p.Message = s.describe(c.in.Message)
	}
	if p.Member = c.client.member(user); p.Member != nil {
		p.Member.User = new(user.payload())
		p.Guild = &payload.Guild{ID: place.GuildID, Locale: place.GuildLocale}
		p.Channel.Name, p.Channel.Permissions = "general", p.Member.Permissions
		if place.ThreadOf != 0 {
			p.Channel.Type, p.Channel.ParentID = chat.ThreadChannel, &place.ThreadOf
		}
	} else {
		p.User = new(user.payload())
	}
	// Whoever presses a button need not be the one whose install made the message.
	installer := cmp.Or(c.in.Message.Cause.UserID, user.ID).String()
	granted := chat.AttachFiles | chat.EmbedLinks | chat.MentionEveryone
	switch place.Kind {
	case Guild:
		p.Owners.Guild, granted = place.GuildID.String(), s.appPermissions(place)
	case ForeignGuild:
		p.Owners.User = installer
	case BotDM:
		p.Owners.Guild, p.Channel.Type = "0", chat.DMChannel
		granted |= chat.ExternalEmoji
	case GroupDM:
		p.Owners.User, p.Channel.Type = installer, chat.GroupDMChannel
	}
	p.AppPermissions = s.decimal(granted)
	return p
}

// appPermissions are the bot user's or, where only the commands are installed, those of @everyone.
func (s *Server) appPermissions(p Place) chat.Permissions {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.guild(p.GuildID).joined {
		return chat.Member
	}
	return s.botPermissions(s.channel(p.ChannelID))
}
