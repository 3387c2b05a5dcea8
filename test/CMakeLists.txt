# One program holds all unit tests. It is built from the solvers' sources under the sanitizers, and
# with calloc wrapped so that a test can make any one allocation fail.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
get_target_property(solver_sources pgoco-core SOURCES)
set(PGOCO_SANITIZERS "address,undefined" CACHE STRING "The sanitizers that the unit tests run under")

add_library(pgoco-sanitized OBJECT ${solver_sources})
target_include_directories(pgoco-sanitized PUBLIC $<TARGET_PROPERTY:pgoco-core,INCLUDE_DIRECTORIES>)
target_compile_definitions(pgoco-sanitized PUBLIC $<TARGET_PROPERTY:pgoco-core,COMPILE_DEFINITIONS>)
target_compile_options(pgoco-sanitized PUBLIC -O1 -g -fsanitize=${PGOCO_SANITIZERS} -fno-sanitize-recover=all)
# clang-tidy would check each of these files twice.
set_target_properties(pgoco-sanitized PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(pgoco-unit-tests ${unit_tests})
target_link_options(pgoco-unit-tests PRIVATE -fsanitize=${PGOCO_SANITIZERS} LINKER:--wrap=calloc)
target_link_libraries(pgoco-unit-tests PRIVATE pgoco-sanitized m pthread ${PGOCO_JSON_C})
add_test(NAME unit COMMAND pgoco-unit-tests)
