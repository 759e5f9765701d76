add_library(stacko_vision STATIC
  frame.c
  watcher.c
)
target_link_libraries(stacko_vision PUBLIC stacko_rules m)
