# Builds a program with pgoco, and links it a second time in pgoco's function order.
#
#   CC=clang-22 cmake -S . -B build && cmake --build build
#   LLVM_PROFILE_FILE=raw build/spell-training && llvm-profdata-22 merge raw -o profile
#   cmake build -DPROFILE=$PWD/profile && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(spell C)
find_package(pgoco REQUIRED)
add_compile_options(-O2)

set(PROFILE "" CACHE FILEPATH "The profile. Without one, the program is built to record it")
if(NOT PROFILE)
  add_executable(spell-training main.c spell.c)
  target_compile_options(spell-training PRIVATE -fprofile-generate)
  target_link_options(spell-training PRIVATE -fprofile-generate)
  return()
endif()

# The objects are compiled once, for both links.
add_library(objects OBJECT main.c spell.c)
pgoco_optimize(objects PROFILE ${PROFILE})

add_executable(spell-unordered)
target_link_libraries(spell-unordered PRIVATE objects)

set(order ${PROJECT_BINARY_DIR}/order.txt)
add_custom_command(OUTPUT ${order} DEPENDS spell-unordered VERBATIM
                   COMMAND pgoco::tool order $<TARGET_FILE:spell-unordered> -o ${order})

add_executable(spell ${order})
target_link_libraries(spell PRIVATE objects)
target_link_options(spell PRIVATE LINKER:--symbol-ordering-file=${order})
set_target_properties(spell PROPERTIES LINK_DEPENDS ${order})
