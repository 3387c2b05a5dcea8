# Installed files find each other by relative paths, so the prefix can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(private_folder ${CMAKE_INSTALL_LIBDIR}/pgoco)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pgoco)

install(TARGETS pgoco-tool pgoco-solvers EXPORT pgoco INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/pgoco TYPE INCLUDE)
if(PGOCO_PLUGIN)
  install(TARGETS pgoco-plugin EXPORT pgoco DESTINATION ${private_folder})
  install(TARGETS pgoco-ir-reader DESTINATION ${private_folder})
  install(FILES ${PROJECT_BINARY_DIR}/pgoco.cfg DESTINATION ${private_folder})
  file(RELATIVE_PATH from_tool ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/pgoco)
  set_target_properties(pgoco-tool PROPERTIES INSTALL_RPATH $ORIGIN/${from_tool})
  # In a prefix that it shares with LLVM, as in a conda environment, libLLVM is one folder up.
  set_target_properties(pgoco-ir-reader PROPERTIES INSTALL_RPATH $ORIGIN/..)
endif()

add_custom_command(OUTPUT pgoco.1 COMMAND pgoco-tool --man > pgoco.1 DEPENDS pgoco-tool)
add_custom_target(pgoco-man ALL DEPENDS pgoco.1)
install(FILES ${PROJECT_BINARY_DIR}/pgoco.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY docs/ examples TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES LICENSE TYPE DOC RENAME copyright)

file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" prefix_from_pkgconfig ${prefix_from_pkgconfig})
configure_file(cmake/pgoco.pc.in pgoco.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/pgoco.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

write_basic_package_version_file(pgoco-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT pgoco NAMESPACE pgoco:: FILE pgoco-targets.cmake DESTINATION ${package_folder})
install(FILES cmake/pgoco-config.cmake cmake/pgoco_optimize.cmake
              ${PROJECT_BINARY_DIR}/pgoco-config-version.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The pgoco authors" CACHE STRING "The maintainer that the package names")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(PGOCO_PLUGIN)
  set(llvm ${PGOCO_LLVM_major})
  set(CPACK_PACKAGE_FILE_NAME pgoco-${PROJECT_VERSION}-llvm${llvm}-linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${llvm}, libllvm${llvm}, lld-${llvm}")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libclang-rt-${llvm}-dev, llvm-${llvm}") # to record and merge profiles
endif()
include(CPack)
