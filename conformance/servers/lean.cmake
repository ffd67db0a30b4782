# llama-cpp-python forces llama.cpp's "common" library on, and never loads it. A plain variable hides the forced one.
set(LLAMA_BUILD_COMMON OFF)

# libmtmd only reads an image and lays out a graph, which ggml computes. Optimising it would add minutes to the build.
if(PROJECT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  cmake_language(DEFER CALL cmake_language EVAL CODE [[
    if(TARGET mtmd)
      target_compile_options(mtmd PRIVATE -O0)
    endif()
  ]])
endif()
