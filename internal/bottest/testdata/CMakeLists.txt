cmake_minimum_required(VERSION 3.16)
project(scale C)
add_executable(scale "my src/scale.c")
target_compile_options(scale PRIVATE -fopenmp)
