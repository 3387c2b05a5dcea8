#include "plugin/shim/codegen_passes.h"

#include "plugin/hooks.h"
#include "plugin/shim/caller_saves.h"
#include "plugin/shim/machine.h"

#include <llvm/CodeGen/MachineBlockFrequencyInfo.h>
#include <llvm/CodeGen/MachineDominators.h>
#include <llvm/CodeGen/MachineLoopInfo.h>
#include <llvm/CodeGen/MachinePostDominators.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace {

// LLVM tells passes apart by the address of a byte.
template <Hook> char pass_id = 0;

class ModuleHook : public ModulePass {
public:
  ModuleHook(char &id, Hook hook, const TargetMachine &target)
      : ModulePass(id), hook(hook), target(target) {}

  StringRef getPassName() const override { return hook_place(hook)->name; }

  bool runOnModule(Module &module) override {
    return !skipModule(module) &&
           hook_module(hook, wrap(&module), command_line_settings().c_str(),
                       {nullptr, target.getMCAsmInfo()->useIntegratedAssembler()});
  }

private:
  const Hook hook;
  const TargetMachine &target;
};

class FunctionHook : public FunctionPass {
public:
  FunctionHook(char &id, Hook hook) : FunctionPass(id), hook(hook) {}

  bool runOnFunction(Function &function) override {
    return !skipFunction(function) && hook_function(hook, wrap(&function), settings.c_str());
  }

private:
  const Hook hook;
  const std::string settings = command_line_settings();
};

class MachineHook : public MachineFunctionPass {
public:
  MachineHook(char &id, Hook hook) : MachineFunctionPass(id), hook(hook) {}

protected:
  // Recomputing an analysis can change code, even in a function that the plugin leaves alone.
  void getAnalysisUsage(AnalysisUsage &usage) const override {
    if (hook_place(hook)->adds_blocks)
      usage.setPreservesCFG();
    else if (!hook_place(hook)->moves_blocks)
      usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

  // An optnone function goes on to the hook, which says why it is left alone.
  bool runOnMachineFunction(MachineFunction &function) override {
    if (!hook_place(hook)->is_required && skipFunction(function.getFunction()) &&
        !function.getFunction().hasOptNone())
      return false;
    ShimMachine machine(function, *this);
    const bool changed = hook_machine(hook, &machine, settings.c_str());
    if (changed && hook_place(hook)->adds_blocks)
      renew_analyses(function);
    return changed;
  }

private:
  // These are all that outlive register allocation.
  void renew_analyses(MachineFunction &function) {
    if (auto *dominators = getAnalysisIfAvailable<MachineDominatorTreeWrapperPass>())
      dominators->getDomTree().recalculate(function);
    if (auto *dominators = getAnalysisIfAvailable<MachinePostDominatorTreeWrapperPass>())
      dominators->getPostDomTree().recalculate(function);
    MachineLoopInfo own_loops;
    auto *kept_loops = getAnalysisIfAvailable<MachineLoopInfoWrapperPass>();
    MachineLoopInfo &loops = kept_loops ? kept_loops->getLI() : own_loops;
    MachineDominatorTree dominators(function);
    loops.calculate(dominators);
    if (auto *frequencies = getAnalysisIfAvailable<MachineBlockFrequencyInfoWrapperPass>())
      frequencies->getMBFI().calculate(function, *frequencies->getMBFI().getMBPI(), loops);
  }

  const Hook hook;
  const std::string settings = command_line_settings();
};

template <Hook Id> Pass *make_pass() {
  if (hook_place(Id)->level == ON_CODEGEN_IR)
    return new FunctionHook(pass_id<Id>, Id);
  return new MachineHook(pass_id<Id>, Id);
}

template <Hook Id> void register_hook(StringRef argument) {
  static const PassInfo info(hook_place(Id)->name, argument, &pass_id<Id>, make_pass<Id>,
                             /*isCFGOnly=*/false, /*is_analysis=*/false);
  if (hook_place(Id)->after)
    PassRegistry::getPassRegistry()->registerPass(info);
}

void add_hook(Hook hook, char &id, const TargetMachine &target, legacy::PassManagerBase &manager,
              TargetPassConfig &config) {
  const HookPlace *place = hook_place(hook);
  if (place->level == ON_CODEGEN_MODULE)
    manager.add(new ModuleHook(id, hook, target));
  else if (const PassInfo *anchor =
               place->after ? PassRegistry::getPassRegistry()->getPassInfo(StringRef(place->after))
                            : nullptr)
    config.insertPass(anchor->getTypeInfo(), &id);
}

} // namespace

void register_codegen_passes() {
  static const RegisterPass<CallerSaves> saves("pgoco-caller-saves",
                                               "pgoco: calls that keep registers", false, true);
  static const RegisterPass<SaveAroundCalls> save("pgoco-save-around-calls",
                                                  "pgoco: save registers around calls");
#define HOOK(id, ...) register_hook<id>("pgoco-" #id);
#include "plugin/hooks.def"
}

void add_codegen_passes(const TargetMachine &target, legacy::PassManagerBase &manager,
                        TargetPassConfig &config) {
#define HOOK(id, ...) add_hook(id, pass_id<id>, target, manager, config);
#include "plugin/hooks.def"
  manager.add(new CallerSaves);
  config.insertPass(&VirtRegRewriterID, &SaveAroundCalls::ID);
}
