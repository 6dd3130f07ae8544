assigner_stage(plonk gadgets field support)
