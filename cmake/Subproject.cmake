# Under FetchContent or add_subdirectory, assigner is built apart and installed inside the build
# folder. So neither project sees the other's flags or target names, and no test is built.
include(ExternalProject)

set(prefix ${PROJECT_BINARY_DIR}/installed)
set(command ${prefix}/bin/assigner)
set(shared ${prefix}/lib/libassigner.so)
set(static ${prefix}/lib/libassigner.a)
set(home ${prefix}/lib/assigner-${PROJECT_VERSION})
ExternalProject_Add(assigner_build
  SOURCE_DIR ${PROJECT_SOURCE_DIR} PREFIX ${PROJECT_BINARY_DIR} BUILD_ALWAYS ON
  CMAKE_ARGS -DBUILD_TESTING=OFF -DASSIGNER_WERROR=OFF -DCMAKE_INSTALL_MESSAGE=NEVER
             -DCMAKE_INSTALL_PREFIX=${prefix} -DCMAKE_INSTALL_LIBDIR=lib
             -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DASSIGNER_HALO2=${ASSIGNER_HALO2}
             -DASSIGNER_WASM=${ASSIGNER_WASM}
  CMAKE_CACHE_ARGS "-DCMAKE_C_COMPILER_LAUNCHER:STRING=${CMAKE_C_COMPILER_LAUNCHER}"
                   "-DCMAKE_PREFIX_PATH:STRING=${CMAKE_PREFIX_PATH}"
  # Installing is part of the build step, which alone can name its products.
  BUILD_COMMAND ${CMAKE_COMMAND} -E env --unset=DESTDIR ${CMAKE_COMMAND} --build . --target install
  INSTALL_COMMAND ""
  BUILD_BYPRODUCTS ${command} ${shared} ${static} ${home}/libassigner_guest.a)

find_package(PkgConfig REQUIRED)
pkg_check_modules(ASSIGNER_USES REQUIRED gmp libcjson)
file(MAKE_DIRECTORY ${prefix}/include ${home}/guest/include)

add_executable(assigner::command IMPORTED GLOBAL)
set_target_properties(assigner::command PROPERTIES IMPORTED_LOCATION ${command})
add_library(assigner::assigner SHARED IMPORTED GLOBAL)
set_target_properties(assigner::assigner PROPERTIES IMPORTED_LOCATION ${shared}
                      INTERFACE_INCLUDE_DIRECTORIES ${prefix}/include)
add_library(assigner::static STATIC IMPORTED GLOBAL)
set_target_properties(assigner::static PROPERTIES IMPORTED_LOCATION ${static}
                      INTERFACE_INCLUDE_DIRECTORIES ${prefix}/include)
target_link_libraries(assigner::static INTERFACE ${ASSIGNER_USES_LINK_LIBRARIES} ${CMAKE_DL_LIBS}
                      m -pthread)
if(ASSIGNER_HAS_NATIVE)
  include(${CMAKE_CURRENT_LIST_DIR}/AssignerGuest.cmake)
  assigner_import_guest(${home} ${ASSIGNER_USES_LINK_LIBRARIES})
  add_dependencies(assigner::guest assigner_build)
endif()
foreach(target command assigner static)
  add_dependencies(assigner::${target} assigner_build)
endforeach()
