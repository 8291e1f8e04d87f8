package check

import (
	"cmp"
	"strings"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/markdown"
)

func (r *report) rows(rows []chat.Row) {
	r.count("components", len(rows), 0, 5)
	ids := map[string]bool{}
	for i, row := range rows {
		rowPath := path("").at("components", i)
		r.row(rowPath, row, 5)
		for j, c := range row.Components {
			p := rowPath.at("components", j)
			r.plain(p, c.Label, c.Placeholder)
			switch c.Type {
			case chat.Button:
				r.button(p, c, ids)
			case chat.StringSelect:
				if len(row.Components) > 1 {
					r.add(Component, p, "a select needs a row to itself")
				}
				r.stringSelect(p, c, ids)
			default:
				r.add(Component, p.to("type"), "%d is neither a button nor a string select", c.Type)
			}
		}
	}
}

func (r *report) row(p path, row chat.Row, most int) {
	if row.Type != chat.ActionRow {
		r.add(Component, p.to("type"), "%d is not an action row", row.Type)
		return
	}
	r.count(p.to("components"), len(row.Components), 1, most)
}

func (r *report) customID(p path, id string, seen map[string]bool) {
	r.length(p.to("custom_id"), id, 1, 100)
	r.unique(p.to("custom_id"), seen, id)
}

func (r *report) emoji(p path, e *chat.Emoji) {
	if e != nil && e.ID == 0 && !markdown.IsEmoji(e.Name) {
		r.add(Emoji, p.to("emoji.name"), "%+q is not one fully-qualified emoji of Emoji 12 or older", e.Name)
	}
}

func (r *report) button(p path, c chat.Component, ids map[string]bool) {
	r.within(p.to("style"), new(int(c.Style)), int(chat.Primary), int(chat.Link))
	r.length(p.to("label"), c.Label, 0, 80)
	r.emoji(p, c.Emoji)
	if c.Emoji == nil && strings.TrimSpace(c.Label) == "" {
		r.add(Component, p.to("label"), "a button needs a label or an emoji; U+200B makes a blank one")
	}
	if c.Style == chat.Link {
		r.length(p.to("url"), c.URL, 1, 512)
	} else {
		r.customID(p, c.CustomID, ids)
	}
	if c.URL != "" && c.CustomID != "" {
		r.add(Component, p, "a button has a url or a custom_id, never both")
	}
}

func (r *report) stringSelect(p path, c chat.Component, ids map[string]bool) {
	r.customID(p, c.CustomID, ids)
	r.length(p.to("placeholder"), c.Placeholder, 0, 150)
	r.within(p.to("min_values"), c.MinValues, 0, 25)
	r.within(p.to("max_values"), c.MaxValues, 1, 25)
	r.count(p.to("options"), len(c.Options), 1, 25)
	least, most := cmp.Or(c.MinValues, new(1)), cmp.Or(c.MaxValues, new(1))
	if *least > *most || *most > max(1, len(c.Options)) {
		r.add(Component, p, "%d to %d of %d options cannot be picked", *least, *most, len(c.Options))
	}
	values := map[string]bool{}
	for i, o := range c.Options {
		p := p.at("options", i)
		r.unique(p.to("value"), values, o.Value)
		r.length(p.to("label"), strings.TrimSpace(o.Label), 1, 100)
		r.length(p.to("value"), o.Value, 1, 100)
		r.length(p.to("description"), o.Description, 0, 100)
		r.plain(p, o.Label, o.Description)
		r.emoji(p, o.Emoji)
	}
}

// Modal checks the data of callback type 9.
func Modal(b *Body) []Fault {
	var r report
	r.length("custom_id", b.CustomID, 1, 100)
	r.length("title", strings.TrimSpace(b.Title), 1, 45)
	r.plain("title", b.Title)
	r.count("components", len(b.Rows.Value), 1, 5)
	ids := map[string]bool{}
	for i, row := range b.Rows.Value {
		rowPath := path("").at("components", i)
		r.row(rowPath, row, 1)
		for j, c := range row.Components {
			r.textInput(rowPath.at("components", j), c, ids)
		}
	}
	return r
}

func (r *report) textInput(p path, c chat.Component, ids map[string]bool) {
	if c.Type != chat.TextInput {
		r.add(Component, p.to("type"), "%d is not a text input", c.Type)
		return
	}
	r.plain(p, c.Label, c.Placeholder, c.Value)
	if c.Disabled {
		r.add(Component, p.to("disabled"), "nothing in a modal can be disabled")
	}
	r.customID(p, c.CustomID, ids)
	r.within(p.to("style"), new(int(c.Style)), int(chat.Short), int(chat.Paragraph))
	r.length(p.to("label"), strings.TrimSpace(c.Label), 1, 45)
	r.length(p.to("placeholder"), c.Placeholder, 0, 100)
	r.length(p.to("value"), c.Value, 0, 4000)
	r.within(p.to("min_length"), c.MinLength, 0, 4000)
	r.within(p.to("max_length"), c.MaxLength, 1, 4000)
}
