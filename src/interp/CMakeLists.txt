assigner_stage(interp trace ir PARTS control memory machine values access run units pools hints)
target_link_libraries(interp PUBLIC m)
