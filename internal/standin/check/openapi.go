package check

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"pegmine/internal/standin/chat"
)

// Shape is the place of a request's schema in Discord's OpenAPI file.
type Shape string

const schemas = "/components/schemas/"

// The shapes of requests other than callbacks.
const (
	EditShape     Shape = schemas + "IncomingWebhookUpdateRequestPartial"
	FollowUpShape Shape = schemas + "IncomingWebhookRequestPartial"
	PostShape     Shape = schemas + "MessageCreateRequest"
	PostEditShape Shape = schemas + "MessageEditRequestPartial"
	EmojiShape    Shape = "/paths/~1applications~1%7Bapplication_id%7D~1emojis/post/requestBody/content/application~1json/schema"
	CommandsShape Shape = "/paths/~1applications~1%7Bapplication_id%7D~1commands/put/requestBody/content/application~1json/schema"
)

var callbackShapes = map[chat.CallbackType]Shape{
	chat.Pong:         schemas + "PongInteractionCallbackRequest",
	chat.NewMessage:   schemas + "CreateMessageInteractionCallbackRequest",
	chat.DeferMessage: schemas + "CreateMessageInteractionCallbackRequest",
	chat.DeferUpdate:  schemas + "UpdateMessageInteractionCallbackRequest",
	chat.Update:       schemas + "UpdateMessageInteractionCallbackRequest",
	chat.Suggest:      schemas + "ApplicationCommandAutocompleteCallbackRequest",
	chat.OpenModal:    schemas + "ModalInteractionCallbackRequest",
}

// CallbackShape returns the shape of a legal callback type.
func CallbackShape(t chat.CallbackType) Shape { return callbackShapes[t] }

// Spec is Discord's OpenAPI description, compiled. A nil Spec accepts everything.
type Spec struct {
	shapes map[Shape]*jsonschema.Schema
	// valid holds each request that has passed, because every test's bot registers the same large commands.
	valid sync.Map
}

type request struct {
	shape  Shape
	digest [sha256.Size]byte
}

// specs caches a loader per file, because compiling takes far longer than most tests.
var specs sync.Map

// LoadSpec compiles the OpenAPI file, once per process.
func LoadSpec(file string) (*Spec, error) {
	load, _ := specs.LoadOrStore(file, sync.OnceValues(func() (*Spec, error) { return compile(file) }))
	spec, err := load.(func() (*Spec, error))()
	if err != nil {
		return nil, fmt.Errorf("load the OpenAPI file %s: %w", file, err)
	}
	return spec, nil
}

func compile(file string) (*Spec, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	const url = "file:///openapi.json"
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource(url, doc); err != nil {
		return nil, err
	}
	shapes := []Shape{EditShape, FollowUpShape, PostShape, PostEditShape, EmojiShape, CommandsShape}
	for _, shape := range callbackShapes {
		shapes = append(shapes, shape)
	}
	spec := &Spec{shapes: map[Shape]*jsonschema.Schema{}}
	for _, shape := range shapes {
		if spec.shapes[shape], err = compiler.Compile(url + "#" + string(shape)); err != nil {
			return nil, err
		}
	}
	return spec, nil
}

// Check validates a JSON body against one shape.
func (s *Spec) Check(shape Shape, body []byte) []Fault {
	if s == nil {
		return nil
	}
	key := request{shape, sha256.Sum256(body)}
	if _, passed := s.valid.Load(key); passed {
		return nil
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return []Fault{Faultf(Malformed, "%v", err)}
	}
	if shape == CommandsShape {
		dropPermissionStrings(value)
	}
	invalid, ok := errors.AsType[*jsonschema.ValidationError](s.shapes[shape].Validate(value))
	if !ok {
		s.valid.Store(key, true)
		return nil
	}
	leaf := deepest(invalid)
	return []Fault{{
		Kind:   Schema,
		Path:   strings.Join(leaf.InstanceLocation, "."),
		Detail: leaf.ErrorKind.LocalizedString(message.NewPrinter(language.English)),
	}}
}

// dropPermissionStrings hides the one field where Discord accepts more than its schema says.
func dropPermissionStrings(value any) {
	commands, _ := value.([]any)
	for _, c := range commands {
		command, _ := c.(map[string]any)
		if _, ok := command["default_member_permissions"].(string); ok {
			delete(command, "default_member_permissions")
		}
	}
}

// deepest picks the cause furthest into the body, which is in the branch of a union that was meant.
func deepest(e *jsonschema.ValidationError) *jsonschema.ValidationError {
	best := e
	for _, cause := range e.Causes {
		if leaf := deepest(cause); best == e || len(leaf.InstanceLocation) > len(best.InstanceLocation) {
			best = leaf
		}
	}
	return best
}
