// The list of what a build compiled and linked. Its compilers add to it, many at once.
#ifndef PGOCO_TOOLS_CYCLE_JOURNAL_H
#define PGOCO_TOOLS_CYCLE_JOURNAL_H

#include "support/job.h"

typedef struct Product {
  const char *path; // absolute
  bool is_linked;
  bool is_optimised; // some source of it was compiled, and not at -O0
} Product;

typedef LIST(Product) ProductList;

void journal_clear(Job *job, const char *journal);
void journal_add(Job *job, const char *journal, Product product);

// Each path once.
ProductList journal_read(Job *job, const char *journal);

// The objects of `earlier` that are still there, and were not compiled again for `later`.
ProductList leftover_objects(Job *job, ProductList earlier, ProductList later);

#endif
