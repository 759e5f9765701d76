# OpenCV's own CMake and pkg-config files come only with all of it; two modules are enough.
find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)

add_library(stacko_vision STATIC
  assembly.c
  colour_space.c
  end_reader.c
  evidence.c
  finder.c
  frame.c
  lattice.c
  lattice_fit.c
  least_squares.c
  lighting.c
  network.c
  opencv_c.cpp
  overhead_grid.c
  reading.c
  sampler.c
  search.c
  slot_search.c
  statistics.c
  survey.c
  trace.c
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
