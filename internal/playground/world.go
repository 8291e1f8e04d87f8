package playground

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// person is somebody who can be named in a user option. Unless they are a bot, a tab can be them.
type person struct {
	ID        chat.ID `json:"id"`
	Username  string  `json:"username"`
	Name      string  `json:"name"`
	Moderator bool    `json:"moderator"`
	Bot       bool    `json:"bot"`
}

// place is a server's one channel, or the player's direct messages if it has no server.
type place struct {
	Key    string `json:"key"`
	Server string `json:"server,omitempty"`
	guild  chat.ID
}

var (
	application = person{ID: standin.AppID, Username: strings.ToLower(standin.AppName), Name: standin.AppName, Bot: true}
	people      = []person{
		{ID: 1001000000000000000, Username: "ann", Name: "Ann"},
		{ID: 1002000000000000000, Username: "ben", Name: "Ben"},
		{ID: 1003000000000000000, Username: "mia", Name: "Mia", Moderator: true},
		{ID: 1004000000000000000, Username: "markup", Name: "<b>*x*</b> @everyone"},
		{ID: 1005000000000000000, Username: "robot", Name: "Robot", Bot: true},
	}
	places = []place{
		{Key: "club", Server: "Puzzle Club", guild: 1010000000000000000},
		{Key: "owls", Server: "Night Owls", guild: 1020000000000000000},
		{Key: "dm"},
	}
	locales = strings.Fields(`en-US en-GB bg cs da de el es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl
		pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW`)
)

func serveWorld(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(struct { // it fails only when the tab has gone
		App     person   `json:"app"`
		People  []person `json:"people"`
		Places  []place  `json:"places"`
		Locales []string `json:"locales"`
	}{application, people, places, locales})
}

func (p person) user(locale string) standin.User {
	u := standin.User{ID: p.ID, Username: p.Username, GlobalName: p.Name, Bot: p.Bot, Locale: locale}
	if p.Moderator {
		u.Permissions = chat.Member | chat.ManageGuild
	}
	return u
}

// introduce lets people be picked before any tab has been them.
func introduce(discord *standin.Server) {
	for _, p := range people {
		discord.Client(p.user(""), standin.Place{})
	}
}

// Seat returns the user and the channel that a tab asks for with player, place and locale.
func (s *Server) Seat(query url.Values) (*standin.Client, error) {
	who := slices.IndexFunc(people, func(p person) bool { return !p.Bot && p.Username == query.Get("player") })
	where := slices.IndexFunc(places, func(p place) bool { return p.Key == query.Get("place") })
	locale := query.Get("locale")
	switch {
	case who < 0:
		return nil, fmt.Errorf("there is no player %q", query.Get("player"))
	case where < 0:
		return nil, fmt.Errorf("there is no place %q", query.Get("place"))
	case !slices.Contains(locales, locale):
		return nil, fmt.Errorf("there is no locale %q", locale)
	}
	at := standin.Place{Kind: standin.BotDM}
	if guild := places[where].guild; guild != 0 {
		at = standin.Place{Kind: standin.Guild, GuildID: guild}
	}
	return s.discord.Client(people[who].user(locale), at), nil
}
