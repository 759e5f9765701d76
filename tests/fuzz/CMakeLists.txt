# stacko_fuzzer(NAME LIBRARY...) takes fuzz_NAME.c and its first inputs in seeds/NAME/.
# scripts/fuzz links it with libFuzzer. Any other build runs it once on each seed, as a test.
add_custom_target(fuzzers)
function(stacko_fuzzer name)
  add_executable(fuzz_${name} fuzz_${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  add_dependencies(fuzzers fuzz_${name})
  if(STACKO_SANITIZE MATCHES "fuzzer")
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE stacko_fuzz_main)
    add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  endif()
endfunction()

add_library(stacko_fuzz_main STATIC main.c)
target_link_libraries(stacko_fuzz_main PRIVATE PkgConfig::GLIB)
add_library(stacko_fuzz_game STATIC game.c)
target_link_libraries(stacko_fuzz_game PUBLIC stacko_game)

stacko_fuzzer(events stacko_fuzz_game)
stacko_fuzzer(notes stacko_fuzz_game)
stacko_fuzzer(records stacko_fuzz_game)
