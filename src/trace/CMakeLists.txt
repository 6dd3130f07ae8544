assigner_stage(trace support PARTS passes)
if(ASSIGNER_VERIFY OR ASSIGNER_SANITIZE)
  set_property(SOURCE passes/lower.c PROPERTY COMPILE_DEFINITIONS ASSIGNER_VERIFY)
endif()
