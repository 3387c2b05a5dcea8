// Programs from text: lld's call graph files, and the stacks that `perf script` prints. A function
// gets a size of 64 bytes, and its place from where it is first named.
#ifndef PGOCO_FORMATS_CALL_TEXT_H
#define PGOCO_FORMATS_CALL_TEXT_H

#include "solvers/functions/program.h"

// Tells the two formats apart by their first line. `text` is cut up in place. The program is not
// yet finished, so that the caller can put in what it knows of the functions.
Program call_text_parse(Job *job, char *text);

// A file for lld's --symbol-ordering-file.
const char *ordering_file(Job *job, const Program *program, const uint32_t *order);

// Whether lld would read that name back as it is.
bool fits_ordering_file(const char *name);

#endif
