# Loading and running plans takes none of the compiler but the interpreter, which replays hints.
assigner_stage(plan intrinsics inputs plonk r1cs PARTS format run)

file(GLOB compiler_sources CONFIGURE_DEPENDS compile/*.c)
add_library(plan_compiler STATIC ${compiler_sources})
target_link_libraries(plan_compiler PUBLIC plan)
