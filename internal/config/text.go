package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxFileSize is thirty times the commented example.
	maxFileSize = 64 << 10
	// maxValue is Linux's longest path.
	maxValue = 4096
)

var errTooLarge = fmt.Errorf("it is over the limit of %d KiB", maxFileSize>>10)

// readText reads a small text file. Its errors leave out the path.
func readText(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", withoutPath(err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if err != nil {
		return "", withoutPath(err)
	}
	return decode(data)
}

func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

var secretLike = regexp.MustCompile(`://|:.*@|[\w-]{20,}\.[\w-]{6,}\.[\w-]{20,}`)

// LooksSecret reports whether text may be a token or hold a password.
func LooksSecret(text string) bool { return secretLike.MatchString(text) }

// shownPath quotes a path, unless it may be a secret given in a path's place.
func shownPath(path string) string {
	if LooksSecret(path) {
		return "(its name is not shown, as it looks like a secret)"
	}
	return fmt.Sprintf("%q", path)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode turns a file into UTF-8 with plain line ends. Bytes that are not UTF-8
// become U+FFFD, which does no harm in a comment.
func decode(data []byte) (string, error) {
	if len(data) > maxFileSize {
		return "", errTooLarge
	}
	data, _, err := transform.Bytes(encoding.BOMOverride(encoding.UTF8.NewDecoder()), data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("it is not text in UTF-8, or in UTF-16 with a byte-order mark: save it as UTF-8")
	}
	return lineEnds.Replace(string(data)), nil
}

// blank covers what copying from a web page leaves unseen around a value.
func blank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

func trim(s string) string { return strings.TrimFunc(s, blank) }

const quotes = "\"'`“”„‘’«»"

// unquote removes spaces and pairs of quotes, which `docker --env-file` and
// Windows's `set` pass on, and which word processors curl.
func unquote(s string) string {
	for {
		s = trim(s)
		first, head := utf8.DecodeRuneInString(s)
		last, tail := utf8.DecodeLastRuneInString(s)
		if head+tail > len(s) || !strings.ContainsRune(quotes, first) || !strings.ContainsRune(quotes, last) {
			return s
		}
		s = s[head : len(s)-tail]
	}
}

// checkText refuses what no setting can hold.
func checkText(s string) error {
	switch {
	case len(s) > maxValue:
		return fmt.Errorf("is over the limit of %d bytes: check what was pasted there", maxValue)
	case strings.ContainsRune(s, utf8.RuneError):
		return errors.New("is not valid Unicode: save it as UTF-8")
	case strings.ContainsFunc(s, unicode.IsControl):
		return errors.New("holds a line break or a control character: keep it on one line, and put a Windows path in single quotes")
	case strings.HasPrefix(s, "$"):
		return errors.New("starts with $, but variables are not expanded here: give the value itself")
	}
	return nil
}
