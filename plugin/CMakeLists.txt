# LLVM's own CMake package needs the headers of every library that LLVM was built with, and the
# plugin links none of them. llvm-config tells all that is needed.
find_program(PGOCO_LLVM_CONFIG NAMES llvm-config-22 llvm-config-21 llvm-config REQUIRED)
foreach(query version includedir libdir bindir)
  execute_process(COMMAND ${PGOCO_LLVM_CONFIG} --${query} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(PGOCO_LLVM_${query} ${answer} CACHE INTERNAL "")
endforeach()
string(REGEX MATCH "^[0-9]+" major ${PGOCO_LLVM_version})
set(PGOCO_LLVM_major ${major} CACHE INTERNAL "")
if(NOT major MATCHES "^(21|22)$")
  message(FATAL_ERROR "pgoco needs LLVM 21 or 22, but ${PGOCO_LLVM_CONFIG} is ${PGOCO_LLVM_version}. "
                      "Install llvm-22-dev, or set PGOCO_LLVM_CONFIG.")
endif()

# The tests find this LLVM's programs here.
file(CREATE_LINK ${PGOCO_LLVM_bindir} ${PROJECT_BINARY_DIR}/llvm SYMBOLIC)

# Reading IR needs LLVM-C alone, so the tool shares it.
file(GLOB ir_sources CONFIGURE_DEPENDS ir/*.c)
add_library(pgoco-ir-core STATIC ${ir_sources})
target_include_directories(pgoco-ir-core SYSTEM PUBLIC ${PGOCO_LLVM_includedir})
target_link_libraries(pgoco-ir-core PUBLIC pgoco-core)

# LLVM's symbols come from the program that loads the plugin.
file(GLOB plugin_sources CONFIGURE_DEPENDS *.c subjects/*.c steps/*/*.c passes/*.c shim/*.cpp
     ../predict/ir/*.c ../phases/ir/*.c)
add_library(pgoco-plugin MODULE ${plugin_sources})
set_target_properties(pgoco-plugin PROPERTIES OUTPUT_NAME pgoco EXPORT_NAME plugin
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                      PGOCO_LLVM_MAJOR ${major} EXPORT_PROPERTIES PGOCO_LLVM_MAJOR)
target_compile_options(pgoco-plugin PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions -fno-rtti>)
target_link_libraries(pgoco-plugin PRIVATE pgoco-ir-core)
target_link_options(pgoco-plugin PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                    LINKER:-z,nodelete LINKER:-z,lazy LINKER:--build-id)
add_library(pgoco::plugin ALIAS pgoco-plugin)

# Weak references let the plugin load into any LLVM, far enough for host.c to say what is wrong.
add_custom_command(TARGET pgoco-plugin PRE_LINK VERBATIM COMMAND_EXPAND_LISTS
  COMMAND printf "%s\\0" $<TARGET_OBJECTS:pgoco-plugin> |
          xargs -0 -n 1 ${CMAKE_OBJCOPY} --preserve-dates --wildcard --weaken-symbol=_Z*4llvm*)

set_property(TARGET pgoco-plugin PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/pgoco.cfg.in)
add_custom_command(TARGET pgoco-plugin POST_BUILD VERBATIM BYPRODUCTS ${PROJECT_BINARY_DIR}/pgoco.cfg
  COMMAND ${CMAKE_COMMAND} -DPLUGIN=$<TARGET_FILE:pgoco-plugin> -DOUTPUT=$<TARGET_FILE_DIR:pgoco-plugin>/pgoco.cfg
          -DTEMPLATE=${CMAKE_CURRENT_SOURCE_DIR}/pgoco.cfg.in -DLLVM_MAJOR=${major}
          -P ${PROJECT_SOURCE_DIR}/cmake/write_config.cmake)
