assigner_stage(proof halo2 plan)
