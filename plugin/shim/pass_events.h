// Tells a PassWatch of each pass that the optimiser runs, and lets it veto them.
#ifndef PGOCO_PLUGIN_SHIM_PASS_EVENTS_H
#define PGOCO_PLUGIN_SHIM_PASS_EVENTS_H

#include "phases/ir/watch.h"

#include <llvm/Passes/PassBuilder.h>

// The builder's callbacks share the watch, so it lives as long as they do.
class PassListener {
public:
  PassListener(llvm::PassBuilder &builder, const std::string &settings);

  void preview(PipelinePoint point) const;

private:
  std::shared_ptr<PassWatch> watch;
};

#endif
