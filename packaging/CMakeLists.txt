# What `cmake --install` and `cpack` deliver. No installed text names the prefix, so it can move.
include(CMakePackageConfigHelpers)

set_target_properties(assigner PROPERTIES EXPORT_NAME command)
set_target_properties(assigner_shared PROPERTIES EXPORT_NAME assigner)
set_target_properties(assigner_static PROPERTIES EXPORT_NAME static)
# For an LLVM, a GMP or a cJSON outside the system's folders. The build has the same search path,
# since CMake would pad another with empty entries, which stand for the current directory.
set_target_properties(assigner assigner_shared assigner_llvm assigner_kernels assigner-survey
                      PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)

install(TARGETS assigner assigner_shared assigner_static EXPORT assignerTargets)
install(PROGRAMS ${PROJECT_SOURCE_DIR}/scripts/prove_groth16.py RENAME assigner-groth16 TYPE BIN)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/assigner TYPE INCLUDE)
install(TARGETS assigner_llvm assigner_kernels assigner-survey DESTINATION ${ASSIGNER_INSTALL_HOME})
if(TARGET assigner_halo2)
  install(FILES ${ASSIGNER_HALO2_MODULE} DESTINATION ${ASSIGNER_INSTALL_HOME})
endif()
if(TARGET wasm_runners)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/wasm DESTINATION ${ASSIGNER_INSTALL_HOME})
endif()
set(pkg_config_files assigner.pc)
if(ASSIGNER_HAS_NATIVE)
  install(TARGETS assigner_guest assigner_orders DESTINATION ${ASSIGNER_INSTALL_HOME})
  install(FILES ${PROJECT_BINARY_DIR}/assigner_runner.o DESTINATION ${ASSIGNER_INSTALL_HOME})
  list(APPEND pkg_config_files assigner-guest.pc)
endif()
install(FILES ${PROJECT_BINARY_DIR}/assigner_runtime.bc DESTINATION ${ASSIGNER_INSTALL_HOME})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/guest/include ${PROJECT_SOURCE_DIR}/guest/rust
        DESTINATION ${ASSIGNER_INSTALL_HOME}/guest PATTERN target EXCLUDE PATTERN Cargo.lock EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/assigner)
configure_package_config_file(assignerConfig.cmake.in assignerConfig.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(assignerConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT assignerTargets NAMESPACE assigner:: DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/assignerConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/assignerConfigVersion.cmake
              ${PROJECT_SOURCE_DIR}/cmake/AssignerGuest.cmake
              ${PROJECT_SOURCE_DIR}/cmake/AssignerCircuit.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
string(JOIN " " private_libraries ${GMP_LDFLAGS} ${CJSON_LDFLAGS})
string(JOIN " " gmp_libraries ${GMP_LDFLAGS})
foreach(name ${pkg_config_files})
  configure_file(${name}.in ${name} @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

add_custom_command(OUTPUT assigner.1 DEPENDS assigner man-page man-page.awk VERBATIM
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/man-page $<TARGET_FILE:assigner> assigner.1)
add_custom_target(assigner_man_page ALL DEPENDS assigner.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/assigner.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash RENAME assigner
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC
        USE_SOURCE_PERMISSIONS PATTERN ".*" EXCLUDE)

include(Debian.cmake)
