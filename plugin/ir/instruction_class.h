// Sorts instructions into the classes that all learned models count.
#ifndef PGOCO_PLUGIN_IR_INSTRUCTION_CLASS_H
#define PGOCO_PLUGIN_IR_INSTRUCTION_CLASS_H

#include "support/job.h"

#include <llvm-c/Types.h>

#define INSTRUCTION_CLASSES(X)                                                                     \
  X(PHI, "phi")                                                                                    \
  X(ALLOCA, "alloca")                                                                              \
  X(LOAD, "load")                                                                                  \
  X(STORE, "store")                                                                                \
  X(ATOMIC, "atomic")                                                                              \
  X(ADDRESS, "address")                                                                            \
  X(ADD, "add") /* and subtract */                                                                 \
  X(MULTIPLY, "multiply")                                                                          \
  X(DIVIDE, "divide") /* and remainder */                                                          \
  X(LOGIC, "logic")                                                                                \
  X(SHIFT, "shift")                                                                                \
  X(FLOAT, "float")                                                                                \
  X(COMPARE, "compare")                                                                            \
  X(FLOAT_COMPARE, "float_compare")                                                                \
  X(SELECT, "select")                                                                              \
  X(CAST, "cast")                                                                                  \
  X(ELEMENT, "element") /* of a vector or an aggregate */                                          \
  X(CALL, "call")       /* and invoke */                                                           \
  X(INDIRECT_CALL, "indirect_call")                                                                \
  X(MEMORY_INTRINSIC, "memory_intrinsic")                                                          \
  X(INTRINSIC, "intrinsic")                                                                        \
  X(MARKER, "marker") /* an intrinsic that leaves no code */                                       \
  X(JUMP, "jump")                                                                                  \
  X(BRANCH, "branch")                                                                              \
  X(SWITCH, "switch")                                                                              \
  X(INDIRECT_JUMP, "indirect_jump")                                                                \
  X(RETURN, "return")                                                                              \
  X(UNREACHABLE, "unreachable")                                                                    \
  X(EXCEPTION, "exception")                                                                        \
  X(OTHER, "other")

typedef enum InstructionClass {
#define X(class, name) CLASS_##class,
  INSTRUCTION_CLASSES(X)
#undef X
      CLASS_COUNT
} InstructionClass;

InstructionClass instruction_class(LLVMValueRef instruction);

// Null past the last class.
const char *instruction_class_name(uint32_t index);

#endif
