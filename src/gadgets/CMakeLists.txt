assigner_stage(gadgets trace witness)
