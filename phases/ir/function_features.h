// Counts what tells whether a pass has work to do in a function, for training and inference alike.
#ifndef PGOCO_PHASES_IR_FUNCTION_FEATURES_H
#define PGOCO_PHASES_IR_FUNCTION_FEATURES_H

#include "plugin/ir/instruction_class.h"

// These follow the count of each instruction class.
#define FUNCTION_FEATURES(X)                                                                       \
  X(INSTRUCTIONS, "instructions")                                                                  \
  X(BLOCKS, "blocks")                                                                              \
  X(ARGUMENTS, "arguments")                                                                        \
  X(EMPTY_BLOCKS, "empty_blocks")                                                                  \
  X(SMALL_BLOCKS, "small_blocks")                                                                  \
  X(MEDIUM_BLOCKS, "medium_blocks")                                                                \
  X(LARGE_BLOCKS, "large_blocks")                                                                  \
  X(JOINS, "joins")                                                                                \
  X(CALLS_OF_DEFINITIONS, "calls_of_definitions")                                                  \
  X(STORES_AFTER_STORES, "stores_after_stores")                                                    \
  X(REPEATED_ADDRESSES, "repeated_addresses")                                                      \
  X(REPEATED_COMPARES, "repeated_compares")                                                        \
  X(PHIS_OF_CONSTANTS, "phis_of_constants")                                                        \
  X(COMPARES_OF_PHIS, "compares_of_phis")                                                          \
  X(ORDERINGS, "orderings")

typedef enum FunctionFeature {
  LAST_CLASS_FEATURE = CLASS_COUNT - 1,
#define X(feature, name) FEATURE_##feature,
  FUNCTION_FEATURES(X)
#undef X
      FUNCTION_FEATURE_COUNT
} FunctionFeature;

typedef struct FunctionFeatures {
  uint32_t of[FUNCTION_FEATURE_COUNT];
} FunctionFeatures;

// One walk over the instructions, with no allocation.
FunctionFeatures function_features(LLVMValueRef function);

// Null past the last feature.
const char *function_feature_name(uint32_t index);

#endif
