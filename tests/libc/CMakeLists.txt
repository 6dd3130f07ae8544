# The guest's C library, built for this machine as a module that tests load beside the system's.
# Only clang has its wide integers.
find_program(GUEST_CLANG NAMES clang-22 REQUIRED)
set(guest ${PROJECT_SOURCE_DIR}/guest)
set(sources ${CMAKE_CURRENT_SOURCE_DIR}/host/interpreter.c
            ${PROJECT_SOURCE_DIR}/tests/float/host/built_in.c
            ${PROJECT_SOURCE_DIR}/src/trace/float_value.c)
foreach(name compare format format_float locale network parse_float pooled search sort)
  list(APPEND sources ${guest}/libc/${name}.c)
endforeach()
file(GLOB headers ${guest}/libc/*.h ${guest}/float/*.h ${guest}/include/assigner/*.h)

set(module ${CMAKE_CURRENT_BINARY_DIR}/guest_libc.so)
add_custom_command(OUTPUT ${module} DEPENDS ${sources} ${headers} VERBATIM
  COMMAND ${GUEST_CLANG} -std=gnu23 -O0 -fwrapv -fno-builtin -U_FORTIFY_SOURCE -I${guest}/include
          -I${guest}/float -I${PROJECT_SOURCE_DIR}/src -shared -fPIC -Wl,-Bsymbolic
          -o ${module} ${sources})
add_custom_target(guest_libc DEPENDS ${module})

add_compile_definitions(_GNU_SOURCE GUEST_LIBC="${module}")
add_compile_options(-Wno-format-nonliteral)
assigner_unit_tests(m ${CMAKE_DL_LIBS})
add_dependencies(libc_test_helpers guest_libc)
assigner_python_tests()
