# Loading and running plans takes none of the compiler but the interpreter, which replays hints.
assigner_stage(plan intrinsics inputs plonk r1cs PARTS format run)

file(GLOB maker_sources CONFIGURE_DEPENDS compile/*.c)
add_library(plan_maker STATIC ${maker_sources})
target_link_libraries(plan_maker PUBLIC plan)
