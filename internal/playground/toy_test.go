package playground_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/internal/playground"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	nodes "pegmine/internal/standin/markdown"
	"pegmine/internal/standin/standintest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// toy is a bot with one command for each thing that the page can draw, so that the page is
// tested apart from the games.
type toy struct {
	discord *standin.Server
	session *discordgo.Session
	page    *playground.Server
	// thought lets /think finish.
	thought chan struct{}
}

type redirect struct{ host string }

func (r redirect) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Scheme, req.URL.Host, req.Host = "http", r.host, r.host
	return http.DefaultTransport.RoundTrip(req)
}

// startToy's stand-in outwaits any test, so the page must stop waiting by itself.
func startToy(t *testing.T) *toy {
	t.Helper()
	bot := &toy{discord: standintest.Start(t, standin.Options{Patience: time.Hour}), thought: make(chan struct{})}
	dg := must(discordgo.New("Bot " + bot.discord.Token()))
	dg.Client = &http.Client{Transport: redirect{must(url.Parse(bot.discord.URL())).Host}}
	bot.session = dg
	dg.ShouldReconnectOnError, dg.SyncEvents = false, true
	dg.AddHandler(bot.handle)
	if err := dg.Open(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = dg.Close() })
	must(dg.ApplicationCommandBulkOverwrite(standin.AppID.String(), "", toyCommands()))
	if err := bot.discord.WaitReady(t.Context()); err != nil {
		t.Fatal(err)
	}
	bot.page = must(playground.Start(bot.discord, 0))
	t.Cleanup(bot.page.Close)
	return bot
}

func toyCommands() []*discordgo.ApplicationCommand {
	type options = []*discordgo.ApplicationCommandOption
	german := func(name string) map[discordgo.Locale]string {
		return map[discordgo.Locale]string{discordgo.German: name}
	}
	return []*discordgo.ApplicationCommand{
		{Name: "panel", Description: "Show buttons"},
		{Name: "order", NameLocalizations: new(german("bestellen")), Description: "Repeat the options", Options: options{
			{Name: "size", NameLocalizations: german("größe"), Description: "How big", Type: discordgo.ApplicationCommandOptionString,
				Choices: []*discordgo.ApplicationCommandOptionChoice{
					{Name: "Small", Value: "s"}, {Name: "Very large", NameLocalizations: german("Sehr groß"), Value: "xl"},
				}},
			{Name: "count", Description: "How many", Type: discordgo.ApplicationCommandOptionInteger, MinValue: new(1.0), MaxValue: 9},
			{Name: "hot", Description: "Heated", Type: discordgo.ApplicationCommandOptionBoolean},
			{Name: "for", Description: "For whom", Type: discordgo.ApplicationCommandOptionUser},
			{Name: "in", Description: "Where", Type: discordgo.ApplicationCommandOptionChannel, ChannelTypes: []discordgo.ChannelType{discordgo.ChannelTypeGuildText}},
			{Name: "role", Description: "For which role", Type: discordgo.ApplicationCommandOptionRole},
		}},
		{Name: "say", Description: "Repeat a text, with ¶ for a new line", Options: options{
			{Name: "text", Description: "What", Type: discordgo.ApplicationCommandOptionString, Required: true, Autocomplete: true},
		}},
		{Name: "think", Description: "Answer late"},
		{Name: "card", Description: "Show an embed and files"},
		{Name: "admin", Description: "Moderate", DefaultMemberPermissions: new(int64(discordgo.PermissionManageServer)), Options: options{
			{Name: "reset", Description: "Start again", Type: discordgo.ApplicationCommandOptionSubCommand},
		}},
	}
}

func (bot *toy) handle(dg *discordgo.Session, e *discordgo.InteractionCreate) {
	kind, data := discordgo.InteractionResponseChannelMessageWithSource, &discordgo.InteractionResponseData{}
	switch in := e.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		kind, data = toyCommand(e.Type, in)
	case discordgo.MessageComponentInteractionData:
		kind, data = toyComponent(e.Message.Content, in)
	case discordgo.ModalSubmitInteractionData:
		data.Content = "typed " + in.Components[0].(*discordgo.ActionsRow).Components[0].(*discordgo.TextInput).Value
	}
	quiet := &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}}
	data.AllowedMentions = quiet
	if ids := nodes.Mentioned(data.Content); ids != nil {
		data.AllowedMentions = &discordgo.MessageAllowedMentions{Parse: quiet.Parse, Users: ids}
	}
	data.Embeds = append([]*discordgo.MessageEmbed{}, data.Embeds...)
	data.Components = append([]discordgo.MessageComponent{}, data.Components...)
	// The stand-in records whatever it refuses.
	_ = dg.InteractionRespond(e.Interaction, &discordgo.InteractionResponse{Type: kind, Data: data})
	if kind == discordgo.InteractionResponseDeferredChannelMessageWithSource {
		go func() {
			<-bot.thought
			_, _ = dg.InteractionResponseEdit(e.Interaction, &discordgo.WebhookEdit{Content: new("done"), AllowedMentions: quiet})
		}()
	}
}

