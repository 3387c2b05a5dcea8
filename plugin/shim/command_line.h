// The -mllvm -pgoco-NAME options.
#ifndef PGOCO_PLUGIN_SHIM_COMMAND_LINE_H
#define PGOCO_PLUGIN_SHIM_COMMAND_LINE_H

#include <llvm/Support/CommandLine.h>

#include <deque>
#include <string>

class CommandLine {
public:
  // Registers each option of the table that is meant for builds.
  CommandLine();

  // Those that the user gave, as "name=value;name=value".
  std::string settings() const;

  // Whether some copy of the plugin has registered its options in this process.
  static bool is_registered();

private:
  std::deque<std::string> names;
  std::deque<llvm::cl::opt<std::string>> options;

  // Never read: the linker's ThinLTO cache hashes it. pgoco.cfg gives it.
  llvm::cl::opt<std::string> cache_key{"pgoco-cache-key", llvm::cl::ReallyHidden};
};

#endif
