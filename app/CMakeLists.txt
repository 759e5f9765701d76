pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET GLOBAL glib-2.0>=2.74)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
add_compile_definitions(STK_VERSION="${PROJECT_VERSION}")

add_subdirectory(text)
add_subdirectory(game)
add_subdirectory(cli)
add_subdirectory(recording)
add_subdirectory(live)
add_subdirectory(calibrate)

add_executable(stacko main.c)
set_target_properties(stacko PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(stacko PRIVATE stacko_calibrate stacko_live stacko_recording stacko_cli)
