add_library(stacko_calibrate STATIC
  command_calibrate.c
  command_profiles.c
  from_camera.c
  from_file.c
  print_glyphs.c
)
target_link_libraries(stacko_calibrate PUBLIC stacko_live stacko_recording)
