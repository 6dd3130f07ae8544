# Never built: `run` builds these against an installed copy. It gives clang-tidy their flags.
file(GLOB clients CONFIGURE_DEPENDS *.c ${PROJECT_SOURCE_DIR}/examples/service/*.c)
add_library(installed_clients OBJECT EXCLUDE_FROM_ALL ${clients})
target_compile_definitions(installed_clients PRIVATE _GNU_SOURCE)
