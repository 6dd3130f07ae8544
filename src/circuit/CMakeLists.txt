assigner_stage(circuit trace field PARTS gadgets)
