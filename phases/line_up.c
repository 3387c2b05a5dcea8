#include "phases/line_up.h"

// matches[i * width + j] is the most items that a from i on and b from j on have in common.
static uint32_t *count_matches(Job *job, IndexList a, IndexList b) {
  size_t width = (size_t)b.count + 1;
  uint32_t *matches = NEW(job, uint32_t, ((size_t)a.count + 1) * width);
  for (size_t i = a.count; i-- > 0;)
    for (size_t j = b.count; j-- > 0;) {
      uint32_t *cell = &matches[(i * width) + j];
      *cell = a.items[i] == b.items[j] ? cell[width + 1] + 1 : MAX(cell[width], cell[1]);
    }
  return matches;
}

// A shortest sequence that holds both, and where their items stand in it.
static IndexList merged(Job *job, IndexList a, IndexList b, uint32_t *of_a, uint32_t *of_b) {
  IndexList both = {NEW(job, uint32_t, (size_t)a.count + b.count), 0, a.count + b.count};
  JobMark mark = job_mark(job);
  const uint32_t *matches = count_matches(job, a, b);
  size_t width = (size_t)b.count + 1;
  for (size_t i = 0, j = 0; i < a.count || j < b.count; both.count++) {
    const uint32_t *cell = &matches[(i * width) + j];
    bool has_both = i < a.count && j < b.count;
    bool is_match = has_both && a.items[i] == b.items[j];
    bool takes_a = has_both ? is_match || cell[width] >= cell[1] : i < a.count;
    both.items[both.count] = takes_a ? a.items[i] : b.items[j];
    if (takes_a)
      of_a[i++] = both.count;
    if (is_match || !takes_a)
      of_b[j++] = both.count;
  }
  job_release(job, mark);
  return both;
}

Alignment align_sequences(Job *job, const IndexList *sequences, uint32_t count) {
  Alignment alignment = {.places = NEW(job, uint32_t *, count)};
  for (uint32_t next = 0; next < count; next++) {
    uint32_t *moved = NEW(job, uint32_t, alignment.columns.count);
    alignment.places[next] = NEW(job, uint32_t, sequences[next].count);
    alignment.columns =
        merged(job, alignment.columns, sequences[next], moved, alignment.places[next]);
    for (uint32_t earlier = 0; earlier < next; earlier++)
      for (uint32_t i = 0; i < sequences[earlier].count; i++)
        alignment.places[earlier][i] = moved[alignment.places[earlier][i]];
  }
  return alignment;
}
