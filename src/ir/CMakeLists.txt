assigner_stage(ir support)
