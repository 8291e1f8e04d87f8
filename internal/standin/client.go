package standin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"pegmine/internal/standin/chat"
)

// User is a simulated person.
type User struct {
	// ID is made up if 0.
	ID         chat.ID
	Username   string
	GlobalName string
	// Nick shows in servers only.
	Nick string
	Bot  bool
	// Permissions apply in servers; 0 means [chat.Member].
	Permissions chat.Permissions
	// Locale is en-US if empty.
	Locale string
	// SendsNames is a client that sends the name of a picked suggestion in place of its value.
	SendsNames bool
	// SendsLabels is a client that submits each input of a form in a Label, not in an action row.
	SendsLabels bool
}

// PlaceKind is one of the four situations in which an application can be used.
type PlaceKind int

// The kinds of place.
const (
	// Guild is a server that has installed the application.
	Guild PlaceKind = iota
	// ForeignGuild is a server where only the user has installed it.
	ForeignGuild
	// BotDM is the user's direct messages with the bot.
	BotDM
	// GroupDM is any other private channel.
	GroupDM
)

// Place is a channel. Ids left 0 get one default per kind, and per user for BotDM.
type Place struct {
	Kind      PlaceKind
	GuildID   chat.ID
	ChannelID chat.ID
	// ThreadOf makes the channel a thread of another.
	ThreadOf chat.ID
	// GuildLocale is en-US if empty.
	GuildLocale string
}

func (p Place) inGuild() bool { return p.Kind == Guild || p.Kind == ForeignGuild }

func (p Place) userInstalled() bool { return p.Kind == ForeignGuild || p.Kind == GroupDM }

func (p Place) context() chat.Context {
	switch p.Kind {
	case BotDM:
		return chat.InBotDM
	case GroupDM:
		return chat.InPrivateChannel
	default:
		return chat.InGuild
	}
}

// ErrImpossible marks an action that Discord's client would not let a user take. Nothing was sent.
var ErrImpossible = errors.New("a Discord client would not send this")

func impossible(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrImpossible, fmt.Sprintf(format, args...))
}

// Client is one user looking at one channel. It is safe for concurrent use.
type Client struct {
	server *Server
	user   User
	place  Place
	// suggested is the last answer to autocomplete. The server's lock guards it.
	suggested []chat.Choice
}

// Client seats a user in a place. From then on the user can be named in user options.
func (s *Server) Client(u User, p Place) *Client {
	if u.ID == 0 {
		u.ID = s.clock.NewID()
	}
	u.Username = cmp.Or(u.Username, "user"+u.ID.String())
	u.Permissions = cmp.Or(u.Permissions, chat.Member)
	u.Locale = cmp.Or(u.Locale, "en-US")
	const firstDefault chat.ID = 1200000000000000000
	home := firstDefault + chat.ID(p.Kind)<<22
	switch {
	case p.inGuild():
		p.GuildID = cmp.Or(p.GuildID, home)
		p.GuildLocale = cmp.Or(p.GuildLocale, "en-US")
		home = p.GuildID
	case p.Kind == BotDM:
		home = u.ID
		fallthrough
	default:
		p.GuildID, p.GuildLocale = 0, ""
	}
	p.ChannelID = cmp.Or(p.ChannelID, home^1<<21)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.users[u.ID] = u
	if p.inGuild() {
		s.seat(u.ID, p)
	}
	return &Client{server: s, user: u, place: p}
}

// User returns the user, with defaults filled in.
func (c *Client) User() User { return c.user }

// Place returns the place, with defaults filled in.
func (c *Client) Place() Place { return c.place }

// Do sends an action and waits as [Call.Wait] does.
func (c *Client) Do(ctx context.Context, action Action) (Reply, error) {
	call, err := c.Send(action)
	if err != nil {
		return Reply{}, err
	}
	return call.Wait(ctx)
}

// Send sends an action and does not wait. Its only errors are [ErrImpossible] and [ErrClosed].
func (c *Client) Send(action Action) (*Call, error) {
	in, err := action(c)
	if err != nil {
		return nil, err
	}
	return c.server.open(c, in)
}

// Commands returns the commands that this user is offered in this place.
func (c *Client) Commands() []chat.Command {
	return slices.DeleteFunc(c.server.Commands(), func(cmd chat.Command) bool { return !c.offered(cmd) })
}

func (c *Client) offered(cmd chat.Command) bool {
	installed := c.place.Kind == BotDM ||
		c.place.userInstalled() && slices.Contains(cmd.IntegrationTypes, chat.UserInstall) ||
		c.place.Kind == Guild && slices.Contains(cmd.IntegrationTypes, chat.GuildInstall)
	permitted := true
	if need := cmd.DefaultMemberPermissions; need != nil && c.place.inGuild() {
		permitted = c.user.Permissions.Has(cmp.Or(*need, chat.Administrator))
	}
	return cmd.Type != chat.EntryPoint && installed && permitted && (cmd.Contexts == nil || slices.Contains(cmd.Contexts, c.place.context()))
}

// forcedEphemeral reports whether Discord hides every reply to this user here.
func (c *Client) forcedEphemeral() bool {
	return c.place.Kind == ForeignGuild && !c.user.Permissions.Has(chat.UseExternalApps|chat.SendMessages)
}

func (c *Client) sees(m chat.Message) bool {
	return m.ChannelID == c.place.ChannelID && (!m.Ephemeral || m.Cause.UserID == c.user.ID)
}
