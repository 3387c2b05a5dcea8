# cmake -DPLUGIN=libpgoco.so -DTEMPLATE=pgoco.cfg.in -DLLVM_MAJOR=22 -DOUTPUT=pgoco.cfg -P write_config.cmake
file(SHA256 ${PLUGIN} hash)
string(SUBSTRING ${hash} 0 15 key)

# C89 allows line numbers from 1 to 32767.
string(REGEX MATCHALL "..." pieces ${key})
foreach(piece ${pieces})
  math(EXPR line "0x1${piece}")
  list(APPEND lines "#line ${line}")
endforeach()
list(JOIN lines "\n" key_as_lines)

# Clang 21 reads -mllvm options before it loads pass plugins, but after it loads other plugins.
if(LLVM_MAJOR LESS 22)
  set(load_early " -fplugin=<CFGDIR>/libpgoco.so")
endif()
configure_file(${TEMPLATE} ${OUTPUT} @ONLY)
