# pgoco_optimize(TARGET PROFILE file [OPTIONS name=value...])
#
# Builds the target with the profile and with pgoco. A relative path starts at the current source
# directory. The options are those of docs/options.md.
function(pgoco_optimize target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" PROFILE OPTIONS)
  if(NOT TARGET ${target} OR NOT arg_PROFILE OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: pgoco_optimize(TARGET PROFILE file [OPTIONS name=value...])")
  endif()
  get_target_property(major pgoco::plugin PGOCO_LLVM_MAJOR)
  foreach(language C CXX)
    set(compiler "${CMAKE_${language}_COMPILER_ID} ${CMAKE_${language}_COMPILER_VERSION}")
    if(CMAKE_${language}_COMPILER_LOADED AND NOT compiler MATCHES "^Clang ${major}\\.")
      message(FATAL_ERROR "this pgoco needs Clang ${major}, but CMAKE_${language}_COMPILER is ${compiler}")
    endif()
  endforeach()

  get_filename_component(profile "${arg_PROFILE}" ABSOLUTE)
  set(config "--config=$<TARGET_FILE_DIR:pgoco::plugin>/pgoco.cfg")
  set(flags "${config}" "-fprofile-use=${profile}")
  foreach(option IN LISTS arg_OPTIONS)
    # Neither the build tool nor a compiler cache knows of a model, so its hash joins the flags.
    if(option MATCHES "^model-file=(.+)")
      get_filename_component(model "${CMAKE_MATCH_1}" ABSOLUTE)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${model}")
      file(SHA256 "${model}" hash)
      list(APPEND flags "SHELL:-mllvm -pgoco-cache-key=${hash}")
      set(option "model-file=${model}")
    endif()
    string(REPLACE "," "$<COMMA>" option "${option}")
    list(APPEND flags "SHELL:-mllvm \"-pgoco-${option}\"")
  endforeach()
  foreach(flag IN LISTS flags)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:${flag}>")
  endforeach()

  # Under LTO, the code of a static library is generated in the link of whatever uses it.
  get_target_property(type ${target} TYPE)
  if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    target_link_options(${target} INTERFACE "$<BUILD_INTERFACE:${config}>")
  else()
    target_link_options(${target} PRIVATE "${config}")
  endif()

  # Where pgoco is built alongside, compiles wait for a custom target, but not for a library.
  if(NOT TARGET pgoco-ready)
    add_custom_target(pgoco-ready)
    add_dependencies(pgoco-ready pgoco::plugin)
  endif()
  add_dependencies(${target} pgoco-ready)

  # The compiler's dependency files do not name the profile.
  get_target_property(sources ${target} SOURCES)
  get_target_property(folder ${target} SOURCE_DIR)
  list(FILTER sources EXCLUDE REGEX "\\$<")
  list(TRANSFORM sources PREPEND "${folder}/" REGEX "^[^/]")
  set_property(SOURCE ${sources} TARGET_DIRECTORY ${target} APPEND PROPERTY OBJECT_DEPENDS "${profile}")
endfunction()
