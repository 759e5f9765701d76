# A sanitized library cannot be loaded by the plain program that this test builds.
if(NOT STACKO_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME abi/first_release COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_first_release.sh
           $<TARGET_FILE:stacko_shared> ${CMAKE_C_COMPILER})
endif()

# The test builds this itself; the target only tells clang-tidy how.
add_library(stacko_abi_user OBJECT EXCLUDE_FROM_ALL old_user.c)
target_include_directories(stacko_abi_user PRIVATE ${PROJECT_SOURCE_DIR}/packaging)
