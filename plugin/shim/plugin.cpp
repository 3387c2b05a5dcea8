// The entry point, and the hooks in the optimiser's pipeline.
#include "plugin/hooks.h"
#include "plugin/host.h"
#include "plugin/shim/codegen_passes.h"
#include "plugin/shim/command_line.h"
#include "plugin/shim/pass_events.h"
#include "plugin/shim/workarounds.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/RegisterTargetPassConfigCallback.h>
#include <llvm/Transforms/Instrumentation/PGOInstrumentation.h>

using namespace llvm;

namespace {

// All that the plugin registers with the process. It is made at load and never changes after the
// command line is parsed.
struct Registration {
  Registration() { register_codegen_passes(); }

  CommandLine command_line;
  RegisterTargetPassConfigCallback codegen{
      [](TargetMachine &target, legacy::PassManagerBase &manager, TargetPassConfig *config) {
        add_codegen_passes(target, manager, *config);
      }};
};

const bool host_fits = check_host();

// `llc -load=` never calls the entry point, so this happens at load. Of two copies of the plugin in
// one process, the second stays idle.
const std::unique_ptr<Registration> registration =
    !host_fits || CommandLine::is_registered() ? nullptr : std::make_unique<Registration>();

PreservedAnalyses preserved_unless(bool changed) {
  return changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

struct PgocoHook : PassInfoMixin<PgocoHook> {
  explicit PgocoHook(Hook hook) : hook(hook) {}

  PreservedAnalyses run(Module &module, ModuleAnalysisManager &) const {
    return preserved_unless(hook_module(hook, wrap(&module), command_line_settings().c_str(),
                                        /*has_own_assembler=*/false));
  }

  Hook hook;
};

struct PgocoPass : PassInfoMixin<PgocoPass> {
  PgocoPass(const NamedPass *pass, StringRef settings) : pass(pass), settings(settings) {}

  PreservedAnalyses run(Module &module, ModuleAnalysisManager &) const {
    return preserved_unless(run_named_pass(pass, wrap(&module), nullptr, settings.c_str()));
  }

  PreservedAnalyses run(Function &function, FunctionAnalysisManager &) const {
    return preserved_unless(
        run_named_pass(pass, wrap(function.getParent()), wrap(&function), settings.c_str()));
  }

  const NamedPass *pass;
  std::string settings;
};

// `text` is "name" or "name<settings>".
template <typename Manager>
bool parse_pass(StringRef text, Manager &manager, ArrayRef<PassBuilder::PipelineElement>) {
  auto [name, settings] = text.split('<');
  const NamedPass *pass =
      named_pass(name.str().c_str(), std::is_same_v<Manager, FunctionPassManager>);
  if (!pass || (name != text && !settings.consume_back(">")))
    return false;
  manager.addPass(PgocoPass(pass, settings));
  return true;
}

PipelinePoint point_in(const PassBuilder &builder, PipelinePlace place, OptimizationLevel level,
                       ThinOrFullLTOPhase phase) {
  const std::optional<PGOOptions> &profile = pgo_options(builder);
  PipelinePoint point = {place};
  point.level = level.getSpeedupLevel();
  point.precedes_link =
      phase == ThinOrFullLTOPhase::ThinLTOPreLink || phase == ThinOrFullLTOPhase::FullLTOPreLink;
  point.is_thin_link = phase == ThinOrFullLTOPhase::ThinLTOPostLink;
  point.has_first_profile = profile && profile->Action != PGOOptions::NoAction;
  point.has_late_profile = profile && profile->CSAction != PGOOptions::NoCSAction;
  point.counts_late = profile && profile->CSAction == PGOOptions::CSIRInstr;
  point.profile_path = profile ? profile->ProfileFile.c_str() : "";
  return point;
}

std::vector<Hook> hooks_due(PipelinePoint point) {
  std::vector<Hook> hooks;
  for (int hook = 0; hook < HOOK_COUNT; hook++)
    if (const auto is_due = hook_place(Hook(hook))->is_due; is_due && is_due(point))
      hooks.push_back(Hook(hook));
  return hooks;
}

// The callback for an extension point. Some of those are not told the phase.
auto hooks_at(const PassBuilder &builder, PipelinePlace place, const PassListener &listener) {
  return [&builder, place, listener](ModulePassManager &manager, OptimizationLevel level,
                                     ThinOrFullLTOPhase phase = ThinOrFullLTOPhase::None) {
    const PipelinePoint point = point_in(builder, place, level, phase);
    listener.preview(point);
    for (const Hook hook : hooks_due(point))
      manager.addPass(PgocoHook(hook));
  };
}

// The callback for a place that no extension point reaches, next to one of these passes. LLVM is
// not told of changes made there, so they may be only to names and profiles.
template <typename... Passes> auto hooks_beside(const PassBuilder &builder, PipelinePlace place) {
  return [hooks =
              hooks_due(point_in(builder, place, OptimizationLevel::O2, ThinOrFullLTOPhase::None))](
             StringRef pass, const Any &code, const auto &...) {
    if (((pass == Passes::name()) || ...))
      for (const Hook hook : hooks)
        hook_module(hook, wrap(any_cast<const Module *>(code)), command_line_settings().c_str(),
                    /*has_own_assembler=*/false);
  };
}

void register_callbacks(PassBuilder &builder) {
  if (!registration)
    return;
  const PassListener listener(builder, command_line_settings());
  if (PassInstrumentationCallbacks *callbacks = builder.getPassInstrumentationCallbacks()) {
    callbacks->registerBeforeNonSkippedPassCallback(
        hooks_beside<PGOIndirectCallPromotion>(builder, PIPELINE_BEFORE_PROMOTION));
    callbacks->registerBeforeNonSkippedPassCallback(
        hooks_beside<PGOInstrumentationGen, PGOInstrumentationUse>(builder,
                                                                   PIPELINE_BEFORE_PROFILE));
    callbacks->registerAfterPassCallback(hooks_beside<PGOInstrumentationGen, PGOInstrumentationUse>(
        builder, PIPELINE_AFTER_PROFILE));
  }
  builder.registerPipelineParsingCallback(parse_pass<ModulePassManager>);
  builder.registerPipelineParsingCallback(parse_pass<FunctionPassManager>);
  builder.registerPipelineStartEPCallback(hooks_at(builder, PIPELINE_START, listener));
  builder.registerPipelineEarlySimplificationEPCallback(
      hooks_at(builder, PIPELINE_BEFORE_INLINER, listener));
  builder.registerOptimizerLastEPCallback(hooks_at(builder, PIPELINE_END, listener));
  builder.registerFullLinkTimeOptimizationLastEPCallback(hooks_at(builder, PIPELINE_END, listener));
}

} // namespace

std::string command_line_settings() {
  return registration->command_line.settings();
}

extern "C" PGOCO_API PassPluginLibraryInfo llvmGetPassPluginInfo() {
  if (!host_fits)
    return refusal_for_any_llvm();
  return {LLVM_PLUGIN_API_VERSION, "pgoco", PGOCO_VERSION, register_callbacks};
}
