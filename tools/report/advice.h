// What the user could do about hot code that the plugin left alone, in whole or in part.
#ifndef PGOCO_TOOLS_REPORT_ADVICE_H
#define PGOCO_TOOLS_REPORT_ADVICE_H

#include "summary.h"

typedef struct Advice {
  const char *finding, *cure;
  StringList symbols; // the most important first
} Advice;

typedef LIST(Advice) AdviceList;

AdviceList advice_for(Job *job, const Summary *summary);

#endif
