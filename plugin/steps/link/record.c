// Writes a function's record: what became of it, where its heat lies, and whom it calls from where.
#include "formats/record.h"

#include "plugin/ir/calls.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/ledger.h"
#include "plugin/settings.h"
#include "plugin/steps/link/own_functions.h"
#include "plugin/steps/steps.h"
#include "support/map.h"
#include "support/text.h"

#include <math.h>

// Neighbouring blocks share a span if their counts differ by no more than this part.
static const double SPAN_TOLERANCE = 0.25;

typedef struct Recorder {
  Record record;
  PlacedCode code;
  const double *count; // of each block
  uint32_t *offset;    // of each block, and of the end
} Recorder;

static void add_spans(Job *job, Recorder *recorder) {
  SpanList *spans = &recorder->record.spans;
  *spans = (SpanList)LIST_WITH_ROOM(job, Span, recorder->code.block_count);
  for (uint32_t block = 0; block < recorder->code.block_count; block++) {
    Span span = {recorder->code.blocks[block].size, recorder->count[block]};
    Span *last = spans->count ? &spans->items[spans->count - 1] : NULL;
    recorder->offset[block + 1] = recorder->offset[block] + span.size;
    recorder->record.size += span.size;
    recorder->record.block_runs += span.count;
    if (span.size == 0)
      continue;
    if (last && fabs(last->count - span.count) <= SPAN_TOLERANCE * last->count) {
      last->size += span.size;
      last->count += (span.count - last->count) * span.size / last->size;
    } else {
      PUSH(job, *spans, span);
    }
  }
}

// Null for a call through a pointer.
static const char *callee_symbol(Job *job, const PlacedCall *call) {
  if (!call->global || LLVMIsAGlobalVariable(call->global))
    return call->symbol;
  return symbol_name(job, call->global);
}

// Returns, for IR blocks, the offset of the first call through a pointer that came from them.
static Map add_direct_calls(Job *job, Recorder *recorder) {
  const PlacedCode *code = &recorder->code;
  Map indirect_sites = {0};
  for (const PlacedCall *call = code->calls; call < code->calls + code->call_count; call++) {
    double count = recorder->count[call->block];
    if (count < NEVER)
      continue;
    uint32_t offset = recorder->offset[call->block] + call->offset;
    const char *symbol = callee_symbol(job, call);
    if (symbol)
      PUSH(job, recorder->record.calls, {symbol_key(symbol), false, offset, count});
    else
      map_intern(job, &indirect_sites, (uintptr_t)code->blocks[call->block].source, offset);
  }
  return indirect_sites;
}

// Machine code has no value profiles, so these come from the IR.
static void add_indirect_calls(Job *job, Recorder *recorder, LLVMValueRef function,
                               const Map *sites) {
  uint32_t middle = recorder->offset[recorder->code.block_count] / 2;
  FOR_BLOCKS (block, function) {
    uint32_t offset = map_get(sites, (uintptr_t)block);
    FOR_INSTRUCTIONS (instruction, block) {
      CallTargets targets = indirect_targets(job, instruction);
      FOR_EACH (target, targets)
        PUSH(job, recorder->record.calls,
             {target->profile_key, true, offset == NONE ? middle : offset, target->count});
    }
  }
}

static IndirectJumps indirect_jumps(Job *job, const Graph *flow) {
  double runs = 0;
  Map sites = {0};
  Map targets = {0};
  for (const Edge *edge = flow->edges; edge < flow->edges + flow->edge_count; edge++)
    if (edge->indirect && edge->weight >= NEVER) {
      runs += edge->weight;
      map_intern(job, &sites, edge->from, 0);
      map_intern(job, &targets, edge->to, 0);
    }
  return (IndirectJumps){runs, sites.count, targets.count};
}

static uint32_t kinds_of(LLVMValueRef function) {
  uint32_t kinds = 0;
  for (uint32_t kind = 0; function_kind_name(kind); kind++)
    kinds |= (uint32_t)is_of_kind(function, 1U << kind) << kind;
  return kinds;
}

static void add_ledger(Job *job, Record *record, LLVMValueRef function) {
  record->had_lto = ledger_read(function, LEDGER_LTO, false) != 0;
  record->is_misfit = ledger_read(function, LEDGER_MISFIT, false) != 0;
  record->size_before = (uint32_t)ledger_read(function, LEDGER_SIZE_BEFORE, record->size);
  record->taken_before = ledger_read(function, LEDGER_TAKEN_BEFORE, 0);
  record->taken_after = ledger_read(function, LEDGER_TAKEN_AFTER, record->taken_before);
  for (uint32_t step = 0; step_name(step); step++) {
    uint32_t changes = (uint32_t)ledger_read(function, step_name(step), 0);
    if (changes)
      PUSH(job, record->steps, {step_key(step_name(step)), changes});
  }
}

