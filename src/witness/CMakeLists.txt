assigner_stage(witness field support)
