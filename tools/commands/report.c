// pgoco report: writes a page about what the plugin did to a binary.
#include "command.h"
#include "report/page.h"
#include "verdict.h"

enum { USUAL_FUNCTION_ROWS = 20 };

static void report_binary(Job *job, Call *call, const File *file) {
  Binary binary = binary_read(job, file);
  require_symbols(job, &binary);
  require_records(job, &binary);
  Summary summary = summary_of(job, &binary);
  uint32_t top = flag_given(call, "top") ? (uint32_t)call->options.top : USUAL_FUNCTION_ROWS;
  Report report = {file->path, &summary, failure_of(job, &summary, &call->options),
                   top ? top : UINT32_MAX};
  emit(job, call, report_page(job, &report));
}

static const InputKind KINDS[] = {{"a linked ELF binary", is_elf, report_binary}};

static void run(Job *job, Call *call) {
  run_by_kind(job, call, KINDS, COUNT_OF(KINDS));
}

const Command REPORT_COMMAND = {
    .name = "report",
    .operands = "BINARY",
    .summary = "write an HTML page on what the plugin did, and on what it had to leave",
    .details = "For example: pgoco report vm -o report.html\n"
               "Without --top, it lists the 20 hottest functions.\n",
    .scope = FOR_REPORT,
    .least_operands = 1,
    .most_operands = 1,
    .run = run};
