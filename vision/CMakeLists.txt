include(${PROJECT_SOURCE_DIR}/cmake/OpenCV.cmake)

add_library(stacko_vision STATIC
  balance.c
  classify/end_reader.c
  classify/evidence.c
  classify/ink.c
  classify/lighting.c
  classify/print.c
  classify/stencil.c
  detect/assembly.c
  detect/finder.c
  detect/first_survey.c
  detect/lattice.c
  detect/lattice_fit.c
  detect/overhead_grid.c
  detect/search.c
  detect/slot_search.c
  detect/survey.c
  detect/trace.c
  from_above.c
  from_corner.c
  image/colour_space.c
  image/frame.c
  image/least_squares.c
  image/opencv_c.cpp
  image/sampler.c
  image/statistics.c
  locking.c
  moves/alignment.c
  moves/arrivals.c
  moves/bustle.c
  moves/inference.c
  moves/inventory.c
  moves/move_log.c
  moves/overhead.c
  moves/sources.c
  nn/float_layer.c
  nn/int8_kernels.c
  nn/int8_layer.c
  nn/network.c
  nn/weights.c
  reading.c
  table.c
  track/arms.c
  track/shapes.c
  track/slot_watch.c
  track/stage.c
  track/steadying.c
  track/tripwire.c
  watcher.c
)
target_link_libraries(stacko_vision PUBLIC stacko_rules m PRIVATE stacko_opencv)
# Without these two, no loop with a comparison or a square root of floats is vectorised.
target_compile_options(stacko_vision PRIVATE -fno-math-errno -fno-trapping-math)

set(weights ${CMAKE_CURRENT_SOURCE_DIR}/nn/weights)
set_source_files_properties(nn/weights.c PROPERTIES
  COMPILE_DEFINITIONS WEIGHTS_DIR="${weights}"
  OBJECT_DEPENDS "${weights}/finder.weights;${weights}/reader.weights")

# Checking each load of these inner loops makes a reading thirty times slower, and their sizes are
# fixed: no input can lead them elsewhere.
if(STACKO_SANITIZE)
  set_source_files_properties(nn/float_layer.c nn/int8_kernels.c nn/int8_layer.c classify/ink.c
                              PROPERTIES COMPILE_OPTIONS "-O3;-fno-sanitize=all")
endif()