static Record describe(Job *job, ShimMachine *machine, LLVMValueRef function) {
  uint32_t block_count = shim_machine_facts(machine).block_count;
  Graph flow = machine_flow(job, machine, NEW(job, uint32_t, block_count));
  Recorder recorder = {.code = {.blocks = NEW(job, PlacedBlock, block_count),
                                .calls = NEW(job, PlacedCall, shim_count_calls(machine))},
                       .count = flow.count,
                       .offset = NEW(job, uint32_t, block_count + 1)};
  shim_read_placed_code(machine, &recorder.code);
  recorder.record = (Record){.profile_key = shim_profile_key(function),
                             .alignment = recorder.code.alignment,
                             .entry_count = entry_count(function),
                             .kinds = kinds_of(function),
                             .jumps = indirect_jumps(job, &flow)};
  add_spans(job, &recorder);
  add_ledger(job, &recorder.record, function);
  Map indirect_sites = add_direct_calls(job, &recorder);
  if (indirect_sites.count)
    add_indirect_calls(job, &recorder, function, &indirect_sites);
  return recorder.record;
}

static Outcome outcome_of(Job *job, LLVMValueRef function, const Options *options) {
  if (exemption(job, function, options))
    return OUTCOME_EXEMPT;
  if (entry_count(function) > 0)
    return (Outcome)ledger_read(function, LEDGER_OUTCOME, OUTCOME_FAILED);
  return has_stale_profile(job, function) ? OUTCOME_STALE : OUTCOME_UNPROFILED;
}

static LLVMValueRef first_with_code(LLVMModuleRef module) {
  FOR_FUNCTIONS (function, module)
    if (has_code(function))
      return function;
  return NULL;
}

static bool wants_records(Job *job, LLVMValueRef function, const char *settings) {
  Options options = function_options(job, function, settings);
  return options.enable && options.record;
}

static KeyList note_keys(Job *job, LLVMModuleRef module) {
  KeyList keys = {0};
  Operands producers = named_metadata(job, module, "llvm.ident");
  FOR_EACH (producer, producers) {
    unsigned length = 0;
    const char *bytes = LLVMGetMDString(LLVMGetOperand(*producer, 0), &length);
    const char *text = string_copy(job, bytes, length);
    if (note_parse(job, text, &(Note){0}))
      PUSH(job, keys, note_key(text));
  }
  return keys;
}

// The tool calls a binary damaged if it lacks a record that is owed, or a record's manifest.
static bool add_manifest(Job *job, ShimMachine *machine, LLVMModuleRef module, uint32_t key,
                         const char *settings) {
  ProfileScale scale = profile_scale(job, module);
  Manifest manifest = {key, scale.total_count, scale.function_count, note_keys(job, module)};
  FOR_FUNCTIONS (function, module) {
    if (!has_code(function) || !wants_records(job, function, settings))
      continue;
    bool is_static = LLVMGetLinkage(function) == LLVMInternalLinkage;
    bool is_final = is_static || LLVMGetLinkage(function) == LLVMExternalLinkage;
    PUSH(
        job, manifest.functions,
        {symbol_key(symbol_name(job, function)), is_static, is_final && entry_count(function) > 0});
  }
  if (manifest.functions.count)
    shim_add_directives(machine, manifest_assembly(job, &manifest));
  return manifest.functions.count > 0;
}

typedef struct Entry {
  const Machine *machine;
  Record record; // all but the description
} Entry;

static void write_record(Job *job, ShimMachine *code, const Record *record) {
  static const char LABEL[] = ".Lpgoco${:uid}";
  shim_add_directives(code, formatted(job, "%s:\n%s", LABEL, record_assembly(job, record, LABEL)));
}

static void write_described(Job *job, void *context) {
  const Entry *entry = context;
  Record record = describe(job, entry->machine->code, entry->machine->function);
  record.outcome = entry->record.outcome;
  record.module = entry->record.module;
  write_record(job, entry->machine->code, &record);
}

// A function that is too large to describe still owes a record.
static void add_record(Job *job, const Machine *machine, uint32_t module) {
  Options options = function_options(job, machine->function, machine->settings);
  Entry entry = {machine,
                 {.outcome = outcome_of(job, machine->function, &options), .module = module}};
  if (entry_count(machine->function) < 0 || !job_run(write_described, &entry, NULL))
    write_record(job, machine->code, &entry.record);
}

// Records are inline assembly, so they go in once no pass can stumble over them. Assembly can no
// longer be added to the module then, so its first function carries the manifest.
uint32_t record_function(Job *job, Machine *machine) {
  MachineFacts facts = shim_machine_facts(machine->code);
  LLVMValueRef function = machine->function;
  LLVMModuleRef module = LLVMGetGlobalParent(function);
  double count = entry_count(function);
  if (!facts.is_optimised || facts.is_outlined || target_of_module(module) == ON_OTHERS ||
      (count < 0 && !has_profile(module)))
    return 0;
  LLVMValueRef first = first_with_code(module);
  uint32_t key = module_key(symbol_name(job, first));
  bool has_record =
      count != 0 && !is_foreign(function) && wants_records(job, function, machine->settings);
  if (has_record)
    add_record(job, machine, key);
  return has_record +
         (function == first && add_manifest(job, machine->code, module, key, machine->settings));
}
