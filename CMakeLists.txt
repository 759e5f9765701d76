cmake_minimum_required(VERSION 3.22)
project(stacko VERSION 0.1.0 DESCRIPTION "A camera referee for UNO Stacko" LANGUAGES C CXX)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(STACKO_WERROR "Treat warnings as errors" OFF)
set(STACKO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${STACKO_WERROR}>:-Werror>)
if(STACKO_SANITIZE)
  add_compile_options(-fsanitize=${STACKO_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${STACKO_SANITIZE})
endif()

include(cmake/Embed.cmake)
include_directories(${PROJECT_SOURCE_DIR})
find_package(PkgConfig REQUIRED)

if(STACKO_SANITIZE MATCHES address)
  add_library(stacko_known_leaks INTERFACE)
  target_sources(stacko_known_leaks INTERFACE
    $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${PROJECT_SOURCE_DIR}/tests/support/known_leaks.c>)
  link_libraries(stacko_known_leaks)
endif()

add_subdirectory(rules)
add_subdirectory(vision)
add_subdirectory(calib)
add_subdirectory(pipelines)

add_subdirectory(app)
add_subdirectory(packaging)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
