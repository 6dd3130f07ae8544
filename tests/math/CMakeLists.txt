# These load the guest's <math.h> beside the system's.
add_compile_definitions(_GNU_SOURCE GUEST_MATH="${PROJECT_BINARY_DIR}/tests/guest_rig.so")
assigner_unit_tests(PkgConfig::MPFR m ${CMAKE_DL_LIBS})
add_dependencies(math_test_helpers guest_rig)
assigner_python_test(math_test_own_definitions test_own_definitions)
assigner_python_test(math_test_math_in_circuits test_math_in_circuits LABELS slow)
