// Pointers that are another pointer plus a constant.
#ifndef PGOCO_PLUGIN_IR_ADDRESS_H
#define PGOCO_PLUGIN_IR_ADDRESS_H

#include <llvm-c/Types.h>
#include <stdint.h>

typedef struct Address {
  LLVMValueRef base;
  int64_t offset; // in bytes, and far from overflow
} Address;

// Any other value is itself plus zero.
Address address_of(LLVMValueRef value);

// Computes `address` just before `instruction`.
LLVMValueRef build_address(Address address, LLVMValueRef instruction);

#endif
