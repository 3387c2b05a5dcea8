cmake_minimum_required(VERSION 3.25)
project(pgoco VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Profile-guided code layout for clang, as an LLVM pass plugin")

option(PGOCO_PLUGIN "Build what needs LLVM: the plugin and the commands that read IR" ON)
option(PGOCO_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-add would make layouts depend on the machine that built the plugin.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)

# objcopy edits some of the objects, so they must be machine code, whatever a parent project wants.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
add_compile_options(-fno-lto)

# Training leaves the fixed order of passes beside the models.
include_directories(models)

include(cmake/core.cmake)
if(PGOCO_PLUGIN)
  add_subdirectory(plugin)
endif()
add_subdirectory(tools)
include(cmake/pgoco_optimize.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
if(PGOCO_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
