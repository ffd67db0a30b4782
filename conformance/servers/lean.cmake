# llama-cpp-python forces llama.cpp's "common" library on, and never loads it. A plain variable hides the forced one.
set(LLAMA_BUILD_COMMON OFF)
