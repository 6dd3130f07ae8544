# A project of its own, which uses an installed assigner:
#
#     cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
#     build/service build/auction.plan build < requests.txt
cmake_minimum_required(VERSION 3.21)
project(service LANGUAGES C)

find_package(assigner 0.1 REQUIRED)
find_package(Threads REQUIRED)

assigner_add_circuit(auction SOURCES circuit.cpp R1CS)

add_executable(service service.c)
target_link_libraries(service PRIVATE assigner::assigner Threads::Threads)
