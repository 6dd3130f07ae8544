assigner_stage(interp trace ir PARTS control memory hints)
