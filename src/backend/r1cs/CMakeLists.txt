assigner_stage(r1cs backend PARTS pack files)
