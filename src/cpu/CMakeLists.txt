find_package(embree 4 REQUIRED)

candela_layer(cpu USES render EXCLUDE path/kernel/kernel.cpp)
target_link_libraries(candela_cpu PRIVATE embree)

# The kernel is built once for each instruction set. Each copy is then sealed, with every symbol but its entry made
# local. Otherwise the linker could keep the AVX-512 copy of an inline function for the whole program.
set(flags_sse2 "")
set(flags_avx2 -march=x86-64-v3)
set(flags_avx512 -march=x86-64-v4)
set(sets sse2 avx2 avx512)
# A sanitised copy takes minutes to build, so one stands for all.
if(CANDELA_SANITIZE)
  set(sets avx2)
  foreach(other sse2 avx512)
    target_link_options(candela_cpu INTERFACE LINKER:--defsym=candela_trace_wave_${other}=candela_trace_wave_avx2)
  endforeach()
endif()
foreach(set IN LISTS sets)
  add_library(candela_kernel_${set} OBJECT path/kernel/kernel.cpp)
  target_link_libraries(candela_kernel_${set} PRIVATE candela_render embree)
  target_compile_definitions(candela_kernel_${set} PRIVATE CANDELA_KERNEL=candela_trace_wave_${set})
  target_compile_options(candela_kernel_${set} PRIVATE ${flags_${set}} -ffp-contract=fast -fno-gnu-unique -Wno-psabi)
  add_custom_command(
    OUTPUT kernel_${set}.o
    COMMAND ${CMAKE_LINKER} -r --force-group-allocation $<TARGET_OBJECTS:candela_kernel_${set}> -o kernel_${set}.o
    COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol=candela_trace_wave_${set} kernel_${set}.o
    DEPENDS candela_kernel_${set} $<TARGET_OBJECTS:candela_kernel_${set}>
    COMMENT "Sealing the ${set} kernel"
    VERBATIM)
  target_sources(candela_cpu PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/kernel_${set}.o)
endforeach()
