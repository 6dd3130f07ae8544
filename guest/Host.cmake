# The run-time library for the host, which has its own C and C++ libraries and float instructions.
function(host_object result source)
  string(REPLACE / _ name ${source})
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
    COMMAND ${GUEST_CLANG} ${flags} -O1 -fno-inline -g -fPIC -ffunction-sections ${ARGN} -c
            -MD -MF ${object}.d -o ${object} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  set(${result} ${${result}} ${object} PARENT_SCOPE)
endfunction()

list(FILTER flags EXCLUDE REGEX "^--target=")
list(TRANSFORM GMP_INCLUDE_DIRS PREPEND -idirafter OUTPUT_VARIABLE gmp_flags)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c)
list(FILTER sources EXCLUDE REGEX "^(libc/|float/|math/exact)")
foreach(source ${sources} libc/network.c)
  host_object(host_objects ${source} -std=gnu23 ${gmp_flags})
endforeach()
add_library(assigner_guest STATIC ${host_objects})
set_target_properties(assigner_guest PROPERTIES LINKER_LANGUAGE C
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Where the standard leaves an order or an answer open, `compile --native` keeps the circuit's.
host_object(order_objects libc/sort.c -std=gnu23 -Dqsort=__assigner_native_qsort
            -Dbsearch=__assigner_native_bsearch)
host_object(order_objects libc/locale.c -std=gnu23 -Dgetenv=__assigner_native_getenv
            -Dsetlocale=__assigner_native_setlocale -Dlocaleconv=__assigner_native_localeconv)
host_object(order_objects libc/processor.c -std=gnu23)
host_object(order_objects cxx/hash.cpp -std=gnu++20 -fno-exceptions)
add_library(assigner_orders STATIC ${order_objects})
set_target_properties(assigner_orders PROPERTIES LINKER_LANGUAGE C
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
