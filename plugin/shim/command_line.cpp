#include "plugin/shim/command_line.h"

#include "plugin/hooks.h"

using namespace llvm;

namespace {

constexpr StringLiteral PREFIX = "pgoco-";

} // namespace

CommandLine::CommandLine() {
  for (uint32_t index = 0; build_option(index).name; index++) {
    const BuildOption option = build_option(index);
    names.push_back((PREFIX + option.name).str());
    options.emplace_back(StringRef(names.back()), cl::desc(option.help),
                         option.needs_value ? cl::ValueRequired : cl::ValueOptional);
  }
}

std::string CommandLine::settings() const {
  std::string settings;
  for (const cl::opt<std::string> &option : options)
    if (option.getNumOccurrences() > 0)
      settings += (option.ArgStr.drop_front(PREFIX.size()) + "=" + option.getValue() + ";").str();
  return settings;
}

bool CommandLine::is_registered() {
  return cl::getRegisteredOptions().contains((PREFIX + build_option(0).name).str());
}
