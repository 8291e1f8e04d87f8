package store

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"time"
)

var errExportCut = errors.New("the connection to the database was lost during the export")

const (
	// plainLimit is the size past which an export is compressed.
	plainLimit = 1 << 20
	jsonName   = "pegmine.json"
)

// Export describes a player's exported data.
type Export struct {
	// Name is pegmine.json, or pegmine.zip for an archive that holds that file.
	// Type is the media type to match.
	Name, Type string
	// Records is 0 if nothing about the player is stored.
	Records int
}

// WriteExport streams everything about a player to w, as it is at one moment:
// JSON, in a zip archive if it is large or would not fit in room bytes. It holds up no writer.
func (s *Store) WriteExport(ctx context.Context, w io.Writer, player ID, room int64) (Export, error) {
	return s.export(ctx, &packer{out: w, plainLimit: min(plainLimit, room)}, player)
}

// Export returns everything about a player as JSON, however large that is.
func (tx *Tx) Export(player ID) ([]byte, error) {
	var out bytes.Buffer
	if _, err := tx.export(&out, player); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func (s *Store) export(ctx context.Context, p *packer, player ID) (Export, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	out := bufio.NewWriterSize(cancellingWriter{ctx, cancel, p}, 32<<10)
	var records int
	var begun bool
	err := s.View(ctx, func(tx *Tx) (err error) {
		// View tries again on a new connection, but what is written cannot be taken back.
		if begun {
			return errExportCut
		}
		begun = true
		if records, err = tx.export(out, player); err != nil {
			return err
		}
		return out.Flush()
	})
	if err != nil && begun && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if err != nil {
		return Export{}, err
	}
	if p.archive != nil {
		return Export{"pegmine.zip", "application/zip", records}, p.archive.Close()
	}
	_, err = p.out.Write(p.plain)
	return Export{jsonName, "application/json", records}, err
}

// cancellingWriter ties a writer and a query together, so that either stops the
// other. SQLite does not watch the context, and PostgreSQL would send every row.
type cancellingWriter struct {
	ctx    context.Context
	cancel context.CancelCauseFunc
	out    io.Writer
}

func (w cancellingWriter) Write(data []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.out.Write(data)
	if err != nil {
		w.cancel(err)
	}
	return n, err
}

// packer holds JSON back until it proves large, and then streams it into an archive.
type packer struct {
	out        io.Writer
	plainLimit int64
	plain      []byte
	archive    *zip.Writer
	entry      io.Writer
}

func (p *packer) Write(data []byte) (n int, err error) {
	if p.archive == nil {
		if int64(len(p.plain)+len(data)) <= p.plainLimit {
			p.plain = append(p.plain, data...)
			return len(data), nil
		}
		// An archive keeps the file's name. Discord would rewrite one such as x.json.gz.
		p.archive = zip.NewWriter(p.out)
		if p.entry, err = p.archive.CreateHeader(&zip.FileHeader{Name: jsonName, Method: zip.Deflate, Modified: time.Now()}); err != nil {
			return 0, err
		}
		if _, err := p.entry.Write(p.plain); err != nil {
			return 0, err
		}
	}
	return p.entry.Write(data)
}
