//go:build !linux && !darwin

package gitfs

import (
	"io/fs"
	"time"
)

// changedAt accepts any time: on Windows, Git records no status change time.
func changedAt(fs.FileInfo, time.Time) bool { return true }
