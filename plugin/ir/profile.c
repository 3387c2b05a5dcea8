#include "plugin/ir/profile.h"

#include "plugin/ir/module.h"

#include <math.h>
#include <string.h>

// The summary's cutoff, in millionths, at which LLVM too calls a count hot.
static const double HOT_CUTOFF = 990000;
static const double WARM_CUTOFF = 999990;

static unsigned kind_named(LLVMValueRef value, const char *name) {
  return LLVMGetMDKindIDInContext(context_of(value), name, (unsigned)strlen(name));
}

static unsigned profile_kind(LLVMValueRef value) {
  return kind_named(value, "prof");
}

bool is_metadata_string(LLVMValueRef operand, const char *string) {
  unsigned length = 0;
  const char *bytes = operand ? LLVMGetMDString(operand, &length) : NULL;
  return bytes && length == strlen(string) && memcmp(bytes, string, length) == 0;
}

// Negative for anything but an integer.
static double number(LLVMValueRef operand) {
  return operand && LLVMIsAConstantInt(operand) ? (double)LLVMConstIntGetZExtValue(operand) : -1;
}

LLVMMetadataRef integer_node(LLVMContextRef context, unsigned bits, uint64_t value) {
  return LLVMValueAsMetadata(LLVMConstInt(LLVMIntTypeInContext(context, bits), value, false));
}

Operands node_operands(Job *job, LLVMValueRef node) {
  if (!node || !LLVMIsAMDNode(node))
    return (Operands){0};
  uint32_t count = LLVMGetMDNodeNumOperands(node);
  Operands operands = {NEW(job, LLVMValueRef, count), count, count};
  LLVMGetMDNodeOperands(node, operands.items);
  return operands;
}

Operands profile_operands(Job *job, LLVMValueRef instruction, const char *kind) {
  Operands operands = node_operands(job, LLVMGetMetadata(instruction, profile_kind(instruction)));
  return operands.count && is_metadata_string(operands.items[0], kind) ? operands : (Operands){0};
}

Operands named_metadata(Job *job, LLVMModuleRef module, const char *name) {
  uint32_t count = LLVMGetNamedMetadataNumOperands(module, name);
  Operands operands = {NEW(job, LLVMValueRef, count), count, count};
  LLVMGetNamedMetadataOperands(module, name, operands.items);
  return operands;
}

LLVMValueRef attachment(LLVMValueRef function, const char *name) {
  unsigned kind = kind_named(function, name);
  size_t count = 0;
  LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
  LLVMMetadataRef node = NULL;
  for (unsigned i = 0; i < count; i++)
    if (LLVMValueMetadataEntriesGetKind(entries, i) == kind)
      node = LLVMValueMetadataEntriesGetMetadata(entries, i);
  LLVMDisposeValueMetadataEntries(entries);
  return node ? LLVMMetadataAsValue(context_of(function), node) : NULL;
}

void move_attachment(LLVMValueRef function, const char *name, const char *new_name) {
  if (new_name)
    LLVMGlobalSetMetadata(function, kind_named(function, new_name),
                          LLVMValueAsMetadata(attachment(function, name)));
  LLVMGlobalEraseMetadata(function, kind_named(function, name));
}

// A sampled profile writes the largest count for a function that it knows nothing of.
double entry_count(LLVMValueRef function) {
  LLVMValueRef node = attachment(function, "prof");
  if (!node || LLVMGetNumOperands(node) < 2 ||
      !is_metadata_string(LLVMGetOperand(node, 0), "function_entry_count"))
    return -1;
  double count = number(LLVMGetOperand(node, 1));
  return count < (double)UINT64_MAX ? count : -1;
}

bool has_stale_profile(Job *job, LLVMValueRef function) {
  Operands annotations = node_operands(job, attachment(function, "annotation"));
  FOR_EACH (annotation, annotations)
    if (is_metadata_string(*annotation, "instr_prof_hash_mismatch"))
      return true;
  return false;
}

// The weights come last: __builtin_expect puts a second string before them.
double *branch_weights(Job *job, LLVMValueRef choice) {
  uint32_t count = LLVMIsATerminatorInst(choice) ? LLVMGetNumSuccessors(choice) : 2;
  Operands operands = profile_operands(job, choice, "branch_weights");
  if (operands.count <= count)
    return NULL;
  double *weights = NEW(job, double, count);
  for (uint32_t i = 0; i < count; i++) {
    weights[i] = number(operands.items[operands.count - count + i]);
    if (weights[i] < 0)
      return NULL;
  }
  return weights;
}

