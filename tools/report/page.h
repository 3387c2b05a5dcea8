// The page of `pgoco report`. It has no script, and needs no other file.
#ifndef PGOCO_TOOLS_REPORT_PAGE_H
#define PGOCO_TOOLS_REPORT_PAGE_H

#include "summary.h"

typedef struct Report {
  const char *path;
  const Summary *summary;
  const char *failure;    // of the check; null if it passes
  uint32_t function_rows; // at most
} Report;

const char *report_page(Job *job, const Report *report);

#endif
