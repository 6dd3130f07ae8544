assigner_stage(r1cs gadgets field support)
