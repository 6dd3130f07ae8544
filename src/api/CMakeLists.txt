assigner_stage(api plonk intrinsics inputs source field PkgConfig::CJSON)
target_compile_definitions(api PRIVATE ASSIGNER_VERSION="${PROJECT_VERSION}")
