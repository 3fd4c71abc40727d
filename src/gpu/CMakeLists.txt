find_package(VulkanLoader REQUIRED)
find_program(GLSLC glslc REQUIRED)

# Each shader becomes a list of words in the program, which then needs no files beside it.
set(CANDELA_GLSLC ${GLSLC} --target-env=vulkan1.3 -std=460 -Werror CACHE INTERNAL "")
set(spirv ${PROJECT_BINARY_DIR}/generated/gpu/spirv)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.comp *.vert *.frag *.rgen *.rchit *.rahit)
foreach(shader IN LISTS shaders)
  cmake_path(GET shader FILENAME name)
  add_custom_command(
    OUTPUT ${spirv}/${name}.inc
    COMMAND ${CANDELA_GLSLC} -I ${PROJECT_SOURCE_DIR}/src -O -mfmt=c -MD -MF ${spirv}/${name}.d ${shader}
            -o ${spirv}/${name}.inc
    DEPENDS ${shader}
    DEPFILE ${spirv}/${name}.d
    COMMENT "Compiling ${name}"
    VERBATIM)
  list(APPEND all_words ${spirv}/${name}.inc)
  string(MAKE_C_IDENTIFIER ${name} array)
  string(APPEND arrays "constexpr uint32_t ${array}[]\n#include \"gpu/spirv/${name}.inc\"\n;\n")
  string(APPEND entries "{\"${name}\", ${array}},\n")
endforeach()
file(CONFIGURE OUTPUT ${spirv}/all.inc CONTENT "${arrays}constexpr BuiltInShader built_in_shaders[]{\n${entries}};\n")
add_custom_target(candela_shaders DEPENDS ${all_words})

candela_layer(gpu USES render)
add_dependencies(candela_gpu candela_shaders)
target_include_directories(candela_gpu PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(candela_gpu PRIVATE Vulkan::Loader ${CMAKE_DL_LIBS})
