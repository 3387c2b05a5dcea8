// pgoco check: tells what the plugin did to binaries, and fails if that was nothing.
#include "command.h"
#include "formats/json.h"
#include "output.h"
#include "report/summary_json.h"
#include "report/summary_text.h"
#include "verdict.h"

static void check_binary(Job *job, Call *call, const File *file) {
  Binary binary = binary_read(job, file);
  Summary summary = summary_of(job, &binary);
  emit(job, call, (call->options.json ? summary_json : summary_text)(job, &summary));
  require_optimised(job, &summary, &call->options);
}

static void check_first(Job *job, void *call) {
  static const InputKind KINDS[] = {{"a linked ELF binary", is_elf, check_binary}};
  run_by_kind(job, call, KINDS, COUNT_OF(KINDS));
}

// In a job of its own, so that one failure does not hide the others.
static bool check_operand(Job *job, const Call *call, uint32_t index, PgocoError *error) {
  const char *path = call->operands[index];
  if (call->options.json)
    emit(job, call, formatted(job, "%s\n  {\"path\": %s", index ? "," : "", json_text(job, path)));
  else if (call->operand_count > 1)
    emit(job, call, formatted(job, "%s%s:\n", index ? "\n" : "", printable(job, path)));
  Call rest = *call;
  rest.operands += index;
  bool passes = job_run(check_first, &rest, error);
  if (call->options.json)
    emit(job, call,
         formatted(job, ",\n   \"passes\": %s, \"failure\": %s}", passes ? "true" : "false",
                   passes ? "null" : json_text(job, error->message)));
  return passes;
}

static void run(Job *job, Call *call) {
  PgocoError error;
  uint32_t failures = 0;
  if (call->options.json)
    emit(job, call, "{\"format\": \"pgoco-check\", \"version\": 1, \"binaries\": [");
  for (uint32_t i = 0; i < call->operand_count; i++) {
    if (check_operand(job, call, i, &error))
      continue;
    failures++;
    if (call->operand_count > 1)
      print_to(job, stderr, formatted(job, "pgoco: %s\n", printable(job, error.message)));
  }
  if (call->options.json)
    emit(job, call, "]}\n");
  if (failures && call->operand_count == 1)
    job_fail(job, "%s", error.message);
  if (failures)
    job_fail(job, "%u of %u binaries failed the check", failures, call->operand_count);
}

const Command CHECK_COMMAND = {
    .name = "check",
    .operands = "BINARY...",
    .summary = "tell what the plugin did to a binary, and fail if it did nothing",
    .details =
        "It fails without the plugin or a profile, with a stale profile, after an LTO link that "
        "did\n"
        "not load the plugin, if nothing could be laid out, if little of the program had the "
        "plugin,\n"
        "and if a dispatch's table of addresses is writable. It lists the steps that fired.\n"
        "Heat is the bytes of code executed in training.\n",
    .scope = FOR_CHECK,
    .least_operands = 1,
    .most_operands = UINT32_MAX,
    .run = run};
