package standin

import (
	"net/url"
	"slices"
	"strings"

	"pegmine/internal/standin/chat"
)

// SetInstalls replaces the install contexts that are ticked in the developer portal. At first both are.
func (s *Server) SetInstalls(installs ...chat.Install) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.installs = installs
}

// EnableActivities adds the Entry Point command, as Discord does for an application with
// Activities. From then on, an overwrite that leaves it out is refused.
func (s *Server) EnableActivities() {
	s.mu.Lock()
	defer s.mu.Unlock()
	const launchedByDiscord = 2
	s.commands = append(s.commands, chat.Command{
		ID: s.clock.NewID(), ApplicationID: AppID, Version: s.clock.NewID(), Type: chat.EntryPoint, Handler: launchedByDiscord,
		Name: "launch", Description: "Launch an activity", IntegrationTypes: slices.Clone(s.installs),
	})
}

// Authorize follows an install link, and says where it installs the application. A link to a
// server adds the bot user to guildID, with its permissions, only if it has the scope for that.
func (s *Server) Authorize(link string, guildID chat.ID) (chat.Install, error) {
	text, ok := strings.CutPrefix(link, "https://discord.com/oauth2/authorize?")
	query, err := url.ParseQuery(text)
	if !ok || err != nil || query.Get("client_id") != AppID.String() {
		return 0, impossible("%q is not a link to this application", link)
	}
	// Only a link with no scope offers a choice, and that depends on settings of the portal.
	scopes, install := strings.Fields(query.Get("scope")), chat.GuildInstall
	if query.Get("integration_type") == "1" {
		install = chat.UserInstall
	}
	s.mu.Lock()
	ticked := slices.Contains(s.installs, install)
	s.mu.Unlock()
	switch bot := slices.Contains(scopes, "bot"); {
	case !ticked:
		return 0, impossible("the application does not support install context %d", install)
	case bot && install == chat.UserInstall, !bot && !slices.Contains(scopes, "applications.commands"):
		return 0, impossible("the scopes %q do not suit install context %d", scopes, install)
	case bot:
		var permissions chat.Permissions
		_ = permissions.UnmarshalJSON([]byte(query.Get("permissions"))) // none are then granted
		s.SetBotMember(guildID, true)
		s.SetBotPermissions(guildID, permissions)
	}
	return install, nil
}
