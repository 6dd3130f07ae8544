# The guest's <math.h>, built for this machine as a module that tests load beside the system's.
# Only clang has its wide integers.
find_program(GUEST_CLANG NAMES clang-22 REQUIRED)
set(guest ${PROJECT_SOURCE_DIR}/guest)
file(GLOB sources CONFIGURE_DEPENDS ${guest}/math/*.c)
list(FILTER sources EXCLUDE REGEX "/exact\\.c$") # its instructions would become calls of itself
file(GLOB headers CONFIGURE_DEPENDS ${guest}/math/*.h ${guest}/float/*.h)

set(module ${CMAKE_CURRENT_BINARY_DIR}/guest_math.so)
add_custom_command(OUTPUT ${module} DEPENDS ${sources} ${headers} VERBATIM
  COMMAND ${GUEST_CLANG} -std=gnu23 -O1 -fno-inline -fwrapv -fno-builtin -I${guest}/include
          -shared -fPIC -Wl,-Bsymbolic -o ${module} ${sources} -lm)
add_custom_target(guest_math ALL DEPENDS ${module})

add_compile_definitions(_GNU_SOURCE GUEST_MATH="${module}")
assigner_unit_tests(PkgConfig::MPFR m ${CMAKE_DL_LIBS})
add_dependencies(math_test_helpers guest_math)
assigner_python_test(math_test_own_definitions test_own_definitions)
assigner_python_test(math_test_math_in_circuits test_math_in_circuits LABELS slow)
