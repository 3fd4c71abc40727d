find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Python REQUIRED)
find_package(SDL2 REQUIRED)
find_package(VulkanLoader REQUIRED)
find_package(ZLIB REQUIRED)
include(GoogleTest)

# Where the shader compiler puts each member of each record.
set(layout ${PROJECT_BINARY_DIR}/generated/gpu/record_layout.inc)
add_custom_command(
  OUTPUT ${layout}
  COMMAND ${CANDELA_GLSLC} -I ${PROJECT_SOURCE_DIR}/src -S -MD -MF ${layout}.d -MT ${layout} ${PROJECT_SOURCE_DIR}/src/gpu/passes/develop.comp
          -o ${layout}.spvasm
  COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/gpu/record_layout.py ${layout}.spvasm ${layout}
  DEPENDS gpu/record_layout.py
  DEPFILE ${layout}.d
  VERBATIM)
add_custom_target(candela_record_layout DEPENDS ${layout})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "mock_driver|fuzzer|/tests/studio/")
add_library(candela_mock_driver MODULE player/mock_driver.cpp)
target_link_libraries(candela_mock_driver PRIVATE Vulkan::Loader)

add_executable(tests ${sources})
add_dependencies(tests candela candela_mock_driver candela_record_layout)
set_target_properties(tests PROPERTIES OUTPUT_NAME candela_tests)
target_include_directories(tests PRIVATE . ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(tests PRIVATE candela_player SDL2::SDL2 Vulkan::Loader GTest::gmock_main nlohmann_json::nlohmann_json
  ZLIB::ZLIB)
target_compile_definitions(tests PRIVATE
  CANDELA_PROGRAM="$<TARGET_FILE:candela>" CANDELA_SOURCE="${PROJECT_SOURCE_DIR}"
  CANDELA_MOCK_DRIVER="$<TARGET_FILE:candela_mock_driver>")
# For support/allocations.cpp.
target_link_options(tests PRIVATE LINKER:--wrap=_Znwm,--wrap=_Znam,--wrap=_ZnwmSt11align_val_t,--wrap=_ZnamSt11align_val_t)
# The tests' own code is not where their time goes, and it builds twice as fast this way.
target_compile_options(tests PRIVATE -Og -Wno-psabi)
target_precompile_headers(tests PRIVATE ${CANDELA_COMMON_HEADERS} <gmock/gmock.h>)

# The studio's have a program of their own, so that the others start without Qt.
if(CANDELA_STUDIO)
  file(GLOB studio_sources CONFIGURE_DEPENDS studio/*.cpp)
  add_executable(studio_tests ${studio_sources} support/files.cpp support/process.cpp)
  add_dependencies(studio_tests candela-studio)
  add_dependencies(tests studio_tests)
  set_target_properties(studio_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(studio_tests PRIVATE .)
  target_link_libraries(studio_tests PRIVATE candela_studio GTest::gmock_main)
  target_compile_definitions(studio_tests PRIVATE
    CANDELA_STUDIO="$<TARGET_FILE:candela-studio>" CANDELA_SOURCE="${PROJECT_SOURCE_DIR}")
  target_compile_options(studio_tests PRIVATE -O0)
  gtest_discover_tests(studio_tests DISCOVERY_MODE PRE_TEST TEST_LIST candela_studio_tests)
endif()

# Every test runs on the environment's software driver, and fails if the validation layers say anything.
find_file(CANDELA_LAVAPIPE lvp_icd.x86_64.json PATH_SUFFIXES share/vulkan/icd.d REQUIRED)
find_path(CANDELA_LAYERS VkLayer_khronos_validation.json PATH_SUFFIXES share/vulkan/explicit_layer.d REQUIRED)
configure_file(environment.cmake.in environment.cmake @ONLY)
gtest_discover_tests(tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_LIST candela_tests)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/environment.cmake)
