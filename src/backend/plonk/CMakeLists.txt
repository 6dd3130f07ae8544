assigner_stage(plonk backend PARTS layout check files parts)
