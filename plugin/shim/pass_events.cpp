#include "plugin/shim/pass_events.h"

#include <llvm/Analysis/LazyCallGraph.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace {

class Translator {
public:
  Translator(std::shared_ptr<PassWatch> watch, PassInstrumentationCallbacks &callbacks)
      : watch(std::move(watch)), callbacks(callbacks) {}

  bool before(StringRef pass, const Any &code) {
    if (watch_is_idle(watch.get()))
      return true;
    const PassEvent event = describe(pass, code);
    return watch_allows(watch.get(), &event);
  }

  void after(StringRef pass, const Any &code, const PreservedAnalyses &preserved) {
    if (watch_is_idle(watch.get()))
      return;
    const PassEvent event = describe(pass, code);
    // Some passes that change nothing still drop an analysis of their own, but never this one.
    AnalysisKey unheard_of;
    watch_saw(watch.get(), &event, !preserved.getChecker(&unheard_of).preserved());
  }

private:
  PassEvent describe(StringRef pass, const Any &code) {
    // A name that LLVM has is a whole std::string, and so is terminated.
    const StringRef name = callbacks.getPassNameForClassName(pass);
    PassEvent event = {name.empty() ? nullptr : name.data(), ON_WHAT_IS_GONE, nullptr, nullptr, 0};
    functions.clear();
    if (const auto *function = any_cast<const Function *>(&code)) {
      event.unit = ON_FUNCTION;
      functions.push_back(wrap(*function));
    } else if (const auto *loop = any_cast<const Loop *>(&code)) {
      event.unit = ON_LOOP;
      functions.push_back(wrap((*loop)->getHeader()->getParent()));
    } else if (const auto *component = any_cast<const LazyCallGraph::SCC *>(&code)) {
      event.unit = ON_CALL_CYCLE;
      for (const LazyCallGraph::Node &node : **component)
        functions.push_back(wrap(&node.getFunction()));
    } else if (const auto *module = any_cast<const Module *>(&code)) {
      event.unit = ON_MODULE;
      event.module = wrap(*module);
      // Other plugins lend these a name.
      if (isSpecialPass(pass, {"PassManager", "PassAdaptor", "ModuleInlinerWrapperPass"}))
        event.pass = nullptr;
    }
    event.functions = functions.data();
    event.function_count = functions.size();
    return event;
  }

  std::shared_ptr<PassWatch> watch;
  PassInstrumentationCallbacks &callbacks;
  SmallVector<LLVMValueRef> functions;
};

} // namespace

PassListener::PassListener(PassBuilder &builder, const std::string &settings) {
  PassInstrumentationCallbacks *callbacks = builder.getPassInstrumentationCallbacks();
  PassWatch *begun = callbacks ? watch_begin(settings.c_str()) : nullptr;
  if (!begun)
    return;
  watch.reset(begun, watch_end);
  const auto translator = std::make_shared<Translator>(watch, *callbacks);
  callbacks->registerShouldRunOptionalPassCallback(
      [translator](StringRef pass, const Any &code) { return translator->before(pass, code); });
  callbacks->registerAfterPassCallback(
      [translator](StringRef pass, const Any &code, const PreservedAnalyses &preserved) {
        translator->after(pass, code, preserved);
      });
  callbacks->registerAfterPassInvalidatedCallback(
      [translator](StringRef pass, const PreservedAnalyses &preserved) {
        translator->after(pass, Any(), preserved);
      });
}

void PassListener::preview(PipelinePoint point) const {
  if (watch)
    watch_preview(watch.get(), point);
}
