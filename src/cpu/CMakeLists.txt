find_package(embree 4 REQUIRED)

candela_layer(cpu USES render EXCLUDE path/kernel/kernel.cpp raster/kernel/kernel.cpp)
target_link_libraries(candela_cpu PRIVATE embree)

set(flags_sse2 "")
set(flags_avx2 -march=x86-64-v3)
set(flags_avx512 -march=x86-64-v4)
set(all_sets sse2 avx2 avx512)
# A sanitised copy takes minutes to build, so one stands for all.
set(CANDELA_ONE_KERNEL "" CACHE STRING "The one instruction set to build the kernels for, which is quicker")
if(CANDELA_SANITIZE)
  set(CANDELA_ONE_KERNEL avx2)
endif()

# A kernel is built once for each instruction set. Each copy is then sealed, with every symbol but its entry made
# local. Otherwise the linker could keep the AVX-512 copy of an inline function for the whole program.
function(candela_kernel folder entry)
  foreach(set IN LISTS all_sets)
    if(CANDELA_ONE_KERNEL AND NOT set STREQUAL CANDELA_ONE_KERNEL)
      target_link_options(candela_cpu INTERFACE LINKER:--defsym=${entry}_${set}=${entry}_${CANDELA_ONE_KERNEL})
      continue()
    endif()
    set(name candela_${folder}_${set})
    add_library(${name} OBJECT ${folder}/kernel/kernel.cpp)
    target_link_libraries(${name} PRIVATE candela_render embree)
    target_compile_definitions(${name} PRIVATE CANDELA_KERNEL=${entry}_${set})
    target_compile_options(${name} PRIVATE ${flags_${set}} -ffp-contract=fast -fno-gnu-unique -Wno-psabi)
    add_custom_command(
      OUTPUT ${name}.o
      COMMAND ${CMAKE_LINKER} -r --force-group-allocation $<TARGET_OBJECTS:${name}> -o ${name}.o
      COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol=${entry}_${set} ${name}.o
      DEPENDS ${name} $<TARGET_OBJECTS:${name}>
      COMMENT "Sealing the ${set} ${folder} kernel"
      VERBATIM)
    target_sources(candela_cpu PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  endforeach()
endfunction()

candela_kernel(path candela_trace_wave)
candela_kernel(raster candela_raster_kernel)
