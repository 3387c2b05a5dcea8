#include "plots/text_heat.h"

#include "demangle.h"
#include "plots/chart.h"
#include "support/ranking.h"

#include <math.h>

enum { WIDTH = 900, HEIGHT = 200, MARGIN = 30, ROW = CHART_ABOVE + HEIGHT + CHART_BELOW };

static const uint64_t MAX_TEXT_BYTES = (uint64_t)1 << 32;
static const double MOST_OF_THE_HEAT = 0.99;
static const double KIB = 1024;

// Equal pieces of the text, from the start of its first page.
typedef struct Buckets {
  uint64_t bytes;
  uint32_t count;
  double *heat;
  uint32_t *symbol; // of the last function with heat there
} Buckets;

static uint64_t text_base(const Binary *binary) {
  return binary->text_begin / PAGE_BYTES * PAGE_BYTES;
}

static uint64_t text_bytes(const Binary *binary) {
  return binary->text_end - text_base(binary);
}

static void add_span(Buckets *buckets, uint64_t begin, Span span, uint32_t symbol) {
  for (uint64_t at = begin, end = begin + span.size; at < end && span.count > 0;) {
    uint64_t bucket = at / buckets->bytes;
    uint64_t next = MIN(end, (bucket + 1) * buckets->bytes);
    buckets->heat[bucket] += (double)(next - at) * span.count;
    buckets->symbol[bucket] = symbol;
    at = next;
  }
}

static Buckets heat_by_bucket(Job *job, const Binary *binary, uint64_t bytes) {
  uint32_t count = (uint32_t)(text_bytes(binary) / bytes + 1);
  Buckets buckets = {bytes, count, NEW(job, double, count), NEW(job, uint32_t, count)};
  FOR_EACH (record, binary->records) {
    uint32_t index = symbol_at(binary, record->address);
    if (index == NONE)
      continue;
    const Symbol *symbol = &binary->symbols.items[index];
    uint64_t begin = symbol->address - text_base(binary);
    SpanList spans = spans_to_size(job, record, symbol->size);
    FOR_EACH (span, spans) {
      add_span(&buckets, begin, *span, index);
      begin += span->size;
    }
  }
  return buckets;
}

static const char *title_of(Job *job, const char *path, const Binary *binary) {
  Buckets pages = heat_by_bucket(job, binary, PAGE_BYTES);
  double total = 0;
  uint32_t touched = 0;
  for (uint32_t page = 0; page < pages.count; page++) {
    total += pages.heat[page];
    touched += pages.heat[page] > 0;
  }
  const uint32_t *ranked = rank_by(job, pages.heat, pages.count);
  uint32_t hot = 0;
  for (double sum = 0; sum < MOST_OF_THE_HEAT * total; hot++)
    sum += pages.heat[ranked[hot]];
  return formatted(job, "%s: pages that ran: %u of %u; pages with 99%% of the heat: %u", path,
                   touched, pages.count, hot);
}

static void draw_buckets(const Chart *chart, const Binary *binary, const Buckets *buckets) {
  Job *job = chart->figure->job;
  double width = (double)buckets->bytes / KIB;
  for (uint32_t at = 0; at < buckets->count; at++) {
    if (buckets->heat[at] == 0)
      continue;
    double height = 1 + buckets->heat[at];
    chart_rectangle(chart, (Point){at * width, 1}, (Point){(at + 1) * width, height},
                    heat_colour(job, log(height) / log(chart->y.high)),
                    demangled(job, binary->symbols.items[buckets->symbol[at]].name));
  }
}

const char *text_heat_figure(Job *job, const Binary *binaries, const char *const *paths,
                             uint32_t count) {
  uint64_t longest = 0;
  for (uint32_t i = 0; i < count; i++) {
    longest = MAX(longest, text_bytes(&binaries[i]));
    job_set_subject(job, paths[i]);
    if (longest > MAX_TEXT_BYTES)
      job_fail(job, "its code is over the limit of 4 GiB");
  }
  uint64_t bucket_bytes = aligned_up(longest / WIDTH + 1, USUAL_ALIGNMENT);
  Buckets *buckets = NEW(job, Buckets, count);
  double hottest = 1;
  for (uint32_t i = 0; i < count; i++) {
    buckets[i] = heat_by_bucket(job, &binaries[i], bucket_bytes);
    for (uint32_t at = 0; at < buckets[i].count; at++)
      hottest = MAX(hottest, buckets[i].heat[at]);
  }

  Figure figure = figure_new(job, CHART_LEFT + WIDTH + MARGIN, FIGURE_TITLE_HEIGHT + count * ROW,
                             "Heat of the code by address");
  for (uint32_t i = 0; i < count; i++) {
    Box box = {CHART_LEFT, FIGURE_TITLE_HEIGHT + i * ROW + CHART_ABOVE, WIDTH, HEIGHT};
    Chart chart = chart_new(&figure, box, title_of(job, paths[i], &binaries[i]),
                            (Axis){"KiB into the text", 0, (double)(longest + bucket_bytes) / KIB},
                            (Axis){"bytes executed", 1, 1 + hottest, .is_logarithmic = true});
    draw_buckets(&chart, &binaries[i], &buckets[i]);
  }
  return figure_finish(&figure);
}

void plot_text_heat(Job *job, Call *call, const File *file) {
  Binary *binaries = NEW(job, Binary, call->operand_count);
  for (uint32_t i = 0; i < call->operand_count; i++) {
    File each = i == 0 ? *file : file_read(job, call->operands[i]);
    job_set_subject(job, each.path);
    binaries[i] = binary_read(job, &each);
    require_symbols(job, &binaries[i]);
    require_records(job, &binaries[i]);
  }
  emit(job, call,
       text_heat_figure(job, binaries, (const char **)call->operands, call->operand_count));
}
