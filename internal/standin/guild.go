package standin

import (
	"cmp"
	"maps"
	"slices"

	"pegmine/internal/standin/chat"
)

// guild is a server. The stand-in's lock guards it.
type guild struct {
	// joined says that the bot user is a member, which it is by default where the application is installed.
	joined, installed bool
	botRole           chat.ID
	roles             map[chat.ID]chat.Role
	members           map[chat.ID][]chat.ID // the roles of each
}

// BotRolePosition is the place of the bot's own role. It can give only those below.
const BotRolePosition = 10

func (s *Server) guild(id chat.ID) *guild {
	if s.guilds[id] == nil {
		own := id ^ 1<<20
		s.guilds[id] = &guild{botRole: own, members: map[chat.ID][]chat.ID{}, roles: map[chat.ID]chat.Role{
			id:  {ID: id, Name: "@everyone", Permissions: chat.Member},
			own: {ID: own, Name: AppName, Permissions: chat.Posting, Position: BotRolePosition, Managed: true},
		}}
	}
	return s.guilds[id]
}

// seat makes a user a member of the place's server, and makes the server and the channel if they are new.
func (s *Server) seat(user chat.ID, p Place) {
	g := s.guild(p.GuildID)
	if p.Kind == Guild && !g.installed {
		g.installed, g.joined = true, true
	}
	if _, member := g.members[user]; !member {
		g.members[user] = nil
	}
	if ch := s.channel(p.ChannelID); ch.GuildID == 0 {
		ch.Channel = chat.Channel{ID: p.ChannelID, GuildID: p.GuildID, Name: "general"}
	}
}

// botPermissions are those of the bot user in a server's channel.
func (s *Server) botPermissions(ch *channel) chat.Permissions {
	g := s.guild(ch.GuildID)
	return g.roles[g.botRole].Permissions &^ ch.denied
}

// SetBotMember adds the bot user to a server or removes it. The commands stay either way.
func (s *Server) SetBotMember(guildID chat.ID, member bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.guild(guildID)
	g.installed, g.joined = true, member
}

// SetBotPermissions replaces what the bot may do throughout a server, which at first is [chat.Posting].
func (s *Server) SetBotPermissions(guildID chat.ID, p chat.Permissions) {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.guild(guildID)
	role := g.roles[g.botRole]
	role.Permissions = p
	g.roles[role.ID] = role
}

// DenyBot replaces the permissions that one channel withholds from the bot.
func (s *Server) DenyBot(channelID chat.ID, p chat.Permissions) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.channel(channelID).denied = p
}

// PutChannel adds or changes a channel of the server that it names. An ID of 0 is made up.
func (s *Server) PutChannel(c chat.Channel) chat.Channel {
	if c.ID == 0 {
		c.ID = s.clock.NewID()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.channel(c.ID).Channel = c
	return c
}

// DeleteChannel deletes a channel. The bot is not told.
func (s *Server) DeleteChannel(id chat.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.channel(id).gone = true
}

// Channels lists a server's channels by id.
func (s *Server) Channels(guildID chat.ID) []chat.Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all []chat.Channel
	for _, ch := range s.channels {
		if ch.GuildID == guildID && !ch.gone {
			all = append(all, ch.Channel)
		}
	}
	slices.SortFunc(all, func(a, b chat.Channel) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

// PutRole adds or changes a role. An ID of 0 is made up, and then a Position of 0 means 1.
func (s *Server) PutRole(guildID chat.ID, role chat.Role) chat.Role {
	if role.ID == 0 {
		role.ID, role.Position = s.clock.NewID(), cmp.Or(role.Position, 1)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.guild(guildID).roles[role.ID] = role
	return role
}

// DeleteRole deletes a role, which everybody then loses.
func (s *Server) DeleteRole(guildID, roleID chat.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.guild(guildID)
	delete(g.roles, roleID)
	for user := range g.members {
		g.take(user, roleID)
	}
}

func (g *guild) take(user, role chat.ID) {
	g.members[user] = slices.DeleteFunc(g.members[user], func(id chat.ID) bool { return id == role })
}

// Roles lists a server's roles by id, with @everyone and the bot's own.
func (s *Server) Roles(guildID chat.ID) []chat.Role {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Values(s.guild(guildID).roles), func(a, b chat.Role) int { return cmp.Compare(a.ID, b.ID) })
}

// Holders lists the members who have a role, by id.
func (s *Server) Holders(guildID, roleID chat.ID) []chat.ID {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all []chat.ID
	for user, roles := range s.guild(guildID).members {
		if slices.Contains(roles, roleID) {
			all = append(all, user)
		}
	}
	slices.Sort(all)
	return all
}

// RemoveMember has a user leave a server. [Server.Client] seats them again.
func (s *Server) RemoveMember(guildID, userID chat.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.guild(guildID).members, userID)
}
