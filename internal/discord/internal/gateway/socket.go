package gateway

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/gorilla/websocket"
)

const (
	// maxFrame is far above the largest frame, the READY of a full shard.
	maxFrame     = 16 << 20
	writeTimeout = 5 * time.Second
	closeTimeout = time.Second
	// closeToResume is any code but 1000 and 1001, which end the session.
	closeToResume = 4000
)

type opcode int

const (
	opDispatch       opcode = 0
	opHeartbeat      opcode = 1
	opIdentify       opcode = 2
	opResume         opcode = 6
	opReconnect      opcode = 7
	opInvalidSession opcode = 9
	opHello          opcode = 10
	opHeartbeatAck   opcode = 11
)

// socket is a WebSocket with one reading and one writing goroutine.
type socket struct {
	ws  *websocket.Conn
	buf bytes.Buffer
}

func dial(ctx context.Context, address string, timeout time.Duration) (*socket, error) {
	u, err := url.Parse(address)
	if err != nil {
		return nil, fmt.Errorf("bad gateway address: %w", err)
	}
	u.RawQuery = "v=10&encoding=json"

	// gorilla heeds ctx while it connects, but not while it awaits the upgrade.
	unwatch := func() bool { return false }
	defer func() { unwatch() }()
	dialer := websocket.Dialer{
		Proxy:            http.ProxyFromEnvironment,
		HandshakeTimeout: timeout,
		ReadBufferSize:   64 << 10, // a burst of presses takes one read
		NetDialContext: func(dialCtx context.Context, network, addr string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(dialCtx, network, addr)
			if err == nil {
				unwatch = context.AfterFunc(ctx, func() { _ = conn.Close() })
			}
			return conn, err
		},
	}
	ws, _, err := dialer.DialContext(ctx, u.String(), nil) //nolint:bodyclose // gorilla's response needs no closing
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w", u.Host, err)
	}
	ws.SetReadLimit(maxFrame)
	// The default echoes the server's code, and an echoed 1000 or 1001 would end
	// a session that could be resumed.
	ws.SetCloseHandler(func(int, string) error { return nil })
	return &socket{ws: ws}, nil
}

// next returns a message, which is valid until the following call.
func (s *socket) next() ([]byte, error) {
	_, r, err := s.ws.NextReader()
	if err != nil {
		return nil, err
	}
	s.buf.Reset()
	_, err = s.buf.ReadFrom(r)
	return s.buf.Bytes(), err
}

func (s *socket) send(op opcode, data any) error {
	if err := s.ws.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return err
	}
	return s.ws.WriteJSON(struct {
		Op   opcode `json:"op"`
		Data any    `json:"d"`
	}{op, data})
}

// close says goodbye if the link still works, and hangs up either way.
func (s *socket) close(code int) {
	_ = s.ws.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(closeTimeout))
	_ = s.ws.Close()
}
