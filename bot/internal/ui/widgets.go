package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"pegmine/render"
	"pegmine/store"
)

// Row is one line of components.
type Row []discordgo.MessageComponent

// RowLength is how many buttons a row holds, and MaxRows how many rows a message.
const (
	RowLength = 5
	MaxRows   = 5
)

// Button makes a grey button. Either emoji or label may be empty.
func Button(id, emoji, label string) discordgo.Button {
	b := discordgo.Button{CustomID: id, Label: label, Style: discordgo.SecondaryButton}
	if emoji != "" {
		b.Emoji = &discordgo.ComponentEmoji{Name: emoji}
	}
	return b
}

// Primary marks the button that most players want.
func Primary(b discordgo.Button) discordgo.Button {
	b.Style = discordgo.PrimaryButton
	return b
}

// Danger marks a button that cannot be undone.
func Danger(b discordgo.Button) discordgo.Button {
	b.Style = discordgo.DangerButton
	return b
}

// Unless disables a button.
func Unless(disabled bool, b discordgo.Button) discordgo.Button {
	b.Disabled = disabled
	return b
}

// Rows spreads buttons evenly over as few rows as will hold them.
func Rows(buttons ...discordgo.MessageComponent) []Row {
	if len(buttons) == 0 {
		return nil
	}
	rows := (len(buttons) + RowLength - 1) / RowLength
	return slices.Collect(slices.Chunk(Row(buttons), (len(buttons)+rows-1)/rows))
}

// Select makes a row that picks one option.
func Select(id, placeholder string, options []discordgo.SelectMenuOption) Row {
	return Row{discordgo.SelectMenu{MenuType: discordgo.StringSelectMenu, CustomID: id, Placeholder: placeholder, MaxValues: 1, Options: options}}
}

// Pick is an option of a select.
func Pick(value, label string, chosen bool) discordgo.SelectMenuOption {
	return discordgo.SelectMenuOption{Value: value, Label: Cut(label, ChoiceLength), Default: chosen}
}

// Tone is the colour of a card's edge.
type Tone int

// The tones.
const (
	Neutral Tone = 0x5B7CFA
	Good    Tone = 0x3BA55D
	Bad     Tone = 0xE0524D
	Notice  Tone = 0xF0B232
)

// Card makes an embed from lines, leaving out the empty ones.
func Card(tone Tone, title string, lines ...string) *discordgo.MessageEmbed {
	return &discordgo.MessageEmbed{Color: int(tone), Title: title, Description: Lines(lines...)}
}

// AddField adds a titled part to a card, unless it would be empty.
func AddField(card *discordgo.MessageEmbed, title string, lines ...string) {
	if value := Lines(lines...); value != "" {
		card.Fields = append(card.Fields, &discordgo.MessageEmbedField{Name: title, Value: value})
	}
}

// AddFooter ends a card with small plain text, unless that would be empty.
func AddFooter(card *discordgo.MessageEmbed, lines ...string) {
	if text := Lines(lines...); text != "" {
		card.Footer = &discordgo.MessageEmbedFooter{Text: text}
	}
}

// Lines joins the lines that are not empty.
func Lines(lines ...string) string { return join(lines, "\n") }

// Dots joins the parts of one line that are not empty.
func Dots(parts ...string) string { return join(parts, " · ") }

func join(parts []string, separator string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), separator)
}

// Date is shown in the viewer's own language and time zone.
func Date(t time.Time) string { return fmt.Sprintf("<t:%d:d>", t.Unix()) }

// ISODate is a UTC date for places that cannot show Date.
func ISODate(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// Countdown is shown as "in 3 hours", in the viewer's own language.
func Countdown(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }

// Mention is only for the user whom a reply pings. Any other may show as a raw id.
func Mention(user store.ID) string { return fmt.Sprintf("<@%d>", user) }

// ChannelLink shows a channel by its name.
func ChannelLink(channel store.ID) string { return fmt.Sprintf("<#%d>", channel) }

// Pager is the buttons that turn pages, or nothing if there is only one page.
// id must give each of the two slots a different custom_id.
func Pager(s render.Style, page, pages int, id func(slot string, page int) string) Row {
	if pages <= 1 {
		return nil
	}
	return Row{
		Unless(page == 0, Button(id("previous", max(page-1, 0)), "◀️", s.Text("button.previous"))),
		Unless(page == pages-1, Button(id("next", page+1), "▶️", s.Text("button.next"))),
	}
}

// Pages is how many pages some lines take.
func Pages(lines, each int) int { return (lines + each - 1) / each }

// OpenPager is the Pager of a list of which it is only known whether there is more.
func OpenPager(s render.Style, page int, more bool, id func(slot string, page int) string) Row {
	if more {
		return Pager(s, page, page+2, id)
	}
	return Pager(s, page, page+1, id)
}

// Final is a Danger that a double tap must not reach.
func Final(b discordgo.Button) discordgo.Button { return Careful(Danger(b)) }
