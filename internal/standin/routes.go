package standin

import (
	"net/http"
	"regexp"
	"strings"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
	"pegmine/internal/standin/gateway"
	"pegmine/internal/standin/payload"
	"pegmine/internal/standin/rest"
)

var userAgent = regexp.MustCompile(`^DiscordBot \([^,\s]+, ?[^)]+\)`)

// handler serves one route, or returns the error to send.
type handler func(http.ResponseWriter, *http.Request) *rest.Error

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for _, path := range []string{gateway.ConnectPath, gateway.ResumePath} {
		mux.Handle(path, s.gateway)
		mux.Handle(path+"/", s.gateway)
	}
	for route, h := range map[string]handler{
		"GET /gateway":                                       s.getGateway,
		"GET /gateway/bot":                                   s.asBot(s.getGatewayBot),
		"GET /applications/@me":                              s.asBot(s.getApplication),
		"GET /oauth2/applications/@me":                       s.asBot(s.getApplication),
		"GET /applications/{app}/commands":                   s.asBot(s.getCommands),
		"PUT /applications/{app}/commands":                   s.asBot(s.putCommands),
		"GET /applications/{app}/emojis":                     s.emojiRoute(s.getEmojis),
		"POST /applications/{app}/emojis":                    s.emojiRoute(s.postEmoji),
		"GET /users/@me":                                     s.asBot(getSelf),
		"GET /channels/{channel}":                            s.asBot(s.getChannel),
		"GET /channels/{channel}/messages":                   s.asBot(s.getMessages),
		"POST /channels/{channel}/messages":                  s.asBot(s.withMessage(s.createMessage)),
		"PATCH /channels/{channel}/messages/{message}":       s.asBot(s.withMessage(s.editMessage)),
		"DELETE /channels/{channel}/messages/{message}":      s.asBot(s.deleteMessage),
		"GET /guilds/{guild}/roles":                          s.asBot(s.getRoles),
		"PUT /guilds/{guild}/members/{user}/roles/{role}":    s.asBot(s.memberRole),
		"DELETE /guilds/{guild}/members/{user}/roles/{role}": s.asBot(s.memberRole),
		"POST /interactions/{id}/{token}/callback":           s.postCallback,
		"POST /webhooks/{app}/{token}":                       s.webhook,
		"GET /webhooks/{app}/{token}/messages/{message}":     s.webhook,
		"PATCH /webhooks/{app}/{token}/messages/{message}":   s.webhook,
		"DELETE /webhooks/{app}/{token}/messages/{message}":  s.webhook,
	} {
		method, path, _ := strings.Cut(route, " ")
		mux.Handle(method+" /api/v9"+path, s.api(h))
		mux.Handle(method+" /api/v10"+path, s.api(h))
	}
	mux.Handle("/", s.api(func(_ http.ResponseWriter, r *http.Request) *rest.Error {
		return s.reject(check.Faultf(check.UnknownRoute, "%s %.60s", r.Method, r.URL.Path)) // cut before a token ends
	}))
	return mux
}

// reject records faults that belong to no interaction.
func (s *Server) reject(faults ...check.Fault) *rest.Error {
	s.report(faults...)
	return rest.Refusal(faults...)
}

// api adds what every route shares.
func (s *Server) api(h handler) http.Handler {
	serve := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var err *rest.Error
		switch app := r.PathValue("app"); {
		case !userAgent.MatchString(r.UserAgent()):
			err = s.reject(check.Faultf(check.UserAgent, "%q is not of the form DiscordBot (url, version)", r.UserAgent()))
		case app != "" && app != AppID.String():
			err = s.reject(check.Faultf(check.UnknownRoute, "%q is not the application's id", app))
		default:
			err = h(w, r)
		}
		if err != nil {
			rest.Write(w, err.Status, err)
		}
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w = counted{w, s}
		w.Header().Set("Date", s.clock.Now().Format(http.TimeFormat))
		if outage, hit := s.takeOutage(r); hit {
			outage.Serve(s.ctx, w, r, serve)
			return
		}
		serve(w, r)
	})
}

// FailREST replaces the present outage. The zero Outage ends it.
func (s *Server) FailREST(o rest.Outage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.outage = o
}

func (s *Server) takeOutage(r *http.Request) (rest.Outage, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.outage.Calls == 0 || !strings.Contains(r.URL.Path, s.outage.Path) || s.outage.Method != "" && s.outage.Method != r.Method {
		return rest.Outage{}, false
	}
	s.outage.Calls--
	if c := s.calls[r.PathValue("token")]; c != nil {
		c.disturbed = true
	}
	return s.outage, true
}

