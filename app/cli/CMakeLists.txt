add_library(stacko_cli STATIC
  judge.c
  options.c
  print.c
  print_tower.c
  terminal.c
)
target_link_libraries(stacko_cli PUBLIC stacko_game)
