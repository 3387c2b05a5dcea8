// Which blocks of machine code use the frame, before registers are allocated or after it is made.
#ifndef PGOCO_PLUGIN_STEPS_CALLS_FRAMES_H
#define PGOCO_PLUGIN_STEPS_CALLS_FRAMES_H

#include "plugin/subjects/machine.h"
#include "solvers/machine/frames.h"

typedef struct Frames {
  Graph flow; // sizes count instructions
  FrameFacts *facts;
  double price;        // of an added instruction, in instructions run
  uint32_t max_growth; // that twins and prologues may add
  uint32_t prologue_size;
  bool prologue_can_move;
} Frames;

// The steps leave any other frame as it is.
bool has_plain_frame(const Machine *machine);

Frames read_frames(Job *job, const Machine *machine);

#endif
