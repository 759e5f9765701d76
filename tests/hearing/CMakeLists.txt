add_executable(bench_hearing hear.c)
target_link_libraries(bench_hearing PRIVATE stacko_hearing stacko_referee)

stacko_test(spoken_acts stacko_test_referee)
