assigner_stage(interp trace ir)
