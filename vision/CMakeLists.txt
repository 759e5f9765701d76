# OpenCV's own CMake and pkg-config files come only with all of it; two modules are enough.
find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)

add_library(stacko_vision STATIC
  alignment.c
  arms.c
  arrivals.c
  assembly.c
  bustle.c
  colour_space.c
  end_reader.c
  evidence.c
  finder.c
  first_survey.c
  frame.c
  from_above.c
  from_corner.c
  ink.c
  inventory.c
  lattice.c
  lattice_fit.c
  least_squares.c
  ledger.c
  lighting.c
  locking.c
  move_log.c
  network.c
  opencv_c.cpp
  overhead.c
  overhead_grid.c
  print.c
  reading.c
  sampler.c
  search.c
  shapes.c
  slot_search.c
  slot_watch.c
  sources.c
  stage.c
  statistics.c
  steadying.c
  stencil.c
  survey.c
  table.c
  trace.c
  tripwire.c
  watcher.c
  weights.c
)
target_include_directories(stacko_vision SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
target_link_libraries(stacko_vision PUBLIC stacko_rules m PRIVATE ${OPENCV_CORE} ${OPENCV_IMGPROC})
# Without these two, no loop with a comparison or a square root of floats is vectorised.
target_compile_options(stacko_vision PRIVATE -fno-math-errno -fno-trapping-math)

set(weights ${CMAKE_CURRENT_SOURCE_DIR}/weights)
set_source_files_properties(weights.c PROPERTIES
  COMPILE_DEFINITIONS WEIGHTS_DIR="${weights}"
  OBJECT_DEPENDS "${weights}/finder.weights;${weights}/reader.weights")

# Checking each load of these inner loops makes a reading thirty times slower, and their sizes are
# fixed: no input can lead them elsewhere.
if(STACKO_SANITIZE)
  set_source_files_properties(network.c ink.c PROPERTIES COMPILE_OPTIONS "-O3;-fno-sanitize=all")
endif()
