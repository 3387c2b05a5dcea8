// opt -load-pass-plugin=libpgoco.so -passes='pgo-co-predict<samples=FILE>' -disable-output
//
// Writes what training/branches learns from, as lines of JSON: first the names of the features and
// heuristics, then for each function that ran its statements, followed by its branches that ran.
#include "formats/json.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/passes/passes.h"
#include "predict/heuristics.h"
#include "predict/ir/features.h"
#include "predict/ir/statements.h"
#include "support/text.h"

enum { SAMPLES_VERSION = 1 };

static const char *comma_after(uint32_t written) {
  return written ? "," : "";
}

static void add_indices(Job *job, Text *text, const IndexList *list) {
  text_add(job, text, "[");
  for (uint32_t i = 0; i < list->count; i++)
    text_add(job, text, "%s%u", comma_after(i), list->items[i]);
  text_add(job, text, "]");
}

// Two statements are linked if one uses the other's result, or can run right after it.
static void add_function(Job *job, Text *text, LLVMValueRef function) {
  Map number = {0};
  IndexList statements = {0};
  LIST(LLVMValueRef) ends = {0};
  FOR_BLOCKS (block, function)
    FOR_INSTRUCTIONS (instruction, block) {
      map_intern(job, &number, (uintptr_t)instruction, statements.count);
      PUSH(job, statements, statement_of(instruction));
      for (int i = -1; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef other = i < 0 ? LLVMGetPreviousInstruction(instruction)
                                   : LLVMGetOperand(instruction, (unsigned)i);
        if (other && LLVMValueIsBasicBlock(other))
          other = LLVMGetFirstInstruction(LLVMValueAsBasicBlock(other));
        if (other && LLVMIsAInstruction(other)) {
          PUSH(job, ends, instruction);
          PUSH(job, ends, other);
        }
      }
    }
  IndexList links = {0};
  FOR_EACH (end, ends)
    PUSH(job, links, map_get(&number, (uintptr_t)*end));
  text_add(job, text,
           "{\"function\":%s,\"statements\":", json_quoted(job, value_name(job, function)));
  add_indices(job, text, &statements);
  text_add(job, text, ",\"links\":");
  add_indices(job, text, &links);
  text_add(job, text, "}\n");
}

static void add_ways(Job *job, Text *text, const Branch *branch) {
  text_add(job, text, ",\"ways\":[");
  for (uint32_t way = 0; way < branch->ways.count; way++) {
    float row[FEATURE_COUNT];
    way_as_row(&branch->ways.items[way], row);
    text_add(job, text, "%s[", comma_after(way));
    for (uint32_t i = 0; i < FEATURE_COUNT; i++)
      text_add(job, text, "%s%.9g", comma_after(i), row[i]);
    text_add(job, text, "]");
  }
  text_add(job, text, "]");
}

static void add_votes_and_passages(Job *job, Text *text, const Branch *branch) {
  text_add(job, text, ",\"votes\":[");
  for (uint32_t i = 0; heuristic_name(i); i++)
    text_add(job, text, "%s%d", comma_after(i), heuristic_vote(i, branch));
  text_add(job, text, "],\"passages\":[");
  for (uint32_t i = 0; i < PASSAGE_COUNT; i++) {
    text_add(job, text, "%s", comma_after(i));
    add_indices(job, text, &branch->passages[i]);
  }
  text_add(job, text, "]");
}

static void add_branch(Job *job, Text *text, const Survey *survey, uint32_t block, double runs) {
  LLVMValueRef terminator = LLVMGetBasicBlockTerminator(survey->ir.blocks[block]);
  const double *weights = is_choice(terminator) ? branch_weights(job, terminator) : NULL;
  if (!weights)
    return;
  IrBranch described = describe_branch(job, survey, block);
  uint32_t count = LLVMGetNumSuccessors(terminator);
  text_add(job, text, "{\"block\":%s,\"runs\":%.0f,\"weights\":[",
           json_quoted(job, LLVMGetBasicBlockName(survey->ir.blocks[block])), runs);
  for (uint32_t i = 0; i < count; i++)
    text_add(job, text, "%s%.0f", comma_after(i), weights[i]);
  text_add(job, text, "],\"way_of\":");
  add_indices(job, text, &(IndexList){described.way_of, count});
  add_ways(job, text, &described.branch);
  if (!described.branch.is_switch) {
    read_passages(job, survey, block, &described.branch);
    add_votes_and_passages(job, text, &described.branch);
  }
  text_add(job, text, "}\n");
}

void write_branch_samples(Job *job, LLVMModuleRef module, const char *path) {
  Text text = {0};
  text_add(job, &text, "{\"version\":%d,\"features\":[\"%s\"],\"heuristics\":[\"%s\"]}\n",
           SAMPLES_VERSION, names_joined(job, feature_name, "\",\""),
           names_joined(job, heuristic_name, "\",\""));
  Callees callees = survey_callees(job, module);
  FOR_FUNCTIONS (function, module) {
    if (LLVMIsDeclaration(function) || entry_count(function) <= 0)
      continue;
    add_function(job, &text, function);
    Survey survey = survey_function(job, function, &callees);
    const double *runs = ir_function_flow(job, &survey.ir).count;
    for (uint32_t block = 0; block < survey.graph.node_count; block++)
      add_branch(job, &text, &survey, block, runs[block]);
  }
  file_write(job, path, text.items, text.count);
}
