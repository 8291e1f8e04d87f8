package chat

import "regexp"

// Emoji is the picture on a button or a select option. A custom one has an ID.
type Emoji struct {
	ID   ID     `json:"id,omitempty"`
	Name string `json:"name"`
}

// AppEmoji is a custom emoji that the bot uploaded.
type AppEmoji struct {
	Emoji
	Image []byte `json:"-"`
}

var customEmoji = regexp.MustCompile(`<a?:(\w+):(\d+)>`)

// CustomEmoji lists the custom emoji that a text spells out, in order.
func CustomEmoji(text string) []Emoji {
	var all []Emoji
	for _, m := range customEmoji.FindAllStringSubmatch(text, -1) {
		e := Emoji{Name: m[1]}
		_ = e.ID.UnmarshalText([]byte(m[2])) // too many digits give an id that nothing has
		all = append(all, e)
	}
	return all
}
