add_library(stacko_rules STATIC
  admit.c
  block.c
  candidates.c
  demand.c
  doubt.c
  event.c
  fold.c
  game.c
  query.c
  seating.c
  setup.c
  stack.c
  timeline.c
  turn.c
  verdict.c
)
