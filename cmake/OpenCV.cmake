# The target stacko_opencv: the two modules that the wrapper uses. OpenCV's own CMake and pkg-config
# files come only with all of it.
#
# The shared core loads LAPACK, Fortran, GLX and X11, so the archives are preferred, from which the
# linker takes only what is called. Where they are missing, or need something else, the shared
# libraries serve.
option(STACKO_STATIC_OPENCV "Link only the parts of OpenCV that are used" ON)

find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)
get_filename_component(folder ${OPENCV_CORE} DIRECTORY)
set(archives ${folder}/libopencv_imgproc.a ${folder}/libopencv_core.a tbb z -Wl,--gc-sections)

if(STACKO_STATIC_OPENCV AND EXISTS ${folder}/libopencv_core.a AND NOT DEFINED OPENCV_ARCHIVES_LINK)
  try_compile(OPENCV_ARCHIVES_LINK ${CMAKE_CURRENT_BINARY_DIR}/try_opencv
    ${PROJECT_SOURCE_DIR}/vision/image/opencv_c.cpp
    COMPILE_DEFINITIONS -DSTK_STATIC_OPENCV -I${PROJECT_SOURCE_DIR} -I${OPENCV_INCLUDE_DIR} -fPIC
    LINK_OPTIONS -shared -Wl,--no-undefined
    LINK_LIBRARIES ${archives})
endif()

add_library(stacko_opencv INTERFACE)
target_include_directories(stacko_opencv SYSTEM INTERFACE ${OPENCV_INCLUDE_DIR})
if(STACKO_STATIC_OPENCV AND OPENCV_ARCHIVES_LINK)
  target_compile_definitions(stacko_opencv INTERFACE STK_STATIC_OPENCV)
  target_link_libraries(stacko_opencv INTERFACE ${archives})
else()
  target_link_libraries(stacko_opencv INTERFACE ${OPENCV_CORE} ${OPENCV_IMGPROC})
endif()
