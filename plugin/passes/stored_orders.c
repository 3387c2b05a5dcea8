// opt -load-pass-plugin=libpgoco.so -passes='pgo-co-bbreorder<solution=orders.json>'
//
// Applies the orders that `pgoco solve --json` found. If one does not fit, none is applied.
#include "formats/solutions.h"
#include "plugin/ir/function.h"
#include "plugin/ir/module.h"
#include "plugin/passes/passes.h"

typedef struct StoredOrder {
  IrFunction ir;
  const uint32_t *order;
} StoredOrder;

bool apply_stored_orders(Job *job, const Unit *unit) {
  File file = file_read(job, unit->options.solution);
  json_object *solutions = json_read(job, &file);
  LIST(StoredOrder) orders = {0};
  json_object_object_foreach (solutions, name, solution) {
    LLVMValueRef function = LLVMGetNamedFunction(unit->module, name);
    blame_function(job, file.path, name);
    if (!function || LLVMIsDeclaration(function))
      job_fail(job, "the module does not define it");
    if (unit->only && function != unit->only)
      continue;
    IrFunction ir = ir_function_read(job, function);
    PUSH(job, orders, {ir, solution_read(job, solution, name, &ir.branches)});
  }
  FOR_EACH (stored, orders) {
    ir_function_reorder(&stored->ir, stored->order);
    shim_remark(stored->ir.function, REMARK_DONE, "Reordered", "applied the stored order");
  }
  return orders.count > 0;
}
