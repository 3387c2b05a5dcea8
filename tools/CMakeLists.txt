file(GLOB tool_sources CONFIGURE_DEPENDS *.c commands/*.c cycle/*.c plots/*.c report/*.c timing/*.c)
add_executable(pgoco-tool ${tool_sources})
set_target_properties(pgoco-tool PROPERTIES OUTPUT_NAME pgoco EXPORT_NAME tool
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_executable(pgoco::tool ALIAS pgoco-tool)
target_include_directories(pgoco-tool PRIVATE .)
find_library(PGOCO_LIBELF elf REQUIRED)
target_link_libraries(pgoco-tool PRIVATE pgoco-core ${PGOCO_LIBELF} stdc++) # the last to demangle names
target_compile_definitions(pgoco-tool PRIVATE PGOCO_LLVM_MAJOR="${PGOCO_LLVM_major}")

# The tool includes the bytes of each of these files as NAME.inc.
target_include_directories(pgoco-tool PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
foreach(path cycle/runtime/keep_counts.c report/page.css)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  cmake_path(GET path FILENAME name)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${hex}")
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "${bytes}")
endforeach()

# Loaded by the tool when a file needs it, so that nothing else waits for libLLVM.
if(PGOCO_PLUGIN)
  add_library(pgoco-ir-reader MODULE ir/reader.c)
  set_target_properties(pgoco-ir-reader PROPERTIES PREFIX "" OUTPUT_NAME pgoco-ir
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH_USE_LINK_PATH ON)
  target_include_directories(pgoco-ir-reader PRIVATE .)
  target_link_directories(pgoco-ir-reader PRIVATE ${PGOCO_LLVM_libdir})
  target_link_libraries(pgoco-ir-reader PRIVATE pgoco-ir-core LLVM-${PGOCO_LLVM_major})
  target_link_options(pgoco-ir-reader PRIVATE LINKER:--exclude-libs=ALL)
  set_target_properties(pgoco-tool PROPERTIES BUILD_RPATH $ORIGIN)
endif()
