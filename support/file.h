// Whole files, read into a job's memory and written all or nothing. Failures name the file.
#ifndef PGOCO_SUPPORT_FILE_H
#define PGOCO_SUPPORT_FILE_H

#include "support/job.h"

typedef struct File {
  const char *path;
  char *bytes; // followed by a zero byte
  size_t size;
} File;

// Reads pipes too. "-" is the standard input.
File file_read(Job *job, const char *path);

bool file_starts_with(const File *file, const char *magic);

// The contents without a byte order mark. Fails on UTF-16 and on other binary data.
char *file_text(Job *job, const File *file);

// Replaces the file in one step, so that neither a failure nor another writer can leave it in part.
// It keeps its mode.
void file_write(Job *job, const char *path, const void *bytes, size_t size);

// For an output that takes long to make: fails now if `file_write` is sure to.
void file_require_writable(Job *job, const char *path);

void file_copy(Job *job, const char *from, const char *to);

// Links stay, and the file need not exist.
const char *absolute_path(Job *job, const char *path);

#endif
