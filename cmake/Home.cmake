# The home holds what compiling needs; see src/support/home.h. Its name has the whole version, since
# the module's interface is private to one release.
set(ASSIGNER_HOME_NAME assigner-${PROJECT_VERSION})
set(ASSIGNER_INSTALL_HOME ${CMAKE_INSTALL_LIBDIR}/${ASSIGNER_HOME_NAME})

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
file(REAL_PATH ${PROJECT_BINARY_DIR} build_folder)
set_property(SOURCE src/support/home.c TARGET_DIRECTORY support PROPERTY COMPILE_DEFINITIONS
  _GNU_SOURCE
  HOME_NAME="${ASSIGNER_HOME_NAME}"
  BIN_TO_LIB="${bin_to_lib}"
  BUILD_FOLDER="${build_folder}"
  CONFIGURED_LIB="${CMAKE_INSTALL_FULL_LIBDIR}"
  PACKAGED_LIB="/usr/${CMAKE_INSTALL_LIBDIR}")

# With these links the build folder is a home too.
foreach(folder guest/include guest/rust)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${folder} SYMBOLIC)
endforeach()
