cmake_minimum_required(VERSION 3.18)
project(dot C)

include(CheckCCompilerFlag)
check_c_compiler_flag(-Wall HAS_WALL)
check_c_compiler_flag(-Wno-such-warning-exists HAS_INVENTED_WARNING)
check_c_compiler_flag(-fno-such-flag-exists HAS_INVENTED_FLAG)
if(NOT HAS_WALL OR HAS_INVENTED_WARNING OR HAS_INVENTED_FLAG)
  message(FATAL_ERROR "probing flags gave a wrong answer")
endif()

find_package(Threads REQUIRED)

add_compile_options(-mneon-portable)
add_library(dot SHARED dot.c)
set_target_properties(dot PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden)

add_executable(main main.c)
target_link_libraries(main dot Threads::Threads)

if(SPEEDY)
  include(CheckIPOSupported)
  check_ipo_supported()
  set_target_properties(main dot PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
  target_precompile_headers(main PRIVATE <stdio.h> dot.h)
endif()
