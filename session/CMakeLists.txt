add_library(stacko_session STATIC
  call.c
  profile_file.c
  session.c
)
target_link_libraries(stacko_session PUBLIC stacko_referee stacko_calib)
