stacko_test(commands stacko_cli stacko_test_play)
target_compile_definitions(test_cli_commands PRIVATE STACKO="$<TARGET_FILE:stacko>")
add_dependencies(test_cli_commands stacko)

stacko_test(print stacko_cli stacko_test_play)
