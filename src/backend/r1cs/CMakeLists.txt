assigner_stage(r1cs backend PARTS build pack files)
