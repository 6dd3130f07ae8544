assigner_stage(intrinsics interp)
