# All that needs no LLVM.
file(GLOB sources CONFIGURE_DEPENDS support/*.c options/*.c formats/*.c models/*.c solvers/*.c
     solvers/*/*.c predict/*.c phases/*.c)
include(models/shipped.cmake)
list(APPEND sources ${shipped_models})

# Static, so that the plugin brings no library into the compiler's process.
find_library(PGOCO_JSON_C libjson-c.a REQUIRED)

# For the plugin, the tool and the tests, which also use what the public API hides.
add_library(pgoco-core STATIC ${sources})
target_include_directories(pgoco-core PUBLIC . include)
target_compile_definitions(pgoco-core PUBLIC _GNU_SOURCE PGOCO_VERSION="${PROJECT_VERSION}")
target_link_libraries(pgoco-core PUBLIC m ${PGOCO_JSON_C})

# For users: one object in which only the public API is global, so that no name clashes with theirs.
add_custom_command(OUTPUT solvers.o DEPENDS pgoco-core VERBATIM
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o solvers.o -Wl,--whole-archive $<TARGET_FILE:pgoco-core>
          -Wl,--no-whole-archive ${PGOCO_JSON_C}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=pgoco_* solvers.o)
add_library(pgoco-solvers STATIC ${CMAKE_CURRENT_BINARY_DIR}/solvers.o)
add_library(pgoco::solvers ALIAS pgoco-solvers)
set_target_properties(pgoco-solvers PROPERTIES LINKER_LANGUAGE C EXPORT_NAME solvers
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(pgoco-solvers INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(pgoco-solvers INTERFACE m)
