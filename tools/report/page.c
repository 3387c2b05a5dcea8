// Whatever comes from the binary or the user goes through ESCAPED.
#include "report/page.h"

#include "demangle.h"
#include "plots/text_heat.h"
#include "report/advice.h"
#include "report/summary_text.h"

#include <math.h>
#include <string.h>

enum { NAMES_PER_ADVICE = 8, MANY_FUNCTIONS = 20 };

static const char STYLE[] = {
#include "page.css.inc"
    0};

typedef struct Page {
  Job *job;
  const Summary *summary;
  Text html;
} Page;

#define ADD(page, ...) text_add((page)->job, &(page)->html, __VA_ARGS__)
#define ESCAPED(page, string) markup_escaped((page)->job, string)

// ---- Words and figures ----

static const char *grouped(Job *job, double number) {
  Text text = {0};
  for (const char *digits = formatted(job, "%.0f", number); *digits; digits++)
    text_add(job, &text, "%s%c", text.count && strlen(digits) % 3 == 0 ? "," : "", *digits);
  return text.items;
}

static const char *percent_of(Job *job, Change change) {
  double percent = change_percent(change);
  if (!change.is_known || change.before == 0 || fabs(percent) < 0.05)
    return "";
  return formatted(job, "<span class=\"%s\">%s%.1f%%</span>", percent < 0 ? "less" : "more",
                   percent < 0 ? "&minus;" : "+", fabs(percent));
}

// The symbol itself shows on hovering.
static const char *name_of(Page *page, const char *symbol) {
  return symbol ? formatted(page->job, "<code title=\"%s\">%s</code>", ESCAPED(page, symbol),
                            ESCAPED(page, demangled(page->job, symbol)))
                : "(no symbol)";
}

static void add_figure_cell(Page *page, double number) {
  ADD(page, "<td class=\"figure\">%s</td>", grouped(page->job, number));
}

// `headings` has bars between them, and a '#' before each that heads figures.
static void open_table(Page *page, const char *headings) {
  ADD(page, "<div class=\"scroll\"><table>\n<tr>");
  for (char *rest = formatted(page->job, "%s", headings); rest;) {
    const char *heading = strsep(&rest, "|");
    ADD(page, "<th%s>%s</th>", *heading == '#' ? " class=\"figure\"" : "",
        heading + (*heading == '#'));
  }
  ADD(page, "</tr>\n");
}

static void close_table(Page *page) {
  ADD(page, "</table></div>\n");
}

// ---- Totals and advice ----

static void add_tile(Page *page, const char *title, const char *figure, const char *detail) {
  ADD(page, "<div><h3>%s</h3><strong>%s</strong><p>%s</p></div>\n", title, figure, detail);
}

static void add_change_tile(Page *page, const char *title, Change change) {
  Job *job = page->job;
  const char *percent = percent_of(job, change);
  if (change.is_known)
    add_tile(
        page, title, *percent ? percent : "no change",
        formatted(job, "%s &rarr; %s", grouped(job, change.before), grouped(job, change.after)));
  else
    add_tile(page, title, "unknown", "an earlier release did not record it");
}

static void add_totals(Page *page) {
  Job *job = page->job;
  const Summary *summary = page->summary;
  const Group *laid_out = &summary->by_outcome[OUTCOME_LAID_OUT];
  ADD(page, "<div class=\"tiles\">\n");
  add_change_tile(page, "Expected taken branches", summary->taken_branches);
  add_change_tile(page, "Hot bytes", summary->hot_bytes);
  add_tile(page, "Heat laid out", formatted(job, "%.1f%%", laid_out->heat),
           formatted(job, "in %u of the %u function%s that ran", laid_out->functions.count,
                     summary->ran.functions.count, plural(summary->ran.functions.count)));
  if (summary->coverage.measure)
    add_tile(page, "Had the plugin", formatted(job, "about %.0f%%", summary->coverage.percent),
             formatted(job, "of %s", summary->coverage.measure));
  ADD(page,
      "</div>\n<p class=\"note\">Before is LLVM's layout of the code as pgoco's earlier steps "
      "left it, with each dispatch not yet copied; to weigh a build without pgoco, use "
      "<code>pgoco compare</code>. Taken branches are direct ones, on the training's work. Hot "
      "bytes are those of the functions that ran, less what was split off as cold. Heat is "
      "bytes of code executed.</p>\n");
}

static void add_advice(Page *page) {
  AdviceList list = advice_for(page->job, page->summary);
  ADD(page, "<h2>What you could do</h2>\n");
  if (!list.count)
    ADD(page, "<p>Nothing: no hot code was left alone.</p>\n");
  FOR_EACH (advice, list) {
    ADD(page, "<div class=\"advice\"><h3>%s</h3>\n<p>%s</p>\n<p>", ESCAPED(page, advice->finding),
        ESCAPED(page, advice->cure));
    for (uint32_t i = 0; i < MIN(advice->symbols.count, NAMES_PER_ADVICE); i++)
      ADD(page, "%s%s", i ? ", " : "", name_of(page, advice->symbols.items[i]));
    if (advice->symbols.count > NAMES_PER_ADVICE)
      ADD(page, " and %u more", advice->symbols.count - NAMES_PER_ADVICE);
    ADD(page, "</p></div>\n");
  }
}

// ---- Functions ----

typedef bool StepFilter(const Summary *summary, const StepTotal *total);

