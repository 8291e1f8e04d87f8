package ui

import (
	"cmp"

	"github.com/bwmarrin/discordgo"

	"pegmine/store"
)

// Focused is the option that autocomplete is asked about.
func (r *Request) Focused() string {
	for _, o := range r.options {
		if o != nil && o.Focused {
			return o.Name
		}
	}
	return ""
}

func option[T string | bool | float64](r *Request, name string) (value T, given bool) {
	for _, o := range r.options {
		if o != nil && o.Name == name {
			value, given = o.Value.(T)
		}
	}
	return value, given
}

// String is a command's text option, or empty.
func (r *Request) String(name string) string {
	value, _ := option[string](r, name)
	return value
}

// Bool is a command's yes-or-no option, or nil.
func (r *Request) Bool(name string) *bool {
	if value, given := option[bool](r, name); given {
		return &value
	}
	return nil
}

// Int is a command's number option.
func (r *Request) Int(name string) (n int, given bool) {
	value, given := option[float64](r, name)
	// Far past every range, and safe to multiply.
	const limit = 1 << 15
	return int(min(max(value, -limit), limit)), given
}

// User is a command's user option, or 0.
func (r *Request) User(name string) (id store.ID, bot bool) {
	text := r.String(name)
	if r.resolved != nil && r.resolved.Users[text] != nil {
		bot = r.resolved.Users[text].Bot
	}
	return Snowflake(text), bot
}

// UserName is the name of a command's user option, or empty.
func (r *Request) UserName(name string) string {
	id := r.String(name)
	if r.resolved == nil || r.resolved.Users[id] == nil {
		return ""
	}
	return displayName(cmp.Or(r.resolved.Members[id], &discordgo.Member{}).Nick, r.resolved.Users[id])
}

// ChannelOption is a command's channel option, or 0.
func (r *Request) ChannelOption(name string) store.ID { return Snowflake(r.String(name)) }

// Role is what a role option says of its role.
type Role struct {
	ID store.ID
	// Grants says that it carries some permission, or that Discord did not describe it.
	Grants bool
	// Managed and Everyone are roles that nobody can be given.
	Managed, Everyone bool
}

// RoleOption is a command's role option, whose ID is 0 if it was left out.
func (r *Request) RoleOption(name string) Role {
	text := r.String(name)
	role := Role{ID: Snowflake(text)}
	if role.ID == 0 {
		return role
	}
	role.Grants, role.Everyone = true, role.ID == r.Guild
	if r.resolved != nil && r.resolved.Roles[text] != nil {
		role.Grants, role.Managed = r.resolved.Roles[text].Permissions != 0, r.resolved.Roles[text].Managed
	}
	return role
}
