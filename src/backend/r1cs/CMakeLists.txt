assigner_stage(r1cs circuit field PARTS pack files)
