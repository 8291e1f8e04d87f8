//go:build !unix

package sqlitefile

import (
	"io/fs"
	"os"
)

// OpenFilesStay says that an open file cannot be removed or replaced, as on Windows.
const OpenFilesStay = true

func mayWrite(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() && info.Mode().Perm()&0o200 == 0 {
		return fs.ErrPermission
	}
	return err
}

func adopt(File) error { return nil }

func syncFolder(string) error { return nil }
