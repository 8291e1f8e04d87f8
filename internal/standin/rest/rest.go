// Package rest is the HTTP dialect of Discord's API: request bodies, responses and error codes.
package rest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"slices"

	"github.com/goccy/go-json"

	"pegmine/internal/standin/chat"
)

const maxBody = 128 << 20

// Request is a body, whether it came as JSON or as a multipart form.
type Request struct {
	JSON []byte
	// Files holds the uploads. Each ID is the n of files[n].
	Files []chat.Attachment
	// Err says why the body is malformed.
	Err error
}

// Read takes in a request's body. If the sender dies before its end, the handler is aborted: half a
// request from a killed process is nobody's mistake.
func Read(r *http.Request) Request {
	var body bytes.Buffer
	body.Grow(int(min(max(r.ContentLength, 0), 1<<20)) + bytes.MinRead)
	if _, err := body.ReadFrom(io.LimitReader(r.Body, maxBody)); err != nil {
		panic(http.ErrAbortHandler)
	}
	var req Request
	switch kind, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind {
	case "application/json":
		req.JSON = body.Bytes()
	case "multipart/form-data":
		req.Err = req.readParts(&body, params["boundary"])
	default:
		req.Err = fmt.Errorf("the Content-Type is %q, not JSON or a multipart form", kind)
	}
	return req
}

func (req *Request) readParts(body *bytes.Buffer, boundary string) error {
	// One buffer has room for all the parts, so that none grows in steps.
	parts := bytes.NewBuffer(make([]byte, 0, body.Len()+bytes.MinRead))
	form := multipart.NewReader(body, boundary)
	for {
		part, err := form.NextPart()
		if err == io.EOF { // a wrapped EOF is a form that was cut short
			return nil
		}
		if err != nil {
			return err
		}
		start := parts.Len()
		if _, err := parts.ReadFrom(part); err != nil {
			return err
		}
		data := slices.Clip(parts.Bytes()[start:])
		if part.FormName() == "payload_json" {
			req.JSON = data
			continue
		}
		var n uint64
		if _, err := fmt.Sscanf(part.FormName(), "files[%d]", &n); err != nil {
			return fmt.Errorf("part %q is neither payload_json nor files[n]", part.FormName())
		}
		if part.FileName() == "" {
			return errors.New(part.FormName() + " has no filename")
		}
		req.Files = append(req.Files, chat.Attachment{
			ID: chat.ID(n), Filename: part.FileName(), ContentType: http.DetectContentType(data), Data: data,
		})
	}
}

// Write sends a JSON response.
func Write[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // a client that has left needs no answer
}
