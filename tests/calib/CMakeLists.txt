add_library(stacko_test_scene STATIC scene.c)
target_link_libraries(stacko_test_scene PUBLIC stacko_cli stacko_pipelines stacko_test_support)
target_compile_definitions(stacko_test_scene PUBLIC
  FIXTURE="${CMAKE_CURRENT_SOURCE_DIR}/format-1.profile")

stacko_test(aim stacko_test_scene)
stacko_test(camera stacko_calibrate stacko_test_scene)
stacko_test(light stacko_test_scene)
stacko_test(profile stacko_test_scene stacko_test_scratch)
stacko_test(teaching stacko_test_scene)

add_test(NAME calib/command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_command.sh
         $<TARGET_FILE:stacko> ${PROJECT_SOURCE_DIR}/samples)
