# Only the fuzz preset builds this, with Clang. It has a name for each folder of seeds.
find_package(ZLIB REQUIRED)

set(parsers part_note.cpp probe_file.cpp batch/journal.cpp batch/transforms.cpp)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/src/engine/)
add_executable(fuzz fuzzer.cpp targets.cpp ${parsers} ${PROJECT_SOURCE_DIR}/src/runtime/input_frame.cpp)
target_include_directories(fuzz PRIVATE ..)
target_compile_definitions(fuzz PRIVATE CANDELA_SOURCE="${PROJECT_SOURCE_DIR}")
target_precompile_headers(fuzz PRIVATE ${CANDELA_COMMON_HEADERS})
target_link_libraries(fuzz PRIVATE candela_io ZLIB::ZLIB)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)

file(GLOB names RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/seeds CONFIGURE_DEPENDS seeds/*)
foreach(name IN LISTS names)
  file(CREATE_LINK tests/fuzz/fuzz ${PROJECT_BINARY_DIR}/fuzz_${name} SYMBOLIC)
endforeach()
