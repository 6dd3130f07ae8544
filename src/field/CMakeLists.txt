assigner_stage(field kernels support PkgConfig::GMP)
