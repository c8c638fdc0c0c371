# A project of its own, which uses an installed arcsim. `./dev package` builds and runs it.
cmake_minimum_required(VERSION 3.25)
project(example LANGUAGES CXX)

find_package(arcsim REQUIRED)
find_package(GTest REQUIRED)

add_executable(example_test example_test.cc)
target_link_libraries(example_test PRIVATE arcsim::fakes GTest::gtest_main)
