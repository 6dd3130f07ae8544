assigner_stage(source ir support)
find_program(GUEST_CLANG NAMES clang-19 REQUIRED)
set_source_files_properties(clang.c PROPERTIES COMPILE_DEFINITIONS CLANG_PATH="${GUEST_CLANG}")
