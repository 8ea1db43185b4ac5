package gitfs

import (
	"io/fs"
	"syscall"
	"time"
)

// changedAt checks the status change time, which betrays an edit that kept the file's date.
func changedAt(file fs.FileInfo, when time.Time) bool {
	return when.Equal(time.Unix(file.Sys().(*syscall.Stat_t).Ctimespec.Unix()))
}
