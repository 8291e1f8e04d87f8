package standin

import (
	"net/http"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/rest"
)

// joinedGuild finds the server in a request's path, if the bot user is in it.
func (s *Server) joinedGuild(r *http.Request) (*guild, *rest.Error) {
	if g := s.guilds[pathID(r, "guild")]; g != nil && g.joined {
		return g, nil
	}
	return nil, rest.UnknownGuild
}

func (s *Server) getRoles(w http.ResponseWriter, r *http.Request) *rest.Error {
	s.mu.Lock()
	_, err := s.joinedGuild(r)
	s.mu.Unlock()
	if err == nil {
		rest.Write(w, http.StatusOK, s.Roles(pathID(r, "guild")))
	}
	return err
}

// memberRole gives a role on PUT, and takes it on DELETE.
func (s *Server) memberRole(w http.ResponseWriter, r *http.Request) *rest.Error {
	s.mu.Lock()
	defer s.mu.Unlock()
	g, err := s.joinedGuild(r)
	if err != nil {
		return err
	}
	user, own := pathID(r, "user"), g.roles[g.botRole]
	role, known := g.roles[pathID(r, "role")]
	_, member := g.members[user]
	switch {
	case !own.Permissions.Has(chat.ManageRoles):
		return rest.MissingPermissions
	case !known || role.ID == pathID(r, "guild"):
		return rest.UnknownRole
	case !member:
		return rest.UnknownMember
	case role.Managed || role.Position >= own.Position:
		return rest.MissingPermissions
	}
	if g.take(user, role.ID); r.Method == http.MethodPut {
		g.members[user] = append(g.members[user], role.ID)
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}
