pkg_check_modules(PIXBUF REQUIRED IMPORTED_TARGET gdk-pixbuf-2.0)

add_library(stacko_live_pipelines STATIC
  cameras.c
  capture.c
  controls.c
  feed.c
  graph.c
  health.c
  intake.c
  frame_ring.c
  shrink.c
  source.c
  strides.c
)
target_link_libraries(stacko_live_pipelines PUBLIC stacko_pipelines PRIVATE PkgConfig::PIXBUF)
