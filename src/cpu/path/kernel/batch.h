#pragma once

// A wave's records, a register's worth at a time.

#include "cpu/kernel/batches.h"
#include "cpu/path/wave.h"

namespace candela::lanes {

using Start = StartOf<Uint, Float>;
using StoredPath = shading::PathRecord;
using StoredHit = shading::HitRecord;
using StoredShadow = shading::ShadowRecord;

// Adds the chosen lanes' records to a list.
template <class Stored, class Wide>
WIDE void append(Stored* list, size_t& count, const Wide& wide, Mask chosen) {
    const std::array<Stored, lane_count> records = unzip<Stored>(wide);
    for_each_lane(chosen, [&](size_t lane) { list[count++] = records[lane]; });
}

// Calls visit(slot, value) for each chosen lane.
template <class Visit>
WIDE void for_each_value(Mask chosen, Uint slot, const Vec3& value, const Visit& visit) {
    struct Plain {
        vec3 value;
        uint32_t slot;
    };
    struct Wide {
        Vec3 value;
        Uint slot;
    };
    if (!some(chosen)) return;
    const std::array<Plain, lane_count> records = unzip<Plain>(Wide{value, slot});
    for_each_lane(chosen, [&](size_t lane) { visit(records[lane].slot, records[lane].value); });
}

}  // namespace candela::lanes
