assigner_stage(provers plonk gadgets)
