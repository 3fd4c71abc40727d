find_package(VulkanLoader REQUIRED)
find_program(GLSLC glslc REQUIRED)

# Each shader becomes a list of words that its pass includes, so the program needs no files beside it.
set(CANDELA_GLSLC ${GLSLC} --target-env=vulkan1.3 -std=460 -Werror -I ${PROJECT_SOURCE_DIR}/src CACHE INTERNAL "")
file(GLOB shaders CONFIGURE_DEPENDS passes/*.comp)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/gpu/spirv)
foreach(shader IN LISTS shaders)
  cmake_path(GET shader STEM name)
  set(words ${PROJECT_BINARY_DIR}/generated/gpu/spirv/${name}.inc)
  add_custom_command(
    OUTPUT ${words}
    COMMAND ${CANDELA_GLSLC} -O -mfmt=num -MD -MF ${words}.d ${shader} -o ${words}
    DEPENDS ${shader}
    DEPFILE ${words}.d
    COMMENT "Compiling ${name}.comp"
    VERBATIM)
  list(APPEND all_words ${words})
endforeach()
add_custom_target(candela_shaders DEPENDS ${all_words})

candela_layer(gpu USES render)
add_dependencies(candela_gpu candela_shaders)
target_include_directories(candela_gpu PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(candela_gpu PRIVATE Vulkan::Loader ${CMAKE_DL_LIBS})