// One that fires nearly everywhere says nothing about a function.
static bool is_telling(const Summary *summary, const StepTotal *total) {
  return total->functions < MAX(MANY_FUNCTIONS, 0.95 * summary->ran.functions.count);
}

static bool is_for_dispatch(const Summary *summary, const StepTotal *total) {
  (void)summary;
  return strcmp(total->step->setting, "dispatch") == 0;
}

static const char *step_chips(Page *page, const RecordedFunction *function, StepFilter *shows) {
  Text chips = {0};
  FOR_EACH (total, page->summary->steps) {
    uint32_t changes = total->step ? changes_by(function, total) : 0;
    if (changes && shows(page->summary, total))
      text_add(page->job, &chips, "<a class=\"step\" href=\"#%s\" title=\"%s\">%s%s</a> ",
               total->step->name, ESCAPED(page, total->step->deed), total->step->name,
               changes > 1 ? formatted(page->job, " &times;%u", changes) : "");
  }
  return text_string(&chips);
}

static void open_function_row(Page *page, const RecordedFunction *function) {
  ADD(page,
      "<tr><td class=\"name\">%s</td><td class=\"figure\">%.1f%%"
      "<div class=\"bar\"><div style=\"width: %.1f%%\"></div></div></td>",
      name_of(page, function->symbol), function->heat, function->heat);
}

static void add_change_cell(Page *page, Change change) {
  ADD(page, "<td class=\"figure\">%s<br>%s</td>", grouped(page->job, change.after),
      percent_of(page->job, change));
}

static void add_functions(Page *page, uint32_t most) {
  const Group *ran = &page->summary->ran;
  uint32_t count = MIN(ran->functions.count, most);
  ADD(page, "<h2>Hottest functions</h2>\n");
  open_table(page, "function|#heat|#taken branches|#hot bytes|steps");
  for (const RecordedFunction *function = ran->functions.items;
       function < ran->functions.items + count; function++) {
    open_function_row(page, function);
    add_change_cell(page, taken_branches_of(function->record));
    add_change_cell(page, hot_bytes_of(function->record));
    ADD(page, "<td>%s", step_chips(page, function, is_telling));
    if (function->record->outcome != OUTCOME_LAID_OUT)
      ADD(page, "<em>%s</em>", outcome_text(function->record->outcome));
    ADD(page, "</td></tr>\n");
  }
  close_table(page);
  if (count < ran->functions.count)
    ADD(page, "<p class=\"note\">%u of %u; <code>--top 0</code> lists all.</p>\n", count,
        ran->functions.count);
}

static void add_dispatches(Page *page) {
  uint32_t count = 0;
  ADD(page, "<h2>Dispatches</h2>\n");
  FOR_EACH (function, page->summary->ran.functions) {
    const char *chips = step_chips(page, function, is_for_dispatch);
    const IndirectJumps *jumps = &function->record->jumps;
    if (!*chips)
      continue;
    if (count++ == 0)
      open_table(page, "function|#heat|#indirect jumps taken|#from places|#to targets|steps");
    open_function_row(page, function);
    if (jumps->sites) {
      add_figure_cell(page, jumps->runs);
      add_figure_cell(page, jumps->sites);
      add_figure_cell(page, jumps->targets);
    } else {
      ADD(page, "<td colspan=\"3\"></td>");
    }
    ADD(page, "<td>%s</td></tr>\n", chips);
  }
  if (count)
    close_table(page);
  else
    ADD(page, "<p>No interpreter's dispatch was found.</p>\n");
}

static void add_steps(Page *page) {
  ADD(page, "<h2>Steps</h2>\n");
  open_table(page, "step|#functions|#changes|each change");
  FOR_EACH (total, page->summary->steps) {
    if (!total->functions)
      continue;
    const char *name = total->step ? total->step->name : formatted(page->job, "%06x", total->key);
    ADD(page, "<tr id=\"%s\"><td><code>%s</code></td>", name, name);
    add_figure_cell(page, total->functions);
    add_figure_cell(page, (double)total->changes);
    ADD(page, "<td>%s</td></tr>\n",
        total->step ? ESCAPED(page, total->step->deed) : "unknown to this release");
  }
  close_table(page);
}

// ---- The whole ----

static void add_heading(Page *page, const Report *report) {
  const char *path = ESCAPED(page, report->path);
  ADD(page,
      "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
      "'unsafe-inline'\">\n"
      "<title>pgoco: %s</title>\n<style>\n%s</style>\n<h1>What pgoco did to <code>%s</code></h1>\n",
      path, STYLE, path);
  if (report->failure)
    ADD(page, "<p class=\"fails\">It fails the check: %s.</p>\n", ESCAPED(page, report->failure));
  else
    ADD(page, "<p class=\"passes\">It passes the check.</p>\n");
}

const char *report_page(Job *job, const Report *report) {
  const Binary *binary = report->summary->binary;
  const char *name = basename(report->path);
  Page page = {job, report->summary};
  add_heading(&page, report);
  add_totals(&page);
  add_advice(&page);
  add_functions(&page, report->function_rows);
  add_dispatches(&page);
  ADD(&page, "<h2>Heat</h2>\n<div class=\"scroll\">%s</div>\n",
      text_heat_figure(job, binary, &name, 1));
  add_steps(&page);
  for (char *rest = formatted(job, "%s", notes_text(job, binary)); rest && *rest;)
    ADD(&page, "<p class=\"note\">%s</p>\n", ESCAPED(&page, strsep(&rest, "\n")));
  ADD(&page, "</html>\n");
  return page.html.items;
}
