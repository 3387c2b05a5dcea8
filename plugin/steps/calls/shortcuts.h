// A function's shortcuts: short, likely paths from its entry to a return. They form a tree, and a
// path that leaves the tree has done nothing yet, so the function can be called from its start.
#ifndef PGOCO_PLUGIN_STEPS_CALLS_SHORTCUTS_H
#define PGOCO_PLUGIN_STEPS_CALLS_SHORTCUTS_H

#include "plugin/ir/function.h"

typedef struct ShortcutNode {
  uint32_t block;
  uint32_t parent;  // an earlier node, or NONE
  double reached;   // by this share of the calls
  double completed; // the share that goes on from here to a return within the tree
} ShortcutNode;

typedef struct Shortcuts {
  IrFunction ir;
  Graph flow;
  LIST(ShortcutNode) nodes; // in depth-first order; none if no shortcut pays
  uint32_t size;            // in instructions
  double gain;              // in instructions, for the average call
} Shortcuts;

Shortcuts find_shortcuts(Job *job, LLVMValueRef function);

// Takes the shortcuts of `calls` calls out of the function's own profile.
void discount_shortcuts(Job *job, const Shortcuts *shortcuts, double calls);

#endif
