# The guest's float functions, built for this machine. math.c would replace the C library's.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/guest/float/*.c)
list(FILTER sources EXCLUDE REGEX "/math\\.c$")
add_library(soft_float STATIC ${sources})
target_include_directories(soft_float PUBLIC ${PROJECT_SOURCE_DIR}/guest/float)

add_compile_options(-ffp-contract=off)
assigner_unit_tests(soft_float m)
