assigner_stage(api plan_maker provers plonk r1cs intrinsics inputs source field PkgConfig::CJSON)
target_compile_definitions(api PRIVATE ASSIGNER_VERSION="${PROJECT_VERSION}")
