assigner_stage(inputs ir support PkgConfig::CJSON)
