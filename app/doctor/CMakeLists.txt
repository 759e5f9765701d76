add_library(stacko_doctor STATIC
  bundle.c
  check_camera.c
  check_speed.c
  check_system.c
  command_doctor.c
  finding.c
)
target_link_libraries(stacko_doctor PUBLIC stacko_live stacko_recording)
