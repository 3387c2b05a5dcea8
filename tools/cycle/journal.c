// An entry is a digit for each of a product's two flags, its path and a zero byte.
#include "cycle/journal.h"

#include "support/file.h"
#include "support/map.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { FLAG_BYTES = 2 };

void journal_clear(Job *job, const char *journal) {
  file_write(job, journal, "", 0);
}

// One write, so that entries cannot mix.
void journal_add(Job *job, const char *journal, Product product) {
  const char *entry =
      formatted(job, "%d%d%s", product.is_linked, product.is_optimised, product.path);
  ssize_t size = (ssize_t)strlen(entry) + 1;
  int descriptor = open(journal, O_WRONLY | O_APPEND | O_CLOEXEC);
  if (descriptor < 0 || write(descriptor, entry, size) != size || close(descriptor) != 0)
    job_fail(job, "%s: cannot write it: %s", journal, strerror(errno));
}

static bool is_new(Job *job, Map *seen, const char *path) {
  uint32_t fresh = seen->count;
  return map_intern(job, seen, hash_bytes(path, strlen(path)), fresh) == fresh;
}

ProductList journal_read(Job *job, const char *journal) {
  File file = file_read(job, journal);
  ProductList products = {0};
  Map seen = {0};
  for (const char *at = file.bytes; at < file.bytes + file.size; at += strlen(at) + 1)
    if (strlen(at) > FLAG_BYTES && is_new(job, &seen, at + FLAG_BYTES))
      PUSH(job, products, {at + FLAG_BYTES, at[0] == '1', at[1] == '1'});
  return products;
}

ProductList leftover_objects(Job *job, ProductList earlier, ProductList later) {
  Map seen = {0};
  FOR_EACH (product, later)
    is_new(job, &seen, product->path);
  ProductList leftovers = {0};
  FOR_EACH (product, earlier)
    if (!product->is_linked && is_new(job, &seen, product->path) &&
        access(product->path, F_OK) == 0)
      PUSH(job, leftovers, *product);
  return leftovers;
}
