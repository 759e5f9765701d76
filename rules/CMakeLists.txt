add_library(stacko_rules STATIC
  block.c
)
