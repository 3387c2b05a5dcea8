// A summary as `pgoco check` prints it.
#ifndef PGOCO_TOOLS_REPORT_SUMMARY_TEXT_H
#define PGOCO_TOOLS_REPORT_SUMMARY_TEXT_H

#include "summary.h"

const char *summary_text(Job *job, const Summary *summary);

// The releases and options that built it, a line each.
const char *notes_text(Job *job, const Binary *binary);

#endif
