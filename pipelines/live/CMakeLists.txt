pkg_check_modules(PIXBUF REQUIRED IMPORTED_TARGET gdk-pixbuf-2.0)
pkg_check_modules(GST_ALLOCATORS REQUIRED IMPORTED_TARGET gstreamer-allocators-1.0)

add_library(stacko_live_pipelines STATIC
  cameras.c
  capture.c
  controls.c
  feed.c
  graph.c
  health.c
  intake.c
  frame_ring.c
  libcamera.c
  packet.c
  phone.c
  recorder.c
  shrink.c
  source.c
  strides.c
)
target_link_libraries(stacko_live_pipelines PUBLIC stacko_pipelines
                      PRIVATE PkgConfig::GST_ALLOCATORS PkgConfig::PIXBUF)
