# `cpack -G DEB`. dpkg-shlibdeps finds the libraries; what compiling a circuit needs is named here.

# Circuits are compiled against the C++ headers of the GCC that clang picks.
execute_process(COMMAND ${GUEST_CLANG} -print-libgcc-file-name OUTPUT_VARIABLE libgcc)
set(cxx_headers libstdc++-dev)
if(libgcc MATCHES "/([0-9]+)/libgcc")
  set(cxx_headers libstdc++-${CMAKE_MATCH_1}-dev)
endif()

# A package that links libassigner gets a dependency on the releases that have its soname.
set(control ${CMAKE_CURRENT_BINARY_DIR}/control)
get_target_property(soversion assigner_shared SOVERSION)
math(EXPR next_minor "${PROJECT_VERSION_MINOR} + 1")
file(WRITE ${control}/shlibs "libassigner ${soversion} assigner (>= ${PROJECT_VERSION}), "
                             "assigner (<< ${PROJECT_VERSION_MAJOR}.${next_minor})\n")
file(WRITE ${control}/triggers "activate-noawait ldconfig\n")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The assigner maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Interprets a function's LLVM IR, and writes the constraints and the assignment
that a prover needs: PLONKish tables, which it proves and verifies with halo2, or
an R1CS for circom's tools. Holds the command, the C library and their manual.")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, libc6-dev, ${cxx_headers}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "bash-completion, cargo-web, libcjson-dev, libclang-rt-22-dev, libgmp-dev, npm, python3")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${control}/shlibs ${control}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
