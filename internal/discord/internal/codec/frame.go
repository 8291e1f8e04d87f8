package codec

import (
	"bytes"
	"errors"

	"github.com/segmentio/encoding/json"
)

const interactionEvent = "INTERACTION_CREATE"

// Frame is one message from the gateway.
type Frame struct {
	Op    int
	Seq   int64
	Event string
	// Interaction is set if the frame carries one that can be answered.
	Interaction Interaction
	// Data is the payload of any other frame.
	Data []byte
}

type envelope[T any] struct {
	Op    int    `json:"op"`
	Seq   int64  `json:"s"`
	Event string `json:"t"`
	Data  T      `json:"d"`
}

// DecodeFrame reads a gateway message. The result shares no memory with b.
func DecodeFrame(b []byte) (Frame, error) {
	// Nearly every frame is a sound interaction, and most of it is a copy of the
	// pressed message. Assuming so gets past that bulk in a single pass.
	var usual envelope[interaction]
	if parse(b, &usual) == nil && usual.Event == interactionEvent && usual.Data.answerable() {
		return Frame{Op: usual.Op, Seq: usual.Seq, Event: usual.Event, Interaction: usual.Data.convert()}, nil
	}

	var other envelope[json.RawMessage]
	if parse(b, &other) != nil {
		// The parser's own error quotes its input, which may hold a token.
		return Frame{}, errors.New("not a gateway message")
	}
	f := Frame{Op: other.Op, Seq: other.Seq, Event: other.Event}
	if f.Event != interactionEvent {
		f.Data = bytes.Clone(other.Data)
		return f, nil
	}
	in := salvage(other.Data)
	if !in.answerable() {
		return f, ErrUnanswerable
	}
	f.Interaction = in.convert()
	return f, nil
}
