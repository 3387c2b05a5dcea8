#include "predict/ir/statements.h"

#include "plugin/ir/instruction_class.h"
#include "plugin/ir/module.h"
#include "support/random.h"

enum { STATEMENT_BITS = 24, OPERANDS_READ = 4 };

static uint64_t type_of(LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  return pair_key(kind, kind == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0);
}

uint32_t statement_of(LLVMValueRef instruction) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  uint64_t hash = scramble(pair_key(opcode, instruction_class(instruction)));
  hash = scramble(hash + type_of(instruction));
  if (opcode == LLVMICmp || opcode == LLVMFCmp)
    hash = scramble(hash + (opcode == LLVMICmp ? (unsigned)LLVMGetICmpPredicate(instruction)
                                               : (unsigned)LLVMGetFCmpPredicate(instruction)));
  int operands = opcode == LLVMPHI ? 0 : MIN(LLVMGetNumOperands(instruction), OPERANDS_READ);
  for (int i = 0; i < operands; i++) {
    LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
    hash = scramble(hash + (2 * type_of(operand)) + (LLVMIsAConstant(operand) != NULL));
  }
  return (uint32_t)(hash >> (64 - STATEMENT_BITS));
}

static void read_forwards(Job *job, LLVMBasicBlockRef block, IndexList *passage) {
  for (LLVMValueRef at = LLVMGetFirstInstruction(block);
       at && passage->count < PASSAGE_MAX_STATEMENTS; at = LLVMGetNextInstruction(at))
    PUSH(job, *passage, statement_of(at));
}

static void read_backwards(Job *job, LLVMBasicBlockRef block, IndexList *passage) {
  for (LLVMValueRef at = LLVMGetLastInstruction(block);
       at && passage->count < PASSAGE_MAX_STATEMENTS; at = LLVMGetPreviousInstruction(at))
    PUSH(job, *passage, statement_of(at));
}

// A passage runs on into the neighbouring block if there is only one.
void read_passages(Job *job, const Survey *survey, uint32_t block, Branch *branch) {
  const Graph *graph = &survey->graph;
  const LLVMBasicBlockRef *blocks = survey->ir.blocks;
  IndexList before = {0};
  read_backwards(job, blocks[block], &before);
  if (graph_in_degree(graph, block) == 1)
    FOR_IN_EDGES (edge, graph, block)
      read_backwards(job, blocks[edge->from], &before);
  while (before.count > 0)
    PUSH(job, branch->passages[0], before.items[--before.count]);

  LLVMValueRef terminator = LLVMGetBasicBlockTerminator(blocks[block]);
  for (uint32_t way = 0; way < 2; way++) {
    uint32_t target = survey_destination(survey, LLVMGetSuccessor(terminator, way));
    read_forwards(job, blocks[target], &branch->passages[1 + way]);
    if (graph_out_degree(graph, target) == 1)
      FOR_OUT_EDGES (edge, graph, target)
        read_forwards(job, blocks[edge->to], &branch->passages[1 + way]);
  }
}
