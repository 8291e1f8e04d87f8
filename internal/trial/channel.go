package trial

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"pegmine/internal/discord"
	"pegmine/internal/discord/invite"
)

// Channel is a channel's id.
type Channel string

const howToCopy = "right-click a text channel of your server, choose Copy Link, and give that to --channel"

// channelForms are an id, a mention, and the link of a server's channel or of a message in it.
var channelForms = regexp.MustCompile(`^(?:(\d+)|<#(\d+)>|<?(?:https?://)?(?:\w+\.)?discord(?:app)?\.com/channels/\d+/(\d+)(?:/\d*)?>?)$`)

// UnmarshalText reads an id, a mention or a link. Its error does not quote the text, which may be a token.
func (c *Channel) UnmarshalText(text []byte) error {
	if m := channelForms.FindStringSubmatch(strings.TrimSpace(string(text))); m != nil {
		if id, err := strconv.ParseUint(m[1]+m[2]+m[3], 10, 63); err == nil && id != 0 {
			*c = Channel(strconv.FormatUint(id, 10))
			return nil
		}
	}
	return errors.New("that is not the id, link or mention of a server's channel: " + howToCopy)
}

// explain gives the cure for a channel that the bot cannot post in, and passes other errors on.
func (c Channel) explain(err error, appID string) error {
	lost, ok := errors.AsType[*discord.LostAccessError](err)
	if !ok {
		return err
	}
	switch lost.Code {
	case discord.UnknownChannel:
		return fmt.Errorf("there is no channel %s on Discord: %s", c, howToCopy)
	case discord.MissingAccess, discord.UnknownGuild:
		return fmt.Errorf("the bot cannot see channel %s: if it is in that server, give it View Channel there, and if not, add it at %s", c, invite.Server(appID, "", false))
	case discord.MissingPermissions:
		return fmt.Errorf("the bot lacks a permission in channel %s: under Edit Channel, Permissions, give it Send Messages, Embed Links and Attach Files", c)
	case discord.NotTextChannel, discord.ForumChannel, discord.ArchivedThread:
		return fmt.Errorf("channel %s takes no messages: %s", c, howToCopy)
	case discord.SlowMode:
		return fmt.Errorf("channel %s is in slow mode: turn that off, or choose another channel", c)
	default:
		return fmt.Errorf("the bot may not post in channel %s (%w): choose another channel", c, err)
	}
}
