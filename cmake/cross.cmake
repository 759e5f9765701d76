# The toolchain of scripts/cross.sh. The environment gives the target's TRIPLET, such as
# aarch64-linux-gnu, and the SYSROOT in which its packages are unpacked.
set(CMAKE_SYSTEM_NAME Linux)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR $ENV{TRIPLET})
set(CMAKE_LIBRARY_ARCHITECTURE $ENV{TRIPLET})
set(CMAKE_C_COMPILER $ENV{TRIPLET}-gcc)
set(CMAKE_CXX_COMPILER $ENV{TRIPLET}-g++)

set(CMAKE_SYSROOT $ENV{SYSROOT})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)

set(libraries ${CMAKE_SYSROOT}/usr/lib/$ENV{TRIPLET})
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${CMAKE_SYSROOT})
set(ENV{PKG_CONFIG_LIBDIR} ${libraries}/pkgconfig:${CMAKE_SYSROOT}/usr/share/pkgconfig)
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,-rpath-link,${libraries})
