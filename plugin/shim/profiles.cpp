// Facts of profile files, and the passes for a second profile.
#include "plugin/shim/profiles.h"

#include "plugin/shim/shim.h"
#include "plugin/shim/workarounds.h"

#include <llvm/ProfileData/InstrProfReader.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Transforms/Instrumentation/InstrProfiling.h>
#include <llvm/Transforms/Instrumentation/PGOInstrumentation.h>

using namespace llvm;

namespace {

bool counts_samples() {
  return is_turned_on("enable-sampled-instrumentation");
}

// Null if it cannot be read.
std::unique_ptr<IndexedInstrProfReader> open_profile(const Twine &path) {
  return expectedToOptional(IndexedInstrProfReader::create(path, *vfs::getRealFileSystem()))
      .value_or(nullptr);
}

} // namespace

bool involves_second_profile(const PGOOptions &profile) {
  if (profile.CSAction != PGOOptions::CSIRUse)
    return profile.CSAction == PGOOptions::CSIRInstr;
  const auto reader = open_profile(profile.ProfileFile);
  return reader && reader->hasCSIRLevelProfile();
}

bool shim_second_profile_knows(const char *path, const char *function) {
  const auto reader = open_profile(path);
  if (!reader)
    return false;
  uint64_t any_hash = 0;
  NamedInstrProfRecord::setCSFlagInHash(any_hash);
  return errorToErrorCode(reader->getInstrProfRecord(function, any_hash).takeError()) !=
         make_error_code(instrprof_error::unknown_function);
}

TargetSample shim_sample_call_targets(const char *path, uint32_t functions) {
  TargetSample sample = {};
  const auto reader = open_profile(path);
  NamedInstrProfRecord record;
  while (reader && functions-- && !errorToBool(reader->readNextRecord(record)))
    for (uint32_t site = 0; site < record.getNumValueSites(IPVK_IndirectCallTarget); site++) {
      const auto targets = record.getValueArrayForSite(IPVK_IndirectCallTarget, site);
      const size_t known = count_if(targets, [](InstrProfValueData each) { return each.Value; });
      sample.with_known += known > 0;
      sample.with_both += known > 0 && known < targets.size();
    }
  return sample;
}

void withhold_second_profile(PassBuilder &builder) {
  if (std::optional<PGOOptions> &profile = pgo_options(builder))
    profile->CSAction = PGOOptions::NoCSAction;
}

void add_runtime_variables(ModulePassManager &manager, const PGOOptions &profile) {
  manager.addPass(PGOInstrumentationGenCreateVar(profile.CSProfileGenFile, counts_samples()));
}

// As PassBuilder's private addPGOInstrPasses does.
void add_second_profile(ModulePassManager &manager, const PGOOptions &profile) {
  if (profile.CSAction == PGOOptions::CSIRUse) {
    manager.addPass(
        PGOInstrumentationUse(profile.ProfileFile, profile.ProfileRemappingFile, /*IsCS=*/true));
    return;
  }
  InstrProfOptions lowering;
  lowering.InstrProfileOutput = profile.CSProfileGenFile;
  lowering.Sampling = counts_samples();
  lowering.DoCounterPromotion = lowering.UseBFIInPromotion = !lowering.Sampling;
  lowering.Atomic = profile.AtomicCounterUpdate;
  manager.addPass(PGOInstrumentationGen(PGOInstrumentationType::CSFDO));
  manager.addPass(InstrProfilingLoweringPass(lowering, /*IsCS=*/true));
}
