assigner_stage(audit plonk r1cs trace)
