//go:build unix

package sqlitefile

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// OpenFilesStay says that an open file cannot be removed or replaced, as on Windows.
const OpenFilesStay = false

func mayWrite(path string) error { return unix.Access(path, unix.W_OK) }

// adopt gives a file that root made to the owner of its folder, so that a
// restore run with sudo leaves a database that the service can open.
func adopt(f File) error {
	var folder unix.Stat_t
	if err := unix.Stat(f.folder(), &folder); err != nil || os.Geteuid() != 0 || folder.Uid == 0 {
		return err
	}
	if err := os.Lchown(string(f), int(folder.Uid), int(folder.Gid)); !errors.Is(err, os.ErrPermission) {
		return err
	}
	return nil // containers and network disks may deny even root
}

// syncFolder makes the names in a folder survive a power cut.
func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	if err = folder.Sync(); errors.Is(err, unix.EINVAL) {
		err = nil // not every file system can
	}
	return errors.Join(err, folder.Close())
}
