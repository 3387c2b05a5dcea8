// A summary as `pgoco check --json` prints it. docs/check.md describes it.
#ifndef PGOCO_TOOLS_REPORT_SUMMARY_JSON_H
#define PGOCO_TOOLS_REPORT_SUMMARY_JSON_H

#include "summary.h"

// Members of an object, each with a comma before it.
const char *summary_json(Job *job, const Summary *summary);

#endif
