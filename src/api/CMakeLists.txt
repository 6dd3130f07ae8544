get_property(stages GLOBAL PROPERTY ASSIGNER_STAGES)
assigner_stage(api plan_compiler ${stages} PkgConfig::CJSON)
target_compile_definitions(api PRIVATE ASSIGNER_VERSION="${PROJECT_VERSION}")
# cmake/Libraries.cmake hides again whatever the public headers do not declare.
set_target_properties(api PROPERTIES C_VISIBILITY_PRESET default)
