package check

import (
	"bytes"
	"encoding/base64"
	"image"
	_ "image/gif" // the formats of an emoji, but for WebP and AVIF
	_ "image/jpeg"
	_ "image/png"
	"regexp"
	"strings"

	"pegmine/internal/standin/chat"
)

const (
	emojiSide  = 128
	emojiBytes = 256 << 10
)

var emojiName = regexp.MustCompile(`^\w{2,32}$`)

// EmojiUpload checks a new application emoji, and returns the file in its data URI.
func EmojiUpload(name, uri string) ([]byte, []Fault) {
	var r report
	if !emojiName.MatchString(name) {
		r.add(EmojiName, "name", "%q is not 2 to 32 letters, digits or _", name)
	}
	header, data, _ := strings.Cut(uri, ";base64,")
	file, err := base64.StdEncoding.DecodeString(data)
	picture, format, _ := image.DecodeConfig(bytes.NewReader(file)) // no picture has no format
	switch {
	case len(file) > emojiBytes:
		r.add(EmojiSize, "image", "has %d bytes; the limit is %d", len(file), emojiBytes)
	case err != nil || format == "" || header != "data:image/"+format:
		r.add(EmojiImage, "image", "is not a base64 data URI that holds the picture it names")
	case picture.Width != emojiSide || picture.Height != emojiSide:
		r.add(EmojiImage, "image", "is %d × %d, not %d × %[3]d", picture.Width, picture.Height, emojiSide)
	}
	return file, r
}

// EmojiUse is a custom emoji and its place in a body.
type EmojiUse struct {
	chat.Emoji
	Path string
}

// CustomEmoji lists those that a message would draw: on components first, then in text.
func (b *Body) CustomEmoji() []EmojiUse {
	var uses []EmojiUse
	on := func(p path, e *chat.Emoji) {
		if e != nil && e.ID != 0 {
			uses = append(uses, EmojiUse{*e, string(p.to("emoji.id"))})
		}
	}
	in := func(p path, text string) {
		for _, e := range chat.CustomEmoji(text) {
			uses = append(uses, EmojiUse{e, string(p)})
		}
	}
	for i, row := range b.Rows.Value {
		for j, c := range row.Components {
			p := path("").at("components", i).at("components", j)
			on(p, c.Emoji)
			for k, o := range c.Options {
				on(p.at("options", k), o.Emoji)
			}
		}
	}
	in("content", b.Content.Value)
	for i, e := range b.Embeds.Value {
		p := path("").at("embeds", i)
		in(p.to("title"), e.Title)
		in(p.to("description"), e.Description)
		for j, f := range e.Fields {
			in(p.at("fields", j).to("name"), f.Name)
			in(p.at("fields", j).to("value"), f.Value)
		}
	}
	return uses
}

// plain checks the texts of something in which a client draws no custom emoji.
func (r *report) plain(p path, texts ...string) {
	for _, text := range texts {
		if found := chat.CustomEmoji(text); found != nil {
			r.add(RawEmoji, p, "the custom emoji %s would show as raw text here", found[0].Name)
		}
	}
}
