#include "plugin/shim/workarounds.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>

using namespace llvm;

namespace {

// The member is private and has no accessor, but an explicit instantiation may name it.
std::optional<PGOOptions> &private_pgo_options(PassBuilder &builder);

template <auto Member> struct Accessor {
  friend std::optional<PGOOptions> &private_pgo_options(PassBuilder &builder) {
    return builder.*Member;
  }
};

template struct Accessor<&PassBuilder::PGOOpt>;

} // namespace

std::optional<PGOOptions> &pgo_options(PassBuilder &builder) {
  return private_pgo_options(builder);
}

// LLVM keeps such options in static variables, which only their names reach.
bool was_given(StringRef option) {
  const cl::Option *known = cl::getRegisteredOptions().lookup(option);
  return known && known->getNumOccurrences() > 0;
}

bool is_turned_on(StringRef flag) {
  const cl::Option *known = cl::getRegisteredOptions().lookup(flag);
  return known && static_cast<const cl::opt<bool> *>(known)->getValue();
}

namespace {

// The answer as it was before LLVM 22, whose callers have room for no more.
struct ShortAnswer {
  uint32_t api_version;
  const char *name, *version;
  void (*register_callbacks)(PassBuilder &);
};

// No LLVM accepts version 0.
ShortAnswer refuse() {
  return {0, "pgoco", PGOCO_VERSION, nullptr};
}

} // namespace

// Both types are returned through the caller's pointer, so the call writes only the short one.
PassPluginLibraryInfo refusal_for_any_llvm() {
  void *volatile answer = reinterpret_cast<void *>(refuse);
  return reinterpret_cast<PassPluginLibraryInfo (*)()>(answer)();
}
