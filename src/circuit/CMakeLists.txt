assigner_stage(circuit trace witness PARTS gadgets)
