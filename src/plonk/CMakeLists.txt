assigner_stage(plonk field support)
