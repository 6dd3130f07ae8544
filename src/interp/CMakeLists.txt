assigner_stage(interp trace ir PARTS control memory machine values access run units pools hints)
