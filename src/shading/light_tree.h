// Choosing among lamps and emissive triangles by walking down a tree of bounds
// (Conty Estevez and Kulla, "Importance Sampling of Many Lights with Adaptive Tree Splitting", 2018).

// The cosine of max(0, a - b).
SHADING Float cos_of_gap(Float cos_a, Float sin_a, Float cos_b, Float sin_b) {
    return select(cos_a > cos_b, Float(1.0f), cos_a * cos_b + sin_a * sin_b);
}

// It is 0 only where no light under the branch can reach. A zero `normal` takes light from all sides.
SHADING Float branch_worth(In(LightBranch) branch, Vec3 position, Vec3 normal) {
    Vec3 to_centre = branch.centre - position;
    Float distance_squared = max(dot(to_centre, to_centre), Float(1e-20f));
    Float inverse_distance = 1.0f / sqrt(distance_squared);
    Float sin_size = min(branch.radius * inverse_distance, Float(1.0f));
    Float cos_size = select(sin_size < 1.0f, sine_of(sin_size), Float(-1.0f));
    sin_size = select(sin_size < 1.0f, sin_size, Float(0.0f));

    Float cos_axis = -dot(to_centre, branch.axis) * inverse_distance;
    cos_axis = select(branch.two_sided != 0u, abs(cos_axis), cos_axis);
    Float cos_off = cos_of_gap(cos_axis, sine_of(cos_axis), branch.cos_spread, sine_of(branch.cos_spread));
    Float leaving = cos_of_gap(cos_off, sine_of(cos_off), cos_size, sin_size);

    Float cos_normal = select(dot(normal, normal) > 0.0f, dot(to_centre, normal) * inverse_distance, Float(1.0f));
    Float arriving = cos_of_gap(cos_normal, sine_of(cos_normal), cos_size, sin_size);
    Float worth = branch.intensity * max(leaving, Float(1e-3f)) * max(arriving, Float(1e-3f)) /
                  max(distance_squared, 0.25f * square(branch.radius));
    return select(leaving >= branch.cos_reach && arriving > -1e-3f, worth, Float(0.0f));
}

// The chances of the left and right branches. Both are 0 where neither can bring light.
SHADING Vec2 branch_chances(In(LightNode) node, Vec3 position, Vec3 normal) {
    Vec2 worths = Vec2(branch_worth(node.left, position, normal), branch_worth(node.right, position, normal));
    return worths / max(worths.x + worths.y, Float(1e-30f));
}

struct LightChoice {
    Uint light;
    Float chance;  // 0 where no light was found.
};

SHADING LightChoice choose_light(In(Tables) tables, Vec3 position, Vec3 normal, Float u) {
    Uint at = 0u;
    Float chance = 1.0f;
    for (Mask walking = true; some(walking); walking = !has(at, branch_is_leaf)) {
        LightNode node = FETCH(LightNode, tables.light_nodes, select(walking, at, Uint(0u)));
        Vec2 chances = branch_chances(node, position, normal);
        Mask left = u < chances.x;
        Float taken = select(left, chances.x, chances.y);
        u = reuse(u, select(left, Float(0.0f), chances.x), taken);
        chance = select(walking, chance * taken, chance);
        at = select(walking,
                    select(taken > 0.0f, select(left, node.left.child, node.right.child), Uint(branch_is_leaf)), at);
    }
    return LightChoice(at & (branch_is_leaf - 1u), chance);
}

// The chance that choose_light() gives a light. Its `trail` has a 1 for each right turn, from the lowest bit.
SHADING Float light_chance(In(Tables) tables, Vec3 position, Vec3 normal, Uint trail, Mask wanted) {
    Uint at = 0u;
    Float chance = select(wanted, Float(1.0f), Float(0.0f));
    for (Mask walking = wanted; some(walking); walking = walking && !has(at, branch_is_leaf)) {
        LightNode node = FETCH(LightNode, tables.light_nodes, select(walking, at, Uint(0u)));
        Vec2 chances = branch_chances(node, position, normal);
        Mask right = has(trail, 1u);
        chance = select(walking, chance * select(right, chances.y, chances.x), chance);
        at = select(right, node.right.child, node.left.child);
        trail = trail >> 1u;
    }
    return chance;
}

SHADING LightSample sample_light_tree(In(Tables) tables, Vec3 position, Vec3 normal, Float u_choice, Vec2 u_point) {
    LightChoice choice = choose_light(tables, position, normal, u_choice);
    Mask found = choice.chance > 0.0f;
    Mask lamp = found && choice.light < tables.lamp_count;
    Mask triangle = found && !lamp;
    LightSample light = LightSample(Vec3(0.0f, 1.0f, 0.0f), Float(0.0f), Vec3(0.0f), Float(0.0f));
    if (some(triangle)) {
        Uint index = select(triangle, choice.light - tables.lamp_count, Uint(0u));
        light = emitter_light(tables, FETCH(EmitterRecord, tables.emitters, index), position, u_point);
    }
    if (some(lamp)) {
        LightSample other = lamp_light(FETCH(LampRecord, tables.lamps, select(lamp, choice.light, Uint(0u))), position);
        light = LightSample(select(lamp, other.direction, light.direction),
                            select(lamp, other.distance * 0.99999f, light.distance),
                            select(lamp, other.value, light.value), select(lamp, Float(0.0f), light.density));
    }
    light.value = select(found, light.value / choice.chance, Vec3(0.0f));
    light.density *= choice.chance;
    return light;
}
