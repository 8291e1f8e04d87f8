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

// person is somebody who can be named in a user option. Unless they are a bot or simulated, a tab can be them.
type person struct {
	ID        chat.ID `json:"id"`
	Username  string  `json:"username"`
	Name      string  `json:"name"`
	Manager   bool    `json:"manager"`
	Bot       bool    `json:"bot"`
	Simulated bool    `json:"simulated"`
}

// place is a channel of a server, or the player's direct messages if it has no server.
type place struct {
	Key     string `json:"key"`
	Server  string `json:"server,omitempty"`
	Channel string `json:"channel,omitempty"`
	at      standin.Place
}

// The showcase is the server that may start with a history.
const (
	ShowcaseGuild       chat.ID = 1020000000000000000
	ShowcaseDaily       chat.ID = 1021000000000000000
	ShowcaseTournaments chat.ID = 1022000000000000000
	ShowcaseChampion    chat.ID = ShowcaseGuild + championRole

	showcaseKey = "owls"
)

// Each server's roles have these ids, counted from its own.
const (
	championRole chat.ID = iota + 1
	managersRole
)

// managing is what a manager may do.
const managing = chat.Member | chat.ManageGuild | chat.ManageRoles

var (
	application = person{ID: standin.AppID, Username: strings.ToLower(standin.AppName), Name: standin.AppName, Bot: true}
	people      = []person{
		{ID: 1001000000000000000, Username: "ann", Name: "Ann"},
		{ID: 1002000000000000000, Username: "ben", Name: "Ben"},
		{ID: 1003000000000000000, Username: "mia", Name: "Mia", Manager: true},
		{ID: 1004000000000000000, Username: "markup", Name: "<b>*x*</b> @everyone"},
		{ID: 1005000000000000000, Username: "robot", Name: "Robot", Bot: true},
	}
	places = []place{
		{Key: "club", Server: "Puzzle Club", Channel: "games", at: standin.Place{GuildID: 1010000000000000000}},
		{Key: showcaseKey, Server: "Night Owls", Channel: "daily", at: standin.Place{GuildID: ShowcaseGuild, ChannelID: ShowcaseDaily}},
		{Key: "arena", Server: "Night Owls", Channel: "arena", at: standin.Place{GuildID: ShowcaseGuild, ChannelID: ShowcaseTournaments}},
		{Key: "dm", at: standin.Place{Kind: standin.BotDM}},
	}
	locales = strings.Fields(`en-US en-GB bg cs da de el es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl
		pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW`)
)

// world is what every tab is told at its start.
type world struct {
	App     person   `json:"app"`
	People  []person `json:"people"`
	Places  []place  `json:"places"`
	Locales []string `json:"locales"`
	// Showcase is the key of the place that has a history, if one has.
	Showcase string `json:"showcase,omitempty"`
}

func newWorld(simulated []standin.User) world {
	w := world{App: application, People: slices.Clone(people), Places: places, Locales: locales}
	for _, u := range simulated {
		w.People = append(w.People, person{ID: u.ID, Username: u.Username, Name: u.GlobalName, Simulated: true})
		w.Showcase = showcaseKey
	}
	return w
}

func (w world) ServeHTTP(out http.ResponseWriter, _ *http.Request) {
	out.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(out).Encode(w) // it fails only when the tab has gone
}

func (p person) user(locale string) standin.User {
	u := standin.User{ID: p.ID, Username: p.Username, GlobalName: p.Name, Bot: p.Bot, Locale: locale}
	if p.Manager {
		u.Permissions = managing
	}
	return u
}

// furnish makes the servers, so that people, channels and roles can be picked before any tab has been there.
func (w world) furnish(discord *standin.Server) {
	for _, where := range w.Places {
		if where.Server == "" {
			continue
		}
		at := where.at
		for _, p := range w.People {
			if !p.Simulated || at.GuildID == ShowcaseGuild {
				at = discord.Client(p.user(""), at).Place()
			}
		}
		discord.PutChannel(chat.Channel{ID: at.ChannelID, GuildID: at.GuildID, Name: where.Channel, Type: chat.TextChannel})
		discord.PutRole(at.GuildID, chat.Role{ID: at.GuildID + championRole, Name: "Champion", Position: 1})
		discord.PutRole(at.GuildID, chat.Role{ID: at.GuildID + managersRole, Name: "Managers", Position: 2, Permissions: managing})
		discord.SetBotPermissions(at.GuildID, chat.Posting|chat.ReadHistory|chat.ManageRoles)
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
	return s.discord.Client(people[who].user(locale), places[where].at), nil
}
