assigner_stage(plonk circuit field PARTS layout check files parts)
