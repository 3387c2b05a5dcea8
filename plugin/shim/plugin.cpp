// The entry point, and the hooks in the optimiser's pipeline.
#include "plugin/hooks.h"
#include "plugin/host.h"
#include "plugin/shim/codegen_passes.h"
#include "plugin/shim/command_line.h"
#include "plugin/shim/pass_events.h"
#include "plugin/shim/profiles.h"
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
    return preserved_unless(hook_module(hook, wrap(&module), command_line_settings().c_str(), {}));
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

// The profiles that a builder was given.
class Profiles {
public:
  explicit Profiles(PassBuilder &builder)
      : given(pgo_options(builder)), has_late(given && involves_second_profile(*given)) {
    owns_late = takes_second_profile(point(PIPELINE_START), command_line_settings().c_str());
    if (owns_late)
      withhold_second_profile(builder);
  }

  PipelinePoint point(PipelinePlace place, OptimizationLevel level = OptimizationLevel::O2,
                      ThinOrFullLTOPhase phase = ThinOrFullLTOPhase::None) const {
    PipelinePoint point = {place};
    point.level = level.getSpeedupLevel();
    point.precedes_link =
        phase == ThinOrFullLTOPhase::ThinLTOPreLink || phase == ThinOrFullLTOPhase::FullLTOPreLink;
    point.is_thin_link = phase == ThinOrFullLTOPhase::ThinLTOPostLink;
    point.has_first_profile = given && given->Action != PGOOptions::NoAction;
    point.has_late_profile = has_late;
    point.counts_late = given && given->CSAction == PGOOptions::CSIRInstr;
    point.owns_late_profile = owns_late;
    point.profile_path = given ? given->ProfileFile.c_str() : "";
    return point;
  }

  void add_passes_due(ModulePassManager &manager, PipelinePoint point) const {
    if (given && prepares_second_count(point))
      add_runtime_variables(manager, *given);
    if (given && places_second_profile(point))
      add_second_profile(manager, *given);
  }

private:
  std::optional<PGOOptions> given;
  bool has_late;
  bool owns_late = false;
};

std::vector<Hook> hooks_due(PipelinePoint point) {
  std::vector<Hook> hooks;
  for (int hook = 0; hook < HOOK_COUNT; hook++)
    if (const auto is_due = hook_place(Hook(hook))->is_due; is_due && is_due(point))
      hooks.push_back(Hook(hook));
  return hooks;
}

// The callback for an extension point. Some of those are not told the phase.
auto hooks_at(const Profiles &profiles, PipelinePlace place, const PassListener &listener) {
  return [profiles, place, listener](ModulePassManager &manager, OptimizationLevel level,
                                     ThinOrFullLTOPhase phase = ThinOrFullLTOPhase::None) {
    const PipelinePoint point = profiles.point(place, level, phase);
    listener.preview(point);
    for (const Hook hook : hooks_due(point))
      manager.addPass(PgocoHook(hook));
    profiles.add_passes_due(manager, point);
  };
}

// The callback for a place that no extension point reaches, next to one of these passes. LLVM is
// not told of changes made there, so they may be only to names and profiles.
template <typename... Passes> auto hooks_beside(const Profiles &profiles, PipelinePlace place) {
  const PipelinePoint point = profiles.point(place);
  return [hooks = hooks_due(point), path = std::string(point.profile_path)](
             StringRef pass, const Any &code, const auto &...) {
    if (((pass == Passes::name()) || ...))
      for (const Hook hook : hooks)
        hook_module(hook, wrap(any_cast<const Module *>(code)), command_line_settings().c_str(),
                    {path.c_str()});
  };
}

void register_callbacks(PassBuilder &builder) {
  if (!registration)
    return;
  const Profiles profiles(builder);
  const PassListener listener(builder, command_line_settings());
  if (PassInstrumentationCallbacks *callbacks = builder.getPassInstrumentationCallbacks()) {
    callbacks->registerBeforeNonSkippedPassCallback(
        hooks_beside<PGOIndirectCallPromotion>(profiles, PIPELINE_BEFORE_PROMOTION));
    callbacks->registerBeforeNonSkippedPassCallback(
        hooks_beside<PGOInstrumentationGen, PGOInstrumentationUse>(profiles,
                                                                   PIPELINE_BEFORE_PROFILE));
    callbacks->registerAfterPassCallback(hooks_beside<PGOInstrumentationGen, PGOInstrumentationUse>(
        profiles, PIPELINE_AFTER_PROFILE));
  }
  builder.registerPipelineParsingCallback(parse_pass<ModulePassManager>);
  builder.registerPipelineParsingCallback(parse_pass<FunctionPassManager>);
  builder.registerPipelineStartEPCallback(hooks_at(profiles, PIPELINE_START, listener));
  builder.registerPipelineEarlySimplificationEPCallback(
      hooks_at(profiles, PIPELINE_BEFORE_INLINER, listener));
  builder.registerOptimizerLastEPCallback(hooks_at(profiles, PIPELINE_END, listener));
  builder.registerFullLinkTimeOptimizationLastEPCallback(
      hooks_at(profiles, PIPELINE_END, listener));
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
