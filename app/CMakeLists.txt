add_subdirectory(cli)
add_subdirectory(recording)
add_subdirectory(live)
add_subdirectory(calibrate)
add_subdirectory(doctor)

add_executable(stacko main.c)
set_target_properties(stacko PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(stacko PRIVATE stacko_calibrate stacko_doctor stacko_live stacko_recording stacko_cli)
