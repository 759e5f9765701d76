add_library(stacko_test_referee STATIC harness.c)
target_link_libraries(stacko_test_referee PUBLIC stacko_referee stacko_test_play)
target_compile_definitions(stacko_test_referee PUBLIC PROJECT_DIR="${PROJECT_SOURCE_DIR}")

add_library(stacko_test_cameras STATIC cameras.c)
target_link_libraries(stacko_test_cameras PUBLIC stacko_referee)

stacko_test(catalogue stacko_test_referee)
stacko_test(referee stacko_test_referee)
stacko_test(doubt stacko_test_referee)
stacko_test(fusion stacko_test_referee stacko_test_cameras)
stacko_test(json stacko_test_referee)
stacko_test(record stacko_test_referee)
stacko_test(evening stacko_test_referee stacko_test_scratch)
stacko_test(notes stacko_test_referee)
stacko_test(truth stacko_test_referee)

add_test(NAME game/shared_truth COMMAND test_game_truth ${PROJECT_SOURCE_DIR}/../shared/footage/games)
set_tests_properties(game/shared_truth PROPERTIES SKIP_RETURN_CODE 77)
