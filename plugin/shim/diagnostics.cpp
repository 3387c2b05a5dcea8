// Remarks, warnings and errors, through the compiler's own diagnostics.
#include "plugin/shim/shim.h"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace {

template <typename Remark>
void emit(const char *pass, const Function &function, const char *name, const char *message) {
  LLVMContext &context = function.getContext();
  Remark remark(pass, name, &function);
  remark << DiagnosticInfoOptimizationBase::Argument("Function", &function) << ": " << message;
  if (const auto count = function.getEntryCount();
      count && context.getDiagnosticsHotnessRequested())
    remark.setHotness(count->getCount());
  if (remark.getHotness().value_or(0) >= context.getDiagnosticsHotnessThreshold())
    context.diagnose(remark);
}

} // namespace

void shim_remark_from(const char *pass, LLVMValueRef function, RemarkKind kind, const char *name,
                      const char *message) {
  const Function &subject = *unwrap<Function>(function);
  if (!subject.getContext().getLLVMRemarkStreamer() &&
      !subject.getContext().getDiagHandlerPtr()->isAnyRemarkEnabled(pass))
    return;
  if (kind == REMARK_DONE)
    emit<OptimizationRemark>(pass, subject, name, message);
  else
    emit<OptimizationRemarkMissed>(pass, subject, name, message);
}

void shim_warning(LLVMModuleRef module, const char *message) {
  unwrap(module)->getContext().diagnose(DiagnosticInfoGeneric(message, DS_Warning));
}

void shim_error(LLVMModuleRef module, const char *message) {
  unwrap(module)->getContext().emitError(message);
}