// asBot is for a route that takes the bot's token and counts against its rate limits.
func (s *Server) asBot(h handler) handler {
	return s.authorized(func(w http.ResponseWriter, r *http.Request) *rest.Error {
		if !s.withinLimits(w, r) {
			return nil
		}
		return h(w, r)
	})
}

func (s *Server) authorized(h handler) handler {
	return func(w http.ResponseWriter, r *http.Request) *rest.Error {
		if r.Header.Get("Authorization") != "Bot "+s.opts.Token {
			return s.reject(check.Faultf(check.Unauthorized, "wrong or missing token for %s", r.Pattern))
		}
		return h(w, r)
	}
}

// pathID reads an id in a request's path. What is no id gives 0, which nothing has.
func pathID(r *http.Request, name string) (id chat.ID) {
	_ = id.UnmarshalText([]byte(r.PathValue(name)))
	return id
}

func getSelf(w http.ResponseWriter, _ *http.Request) *rest.Error {
	rest.Write(w, http.StatusOK, botUser.payload())
	return nil
}

func (s *Server) getGateway(w http.ResponseWriter, _ *http.Request) *rest.Error {
	rest.Write(w, http.StatusOK, map[string]string{"url": s.gateway.Info().URL})
	return nil
}

func (s *Server) getGatewayBot(w http.ResponseWriter, _ *http.Request) *rest.Error {
	rest.Write(w, http.StatusOK, s.gateway.Info())
	return nil
}

func (s *Server) getApplication(w http.ResponseWriter, _ *http.Request) *rest.Error {
	app := payload.Application{ID: AppID, Name: AppName, VerifyKey: s.PublicKey(), Public: true, Bot: botUser.payload()}
	app.Owner = User{ID: OwnerID, Username: "owner"}.payload()
	app.Installs = map[chat.Install]struct{}{}
	s.mu.Lock()
	for _, install := range s.installs {
		app.Installs[install] = struct{}{}
	}
	if urls := s.delivery.urls; len(urls) > 0 {
		app.EndpointURL = &urls[0]
	}
	s.mu.Unlock()
	rest.Write(w, http.StatusOK, app)
	return nil
}

func (s *Server) call(r *http.Request) *Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.calls[r.PathValue("token")]
}

func (s *Server) postCallback(w http.ResponseWriter, r *http.Request) *rest.Error {
	c := s.call(r)
	if c == nil || c.id.String() != r.PathValue("id") {
		return s.reject(check.Faultf(check.UnknownInteraction, "no interaction %.20s with that token", r.PathValue("id")))
	}
	reply, err := s.callback(c, rest.Read(r))
	if err != nil {
		return err
	}
	if r.URL.Query().Get("with_response") != "true" {
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
	var result payload.CallbackResult
	m := reply.Message
	result.Interaction = payload.CallbackInteraction{ID: c.id, Type: c.in.Type, MessageID: m.ID, Loading: m.Loading, Ephemeral: m.Ephemeral}
	result.Resource.Type = reply.Type
	if reply.Type == chat.NewMessage || reply.Type == chat.Update {
		result.Resource.Message = s.describe(m)
	}
	rest.Write(w, http.StatusOK, result)
	return nil
}

func (s *Server) webhook(w http.ResponseWriter, r *http.Request) *rest.Error {
	c := s.call(r)
	if c == nil && s.opts.Lean && r.Method == http.MethodDelete && s.young(r.PathValue("token")) {
		w.WriteHeader(http.StatusNoContent) // under load, a call is forgotten before its token dies
		return nil
	}
	if c == nil {
		return s.reject(check.Faultf(check.ExpiredToken, "the token is unknown or forgotten"))
	}
	var m chat.Message
	var err *rest.Error
	switch name := r.PathValue("message"); r.Method {
	case http.MethodPost:
		m, err = s.followUp(c, rest.Read(r))
	case http.MethodPatch:
		m, err = s.edit(c, name, rest.Read(r))
	default:
		m, err = s.fetch(c, name, r.Method == http.MethodDelete)
	}
	switch {
	case err != nil:
	case r.Method == http.MethodDelete:
		w.WriteHeader(http.StatusNoContent)
	default:
		rest.Write(w, http.StatusOK, s.describe(m))
	}
	return err
}
