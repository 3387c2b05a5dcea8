// clang ... -mllvm -pgoco-dump=DIRECTORY
//
// Writes the instances that the machine layout solves, for `pgoco solve`. Each goes to a file named
// by its content, so compilers and ThinLTO threads that share the directory need no lock.
#include "formats/instances.h"
#include "plugin/ir/module.h"
#include "plugin/subjects/layout.h"
#include "plugin/subjects/unit.h"
#include "support/map.h"
#include "support/ranking.h"
#include "support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Dump {
  LLVMValueRef function;
  Plan plan;
  const char *directory;
} Dump;

static void write_instance(Job *job, void *context) {
  Dump *dump = context;
  dump->plan.order = identity_order(job, dump->plan.flow.node_count); // LLVM's, then the copies
  Graph instance = plan_instance(job, &dump->plan);
  char *name = value_name(job, dump->function);
  const char *json = instance_as_sparse(job, name, &instance);
  for (char *at = name; *at; at++)
    if (!isalnum((unsigned char)*at))
      *at = '_';
  mkdir(dump->directory, 0777); // if this fails for a reason that matters, so does the write
  file_write(job,
             formatted(job, "%s/%.100s-%016" PRIx64 ".json", dump->directory, name,
                       hash_bytes(json, strlen(json))),
             json, strlen(json));
}

void dump_instance(LLVMValueRef function, const Plan *plan, const char *directory) {
  run_or_stop(write_instance, &(Dump){function, *plan, directory}, LLVMGetGlobalParent(function),
              "pgoco");
}
