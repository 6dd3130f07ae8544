# The guest's float functions, built for this machine.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/guest/float/*.c)
add_library(soft_float STATIC ${sources} host/built_in.c)
target_link_libraries(soft_float PRIVATE trace)
target_include_directories(soft_float PUBLIC ${PROJECT_SOURCE_DIR}/guest/float)

add_compile_options(-ffp-contract=off)
assigner_unit_tests(soft_float gadgets_test_helpers m)
assigner_python_tests()
