// A walker's body is a column of spheres that floats a step above its feet. Walls push the spheres aside, and rays
// straight down find what it stands on, so anything lower than a step is simply climbed.

#include "runtime/walking.h"

namespace candela {
namespace {

constexpr dvec3 upward(0, 1, 0);
constexpr double radians_a_pixel = 0.0025;
constexpr double radians_a_second = 2.5;
constexpr double steepest_look = 1.5;
constexpr double fastest = 100;
constexpr double rising_speed = 4;  // Onto a step, in metres a second. At once would jolt the camera.

dvec3 nearest_on_triangle(const Queries::Corners& corners, const dvec3& point) {
    const dvec3 normal = unit_or_zero(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    bool inside = normal != dvec3(0);
    dvec3 nearest = corners[0];
    for (size_t i = 0; i < 3; ++i) {
        const dvec3 edge = corners[(i + 1) % 3] - corners[i];
        inside = inside && glm::dot(glm::cross(edge, point - corners[i]), normal) >= 0;
        const dvec3 on_edge =
            corners[i] +
            edge * std::clamp(glm::dot(point - corners[i], edge) / std::max(glm::dot(edge, edge), 1e-300), 0.0, 1.0);
        if (glm::distance(on_edge, point) < glm::distance(nearest, point)) nearest = on_edge;
    }
    return inside ? point - normal * glm::dot(point - corners[0], normal) : nearest;
}

class Body {
public:
    Body(Walker& walker, const dvec3& feet, Queries& queries, const Queries::Filter& blocks)
        : walker_(walker),
          feet_(feet),
          queries_(queries),
          blocks_(blocks),
          radius_(walker.radius),
          lowest_(walker.step + radius_),
          highest_(std::max<double>(walker.height - radius_, lowest_)) {}

    [[nodiscard]] const dvec3& feet() const { return feet_; }

    // It must not go further than half its radius.
    void move(double seconds) {
        dvec3& velocity = walker_.velocity;
        velocity.y = std::max(velocity.y - walker_.gravity * seconds, -fastest);
        const bool clings = walker_.grounded && velocity.y <= 0;
        feet_ += dvec3(velocity.x, clings ? 0 : velocity.y, velocity.z) * seconds;
        walker_.grounded = false;
        keep_clear();
        const std::optional<double> ground = velocity.y <= 0 ? find_ground(clings ? walker_.step : 0) : std::nullopt;
        if (!ground) return;
        const double rise = (rising_speed + glm::length(velocity)) * seconds;
        feet_.y = std::clamp(*ground, feet_.y - rise, feet_.y + rise);
        velocity.y = 0;
        walker_.grounded = true;
    }

private:
    // From the deepest contact on, so that a flat wall's inner edges never catch it.
    void keep_clear() {
        const std::vector<Queries::Corners> triangles =
            queries_.near(feet_ + upward * ((lowest_ + highest_) / 2), (highest_ - lowest_) / 2 + 2 * radius_, blocks_);
        const int gaps = static_cast<int>(std::clamp(std::ceil(2 * (highest_ - lowest_) / radius_), 1.0, 64.0));
        for (int round = 0; round < 6; ++round) {
            dvec3 away = upward * radius_;
            for (int i = 0; i <= gaps; ++i) {
                const dvec3 centre = feet_ + upward * std::lerp(lowest_, highest_, static_cast<double>(i) / gaps);
                for (const Queries::Corners& corners : triangles) {
                    const dvec3 offset = centre - nearest_on_triangle(corners, centre);
                    if (glm::dot(offset, offset) < glm::dot(away, away)) away = offset;
                }
            }
            const double depth = radius_ - glm::length(away);
            if (depth < 1e-6) return;
            push(unit_or_zero(away), depth);
        }
    }

    void push(const dvec3& normal, double depth) {
        const dvec3 aside(normal.x, 0, normal.z);
        if (std::abs(normal.y) < 0.9) {
            // Pushing only aside keeps it from creeping up what is too steep.
            feet_ += aside * (depth / std::max(glm::dot(aside, aside), 1e-9));
            return;
        }
        feet_ += normal * depth;
        if (walker_.velocity.y * normal.y < 0) walker_.velocity.y = 0;
    }

    // The highest that it may stand on, down to `below` its feet.
    std::optional<double> find_ground(double below) {
        std::optional<double> ground;
        for (const dvec2 aside : {dvec2(0, 0), dvec2(0.7, 0), dvec2(-0.7, 0), dvec2(0, 0.7), dvec2(0, -0.7)}) {
            const dvec3 top = feet_ + dvec3(aside.x * radius_, lowest_, aside.y * radius_);
            const std::optional<Queries::Hit> hit = queries_.cast(top, -upward, lowest_ + below + 1e-4, blocks_);
            if (!hit || hit->normal.y < std::cos(walker_.slope) || hit->distance < radius_ - 1e-4) continue;
            ground = std::max(ground.value_or(-HUGE_VAL), top.y - hit->distance);
        }
        return ground;
    }

    Walker& walker_;
    dvec3 feet_;
    Queries& queries_;
    const Queries::Filter& blocks_;
    double radius_;
    double lowest_;  // The heights of its spheres' centres.
    double highest_;
};

void tilt(Scene& scene, Entity camera, double angle) {
    Transform transform = *scene.find<Transform>(camera);
    const dvec3 ahead = glm::normalize(transform.rotation) * dvec3(0, 0, -1);
    const double pitch = std::asin(std::clamp(ahead.y, -1.0, 1.0));
    transform.rotation = glm::normalize(
        transform.rotation *
        glm::angleAxis(std::clamp(pitch + angle, -steepest_look, steepest_look) - pitch, dvec3(1, 0, 0)));
    scene.set(camera, transform);
}

}  // namespace

void steer(Scene& scene, Entity entity, const InputFrame& input) {
    using enum PadAxis;
    const auto held = [&](const char* key) { return input.down.contains(key) ? 1.0 : 0.0; };
    const dvec2 turn = -input.mouse * radians_a_pixel -
                       dvec2(input.axis(right_x) + held("right") - held("left"), input.axis(right_y)) *
                           (radians_a_second * input.seconds);
    if (turn.x != 0) {
        Transform transform = *scene.find<Transform>(entity);
        transform.rotation = glm::normalize(glm::angleAxis(turn.x, upward) * transform.rotation);
        scene.set(entity, transform);
    }
    for (const Entity child : scene.children(entity)) {
        if (turn.y != 0 && scene.has<Camera>(child)) tilt(scene, child, turn.y);
    }

    dvec2 wish(input.axis(left_x) + held("d") - held("a"),
               input.axis(left_y) + held("s") + held("down") - held("w") - held("up"));
    wish /= std::max(glm::length(wish), 1.0);
    const dvec3 right = unit_or_zero(dvec3(scene.world_from(entity)[0]) * dvec3(1, 0, 1));
    Walker walker = *scene.find<Walker>(entity);
    const double speed = std::min(walker.speed * (1 + 0.7 * held("left_shift")), fastest);
    const bool jumps = walker.grounded && held("space") + held("pad_a") > 0;
    walker.velocity = (right * wish.x + glm::cross(right, upward) * wish.y) * speed +
                      upward * (jumps ? walker.jump : walker.velocity.y);
    scene.set(entity, walker);
}

void walk(Scene& scene, Entity entity, double seconds, Queries& queries, const Queries::Filter& blocks) {
    Walker walker = *scene.find<Walker>(entity);
    const dvec3 start = scene.world_from(entity)[3];
    Body body(walker, start, queries, blocks);
    const double reach = (glm::length(walker.velocity) + walker.gravity * seconds) * seconds;
    const auto steps = static_cast<int>(std::max(std::ceil(2 * reach / walker.radius), std::ceil(seconds * 60 - 1e-6)));
    for (int i = 0; i < steps; ++i) body.move(seconds / steps);
    scene.set(entity, walker);
    if (glm::distance(body.feet(), start) > 1e-6) scene.place(entity, body.feet());
}

}  // namespace candela
