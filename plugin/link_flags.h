// What the link's own command line says. The plugin sees it only under LTO, inside lld.
#ifndef PGOCO_PLUGIN_LINK_FLAGS_H
#define PGOCO_PLUGIN_LINK_FLAGS_H

#include "support/job.h"

// All are false outside lld.
typedef struct LinkFlags {
  bool has_relro; // the loader will surely protect .data.rel.ro
  bool has_cache; // of ThinLTO's objects
  bool has_ordering_file;
} LinkFlags;

LinkFlags link_flags(Job *job);

#endif
