package testdb

import (
	"bufio"
	"encoding/binary"
	"io"
	"strings"
)

// The kinds of message that matter here, from PostgreSQL's "Message Formats".
const (
	parseMessage    = 'P'
	bindMessage     = 'B'
	queryMessage    = 'Q'
	executeMessage  = 'E'
	describeMessage = 'D'
	closeMessage    = 'C'
)

// requestReader splits what a client sends into round trips.
type requestReader struct {
	from    *bufio.Reader
	started bool
	// prepared holds the text of each statement by its name.
	prepared map[string]string
}

// next reads up to a message that the server answers at once, and lists the statements that will run.
func (r *requestReader) next() (request []byte, statements []string, err error) {
	for {
		kind, whole, body, err := r.message()
		if err != nil {
			return nil, nil, err
		}
		request = append(request, whole...)
		first, rest, _ := strings.Cut(body, "\x00")
		second, _, _ := strings.Cut(rest, "\x00")
		switch kind {
		case parseMessage:
			r.prepared[first] = second
		case bindMessage:
			statements = append(statements, r.prepared[second])
		case executeMessage, describeMessage, closeMessage:
		case queryMessage:
			return request, append(statements, first), nil
		default:
			return request, statements, nil
		}
	}
}

func (r *requestReader) message() (kind byte, whole []byte, body string, err error) {
	const lengthSize = 4
	if r.started { // the first message has no kind
		if kind, err = r.from.ReadByte(); err != nil {
			return 0, nil, "", err
		}
		whole = []byte{kind}
	}
	r.started = true
	length, err := r.from.Peek(lengthSize)
	if err != nil {
		return 0, nil, "", err
	}
	rest := make([]byte, max(binary.BigEndian.Uint32(length), lengthSize))
	_, err = io.ReadFull(r.from, rest)
	return kind, append(whole, rest...), string(rest[lengthSize:]), err
}
