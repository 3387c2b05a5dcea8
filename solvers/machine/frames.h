// Which blocks of a function can run before it has a stack frame.
//
//     entry:  push rbx                 entry:  test; jne gate
//             test; jne slow           done:   ret
//     done:   pop rbx; ret       =>    gate:   push rbx
//     slow:   call; jmp done           slow:   call
//                                      twin:   pop rbx; ret
//
// The frameless region opens at the entry, and every block of it can return without leaving it.
// Each way out gets a copy of the prologue. There is no way back: code with a frame goes on in
// twins.
#ifndef PGOCO_SOLVERS_MACHINE_FRAMES_H
#define PGOCO_SOLVERS_MACHINE_FRAMES_H

#include "solvers/graph/graph.h"
#include "solvers/machine/block_facts.h"

typedef struct FramePlan {
  bool *is_frameless;
  bool *has_twin; // it is frameless, and code with a frame leads to it too
  bool *is_exit;  // it has a frame, and the region leads to it
  bool
      *has_gate; // it is an exit that code with a frame leads to too, so its prologue needs a block
  double *count; // how often each block runs without a frame
  double returns;  // how often the function returns without ever having one
  uint32_t growth; // in the unit of the graph's sizes
} FramePlan;

// The largest region that pays and adds at most `max_growth`. It may be empty.
FramePlan plan_frames(Job *job, const Graph *flow, const FrameFacts *facts, uint32_t prologue_size,
                      uint32_t max_growth);

// Fails the job if applying `plan` could break the program.
void validate_frames(Job *job, const Graph *flow, const FrameFacts *facts, const FramePlan *plan);

#endif
