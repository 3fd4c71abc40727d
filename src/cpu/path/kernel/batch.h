#pragma once

// A wave's records, a register's worth at a time.

#include "cpu/path/wave.h"
#include "shading/lanes.h"

namespace candela::lanes {

using Start = StartOf<Uint, Float>;
using StoredPath = shading::PathRecord;
using StoredHit = shading::HitRecord;
using StoredShadow = shading::ShadowRecord;

// Calls visit(indices, live) for each batch of [first, end). Spare lanes repeat the last index.
template <class Visit>
WIDE void for_each_batch(size_t first, size_t end, const Visit& visit) {
    for (size_t i = first; i < end; i += lane_count) {
        const Uint indices = lane_numbers() + static_cast<uint32_t>(i);
        visit(min(indices, Uint(static_cast<uint32_t>(end - 1))), indices < static_cast<uint32_t>(end));
    }
}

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
