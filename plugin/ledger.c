#include "plugin/ledger.h"

#include "plugin/ir/module.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Key {
  char text[64];
} Key;

static Key key_of(const char *entry) {
  Key key;
  snprintf(key.text, sizeof key.text, "pgoco.%s", entry);
  return key;
}

void ledger_write(LLVMValueRef function, const char *entry, double value) {
  char digits[DBL_MAX_10_EXP + 3];
  snprintf(digits, sizeof digits, "%.0f", value);
  set_string_attribute(function, key_of(entry).text, digits);
}

double ledger_read(LLVMValueRef function, const char *entry, double otherwise) {
  const char *digits = string_attribute(function, key_of(entry).text);
  return digits ? strtod(digits, NULL) : otherwise;
}
