// The program that loaded the plugin.
#ifndef PGOCO_PLUGIN_HOST_H
#define PGOCO_PLUGIN_HOST_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// Whether this is the LLVM that the plugin was built for. If not, says so on stderr.
bool check_host(void);

#ifdef __cplusplus
}
#endif

#endif