LLVMValueRef branch_weights_node(Job *job, LLVMContextRef context, const double *weights,
                                 uint32_t count) {
  double scale = 1;
  for (uint32_t i = 0; i < count; i++)
    scale = MAX(scale, weights[i] / INT32_MAX);
  LLVMMetadataRef *operands = NEW(job, LLVMMetadataRef, count + 1);
  operands[0] = LLVMMDStringInContext2(context, "branch_weights", strlen("branch_weights"));
  for (uint32_t i = 0; i < count; i++)
    operands[i + 1] = integer_node(context, 32, (uint64_t)ceil(weights[i] / scale));
  return LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, operands, count + 1));
}

void set_profile(LLVMValueRef instruction, LLVMValueRef node) {
  LLVMSetMetadata(instruction, profile_kind(instruction), node);
}

void set_branch_weights(Job *job, LLVMValueRef terminator, const double *weights) {
  set_profile(terminator, branch_weights_node(job, context_of(terminator), weights,
                                              LLVMGetNumSuccessors(terminator)));
}

void set_header_weight(LLVMBasicBlockRef block, uint64_t weight) {
  LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
  LLVMContextRef context = context_of(terminator);
  LLVMMetadataRef operands[] = {
      LLVMMDStringInContext2(context, "loop_header_weight", strlen("loop_header_weight")),
      integer_node(context, 64, weight)};
  LLVMMetadataRef node = LLVMMDNodeInContext2(context, operands, COUNT_OF(operands));
  LLVMSetMetadata(terminator, kind_named(terminator, "irr_loop"),
                  LLVMMetadataAsValue(context, node));
}

// The blocks that make up `cutoff` of all counts.
typedef struct Hottest {
  double least_count, blocks;
} Hottest;

static Hottest hottest(Job *job, LLVMValueRef detailed_summary, double cutoff) {
  Operands rows = node_operands(job, detailed_summary);
  FOR_EACH (row, rows) {
    Operands cells = node_operands(job, *row);
    if (cells.count >= 3 && number(cells.items[0]) >= cutoff)
      return (Hottest){number(cells.items[1]), number(cells.items[2])};
  }
  return (Hottest){0};
}

bool has_second_profile(LLVMModuleRef module) {
  return has_module_flag(module, "CSProfileSummary");
}

static LLVMMetadataRef profile_summary(LLVMModuleRef module) {
  const char *name = has_second_profile(module) ? "CSProfileSummary" : "ProfileSummary";
  return LLVMGetModuleFlag(module, name, strlen(name));
}

bool has_profile(LLVMModuleRef module) {
  return profile_summary(module) != NULL;
}

ProfileScale profile_scale(Job *job, LLVMModuleRef module) {
  ProfileScale scale = {0};
  LLVMMetadataRef summary = profile_summary(module);
  if (!summary)
    return scale;
  Operands fields = node_operands(job, LLVMMetadataAsValue(LLVMGetModuleContext(module), summary));
  FOR_EACH (field, fields) {
    if (!*field || !LLVMIsAMDNode(*field) || LLVMGetNumOperands(*field) != 2)
      continue;
    LLVMValueRef key = LLVMGetOperand(*field, 0);
    LLVMValueRef value = LLVMGetOperand(*field, 1);
    if (is_metadata_string(key, "MaxCount"))
      scale.max_count = number(value);
    else if (is_metadata_string(key, "TotalCount"))
      scale.total_count = number(value);
    else if (is_metadata_string(key, "NumFunctions"))
      scale.function_count = number(value);
    else if (is_metadata_string(key, "ProfileFormat"))
      scale.is_partial = is_metadata_string(value, "SampleProfile");
    if (is_metadata_string(key, "DetailedSummary")) {
      Hottest hot = hottest(job, value, HOT_CUTOFF);
      scale.hot_count = hot.least_count;
      scale.hot_blocks = hot.blocks;
      scale.warm_count = hottest(job, value, WARM_CUTOFF).least_count;
    }
  }
  return scale;
}
