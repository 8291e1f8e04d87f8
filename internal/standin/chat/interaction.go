package chat

// InteractionType says what a user did.
type InteractionType int

// The interaction types.
const (
	PingInteraction         InteractionType = 1
	CommandInteraction      InteractionType = 2
	ComponentInteraction    InteractionType = 3
	AutocompleteInteraction InteractionType = 4
	ModalInteraction        InteractionType = 5
)

// CallbackType says how the bot answered.
type CallbackType int

// The callback types.
const (
	Pong         CallbackType = 1
	NewMessage   CallbackType = 4
	DeferMessage CallbackType = 5
	DeferUpdate  CallbackType = 6
	Update       CallbackType = 7
	Suggest      CallbackType = 8
	OpenModal    CallbackType = 9
)

// Deferred reports an answer that only acknowledges, and leaves the screen for later.
func (t CallbackType) Deferred() bool { return t == DeferMessage || t == DeferUpdate }

// Flags is a message's bit field.
type Flags int

// The message flags that the stand-in knows.
const (
	FlagSuppressEmbeds Flags = 1 << 2
	FlagEphemeral      Flags = 1 << 6
	FlagLoading        Flags = 1 << 7
	FlagSilent         Flags = 1 << 12
)
