// The heat of a binary's code by address. Two binaries are drawn one above the other, to one scale.
#ifndef PGOCO_TOOLS_PLOTS_TEXT_HEAT_H
#define PGOCO_TOOLS_PLOTS_TEXT_HEAT_H

#include "binary.h"
#include "command.h"

// As SVG. The binaries have symbols and records.
const char *text_heat_figure(Job *job, const Binary *binaries, const char *const *paths,
                             uint32_t count);

void plot_text_heat(Job *job, Call *call, const File *file);

#endif
