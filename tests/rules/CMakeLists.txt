add_library(stacko_test_play STATIC play.c)
target_link_libraries(stacko_test_play PUBLIC stacko_rules stacko_test_support)

stacko_test(base stacko_test_play)
stacko_test(rulings stacko_test_play)
stacko_test(options stacko_test_play)
stacko_test(doubt stacko_test_play)
stacko_test(amendments stacko_test_play)
stacko_test(properties stacko_test_play)
