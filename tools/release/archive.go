package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"testing/fstest"
	"time"
)

// member is one file of an archive. Its time is fixed, so that the same source gives the same checksums.
func member(content []byte, mode fs.FileMode) *fstest.MapFile {
	return &fstest.MapFile{Data: content, Mode: mode, ModTime: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)}
}

func packTar(members fs.FS) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	err := errors.Join(archive.AddFS(members), archive.Close(), compressor.Close())
	return packed.Bytes(), err
}

func packZip(members fs.FS) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	err := errors.Join(archive.AddFS(members), archive.Close())
	return packed.Bytes(), err
}
