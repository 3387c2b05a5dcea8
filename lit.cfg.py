"""lit's configuration. `test/run` builds pgoco and runs every test; see docs/testing.md."""
import os
import subprocess

import lit.formats

root = os.path.dirname(os.path.abspath(__file__))
build = os.path.abspath(lit_config.params.get("build", os.path.join(root, "build")))
llvm = os.path.realpath(os.path.join(build, "llvm"))
major = subprocess.check_output([llvm + "/llvm-config", "--version"], text=True).split(".")[0]

config.name = "pgoco"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test"]
config.test_source_root = root
config.test_exec_root = os.path.join(build, "lit")
config.environment["PATH"] = os.pathsep.join(
    [build, os.path.join(root, "test", "tools"), llvm,
     os.path.join(llvm, "..", "libexec", "llvm"),  # conda-forge's FileCheck
     os.environ["PATH"]])
config.environment["PGOCO_BUILD"] = build
config.environment["LLVM_MAJOR"] = major
config.available_features.add("llvm-" + major)
if major == "21":  # or clang would not know the plugin's options
    flag = "-fpass-plugin=%{plugin}"
    config.substitutions.append((flag, flag + " -fplugin=%{plugin}"))
config.substitutions += [
    ("%{root}", root),
    ("%{build}", build),
    ("%{stride}", lit_config.params.get("stride", "13")),
    ("%{plugin}", os.path.join(build, "libpgoco.so")),
    ("%{config}", os.path.join(build, "pgoco.cfg")),
    ("%{opt}", "opt -load-pass-plugin=" + os.path.join(build, "libpgoco.so")),
    ("%{llc}", "llc -load=" + os.path.join(build, "libpgoco.so")),
]
