assigner_stage(native plan)