func toyCommand(kind discordgo.InteractionType, in discordgo.ApplicationCommandInteractionData) (discordgo.InteractionResponseType, *discordgo.InteractionResponseData) {
	data := &discordgo.InteractionResponseData{Content: in.Name}
	switch {
	case kind == discordgo.InteractionApplicationCommandAutocomplete:
		loud := strings.ToUpper(in.Options[0].StringValue()) + "!"
		return discordgo.InteractionApplicationCommandAutocompleteResult, &discordgo.InteractionResponseData{
			Choices: []*discordgo.ApplicationCommandOptionChoice{{Name: "Shout " + loud, Value: loud}},
		}
	case in.Name == "think":
		return discordgo.InteractionResponseDeferredChannelMessageWithSource, &discordgo.InteractionResponseData{}
	case in.Name == "say":
		data.Content = strings.ReplaceAll(in.Options[0].StringValue(), "¶", "\n")
		if found := chat.CustomEmoji(data.Content); found != nil {
			data.Embeds = []*discordgo.MessageEmbed{{Description: data.Content}}
			picture := &discordgo.ComponentEmoji{Name: found[0].Name, ID: found[0].ID.String()}
			data.Components = []discordgo.MessageComponent{row(discordgo.Button{CustomID: "emoji", Emoji: picture})}
		}
	case in.Name == "panel":
		data = panel("pressed")
	case in.Name == "card":
		data = card()
	default:
		for _, o := range in.Options {
			data.Content += fmt.Sprintf(" %s=%v", o.Name, o.Value)
		}
	}
	return discordgo.InteractionResponseChannelMessageWithSource, data
}

func toyComponent(content string, in discordgo.MessageComponentInteractionData) (discordgo.InteractionResponseType, *discordgo.InteractionResponseData) {
	switch in.CustomID {
	case "form":
		return discordgo.InteractionResponseModal, &discordgo.InteractionResponseData{CustomID: "form", Title: "A form", Components: []discordgo.MessageComponent{
			row(discordgo.TextInput{CustomID: "words", Label: "Words", Style: discordgo.TextInputShort, Required: true}),
		}}
	case "whisper":
		return discordgo.InteractionResponseChannelMessageWithSource, &discordgo.InteractionResponseData{Content: "psst", Flags: discordgo.MessageFlagsEphemeral}
	case "emoji":
		return discordgo.InteractionResponseDeferredMessageUpdate, &discordgo.InteractionResponseData{}
	case "break":
		return discordgo.InteractionResponseUpdateMessage, panel(strings.Repeat("🙂\n", 250))
	case "one", "many":
		return discordgo.InteractionResponseUpdateMessage, panel("picked " + strings.Join(in.Values, "+"))
	default:
		key, _, _ := strings.Cut(in.CustomID, ":")
		return discordgo.InteractionResponseUpdateMessage, panel(content + " " + key)
	}
}

func row(components ...discordgo.MessageComponent) discordgo.MessageComponent {
	return discordgo.ActionsRow{Components: components}
}

// panel's keys get new ids with every press, as a game's do.
func panel(content string) *discordgo.InteractionResponseData {
	var keys []discordgo.MessageComponent
	for _, key := range []string{"A1", "B2", "C10", "AA9", "BM40"} {
		keys = append(keys, discordgo.Button{Label: key, CustomID: key + ":" + strconv.Itoa(len(content)), Style: discordgo.SecondaryButton})
	}
	fruit := []discordgo.SelectMenuOption{{Label: "Apple", Value: "a", Description: "Crisp"}, {Label: "Pear", Value: "p"}, {Label: "Fig", Value: "f"}}
	return &discordgo.InteractionResponseData{Content: content, Components: []discordgo.MessageComponent{
		row(keys...),
		row(discordgo.Button{Label: "Open a form", CustomID: "form"},
			discordgo.Button{Label: "Whisper", CustomID: "whisper", Style: discordgo.SuccessButton},
			discordgo.Button{Label: "Break", CustomID: "break", Style: discordgo.DangerButton},
			discordgo.Button{Label: "Off", CustomID: "off", Disabled: true}),
		row(discordgo.SelectMenu{CustomID: "one", Placeholder: "One fruit", MaxValues: 1, Options: fruit}),
		row(discordgo.SelectMenu{CustomID: "many", Placeholder: "Two fruits", MaxValues: 2, Options: fruit}),
	}}
}

// upload gives the toy an emoji, and returns it as a text spells it.
func (bot *toy) upload(name string) string {
	var picture bytes.Buffer
	must(0, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 128, 128))))
	params := discordgo.EmojiParams{Name: name, Image: "data:image/png;base64," + base64.StdEncoding.EncodeToString(picture.Bytes())}
	must(bot.session.Request(http.MethodPost, discordgo.EndpointApplication(standin.AppID.String())+"/emojis", params))
	return fmt.Sprintf("<:%s:%d>", name, bot.discord.Emojis()[0].ID)
}

func card() *discordgo.InteractionResponseData {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1600, 800))); err != nil {
		panic(err)
	}
	return &discordgo.InteractionResponseData{
		Embeds: []*discordgo.MessageEmbed{{
			Title: "A card", Color: 0x3BA55D,
			Description: strings.Repeat("⬜", 10) + "\n" + "1️⃣🚩▪️🇦\u200b🇧\u200b💣⬛🔟➖▫️",
			Fields:      []*discordgo.MessageEmbedField{{Name: "Left", Value: "**1**", Inline: true}, {Name: "Right", Value: "2", Inline: true}},
			Footer:      &discordgo.MessageEmbedFooter{Text: "**plain**"},
			Image:       &discordgo.MessageEmbedImage{URL: "attachment://night.png"},
		}},
		Files:       []*discordgo.File{{Name: "night.png", Reader: &picture}, {Name: "data.json", Reader: strings.NewReader(`{"a":1}`)}},
		Attachments: &[]*discordgo.MessageAttachment{{ID: "0", Filename: "night.png"}, {ID: "1", Filename: "data.json"}},
	}
}
