assigner_stage(trace support PARTS passes)
