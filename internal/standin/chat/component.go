package chat

// ComponentType tells the kinds of component apart.
type ComponentType int

// The component types that the stand-in draws.
const (
	ActionRow    ComponentType = 1
	Button       ComponentType = 2
	StringSelect ComponentType = 3
	TextInput    ComponentType = 4
	// Label is only ever sent to the bot, around a text input.
	Label ComponentType = 18
)

// Style is a button's colour or a text input's height.
type Style int

// Button styles, then text input styles.
const (
	Primary Style = 1
	Success Style = 3
	Danger  Style = 4
	Link    Style = 5

	Short     Style = 1
	Paragraph Style = 2
)

// Row is one line of components.
type Row struct {
	Type       ComponentType `json:"type"`
	Components []Component   `json:"components"`
}

// Component is a button, a string select or a text input.
type Component struct {
	Type        ComponentType  `json:"type"`
	CustomID    string         `json:"custom_id,omitempty"`
	Style       Style          `json:"style,omitempty"`
	Label       string         `json:"label,omitempty"`
	Emoji       *Emoji         `json:"emoji,omitempty"`
	URL         string         `json:"url,omitempty"`
	Disabled    bool           `json:"disabled,omitempty"`
	Placeholder string         `json:"placeholder,omitempty"`
	Options     []SelectOption `json:"options,omitempty"`
	MinValues   *int           `json:"min_values,omitempty"`
	MaxValues   *int           `json:"max_values,omitempty"`
	Value       string         `json:"value,omitempty"`
	MinLength   *int           `json:"min_length,omitempty"`
	MaxLength   *int           `json:"max_length,omitempty"`
	// Required is true when left out.
	Required *bool `json:"required,omitempty"`
}

// EmojiName returns the component's emoji, or "" if it has none.
func (c Component) EmojiName() string {
	if c.Emoji == nil {
		return ""
	}
	return c.Emoji.Name
}

// SelectOption is one entry of a string select.
type SelectOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Emoji       *Emoji `json:"emoji,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// Modal is a form shown to one user.
type Modal struct {
	CustomID string `json:"custom_id"`
	Title    string `json:"title"`
	Rows     []Row  `json:"components"`
	// Origin is the message whose component opened the modal. Its ID is 0 if a command did.
	Origin Message `json:"-"`
}

// Inputs returns the modal's text inputs from the top.
func (m Modal) Inputs() []Component { return flatten(m.Rows) }

func flatten(rows []Row) []Component {
	var all []Component
	for _, row := range rows {
		all = append(all, row.Components...)
	}
	return all
}
