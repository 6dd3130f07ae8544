assigner_stage(trace support)
