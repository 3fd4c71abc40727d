#include "engine/batch/transforms.h"

#include <nlohmann/json.hpp>

#include "core/limits.h"
#include "scene/posed_model.h"

namespace candela {
namespace {

using nlohmann::ordered_json;

template <int columns, int rows>
ordered_json as_rows(const glm::mat<columns, rows, double>& matrix) {
    ordered_json all;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) all[row][column] = matrix[column][row];
    }
    return all;
}

// A frame's own values stand before the file's.
Camera lens_of(const ordered_json& frame, const ordered_json& file) {
    const auto number = [&](const char* key, double absent = 0) { return frame.value(key, file.value(key, absent)); };
    const dvec2 size(number("w"), number("h"));
    const dvec2 centre(number("cx", size.x / 2), number("cy", size.y / 2));
    if (size.y > 0 && glm::distance(centre, size / 2.0) > 1)
        fail("cx and cy lie off the picture's middle, which Candela's cameras can't");
    for (const char* key : {"k1", "k2", "k3", "k4", "p1", "p2"}) {
        if (number(key) != 0) fail("{} is not 0, and Candela's cameras have no distortion", key);
    }
    // With only a width's angle and no size, the picture is square, as NeRF's own are.
    const double focal = number("fl_y", number("fl_x"));
    const double slope = focal > 0 && size.y > 0        ? size.y / 2 / focal
                         : number("camera_angle_y") > 0 ? std::tan(number("camera_angle_y") / 2)
                                                        : std::tan(number("camera_angle_x") / 2) *
                                                              (size.x > 0 && size.y > 0 ? size.y / size.x : 1);
    if (!(slope > 1e-6 && slope < 1e3)) fail("it needs fl_y and h, or a camera_angle_x in radians");
    return {.name = std::filesystem::path(frame.value("file_path", "")).stem().string(),
            .vertical_fov = static_cast<float>(2 * std::atan(slope))};
}

}  // namespace

std::vector<PlacedCamera> parse_transforms(Bytes bytes) {
    refuse_placeholder(bytes);
    const auto within_limit = [](int depth, ordered_json::parse_event_t /*event*/, const ordered_json& /*value*/) {
        if (std::cmp_greater(depth, limits::nesting)) fail("it is nested too deep: the limit is {}", limits::nesting);
        return true;
    };
    const ordered_json file = ordered_json::parse(as_text(bytes), within_limit);
    if (!file.contains("frames") || file["frames"].empty()) fail("it has no frames");
    Snapshot found;
    for (const ordered_json& frame : file["frames"]) {
        const auto add = [&] {
            dmat4 matrix(1);
            for (int i = 0; i < 12; ++i)
                matrix[i % 4][i / 4] = frame.at("transform_matrix").at(i / 4).at(i % 4).get<double>();
            if (!(glm::determinant(matrix) > 0)) fail("its transform_matrix is flat or mirrored");
            if (!is_place(dvec3(matrix[3]))) fail("its transform_matrix puts it at no place");
            add_camera(found, lens_of(frame, file), "", matrix);
        };
        value_or_fail(guarded(add, formatted("frames[{}]", found.cameras.size())));
    }
    return found.cameras;
}

std::vector<PlacedCamera> read_transforms(const std::filesystem::path& path) {
    const auto read = [&] {
        const MappedFile mapped(path);
        return parse_transforms(mapped.bytes());
    };
    return value_or_fail(guarded(read, path.string()));
}

void write_transforms(const std::filesystem::path& path, std::span<const FilmedPicture> pictures, uvec2 size) {
    const dvec2 half = dvec2(size) / 2.0;
    const auto focal_of = [&](const FilmedPicture& picture) {
        return half.y / std::tan(picture.camera.camera.vertical_fov / 2.0);
    };
    const auto intrinsics = [&](double focal) {
        return ordered_json{{"camera_angle_x", 2 * std::atan(half.x / focal)}, {"fl_x", focal}, {"fl_y", focal}};
    };
    ordered_json file = intrinsics(focal_of(pictures[0]));
    file.update({{"cx", half.x}, {"cy", half.y}, {"w", size.x}, {"h", size.y}});
    const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
    for (const FilmedPicture& picture : pictures) {
        if (picture.camera.camera.orthographic)
            fail_usage("{}: it can't describe an orthographic camera; --fov makes one perspective", path.string());
        const double focal = focal_of(picture);
        const dmat4& world_from_view = picture.camera.world_from_view;
        ordered_json frame{{"file_path", std::filesystem::absolute(picture.path).lexically_proximate(folder).string()},
                           {"time", picture.time},
                           {"transform_matrix", as_rows(world_from_view)}};
        if (focal != focal_of(pictures[0])) frame.update(intrinsics(focal));
        // OpenCV's camera looks along +Z with Y down, and its pixels' centres are whole numbers.
        const dmat4 camera_from_world = dmat4(dmat3(1, 0, 0, 0, -1, 0, 0, 0, -1)) * glm::inverse(world_from_view);
        const dvec3 shift = camera_from_world[3];
        frame["opencv"] = {{"K", as_rows(dmat3(focal, 0, 0, 0, focal, 0, half.x - 0.5, half.y - 0.5, 1))},
                           {"R", as_rows(dmat3(camera_from_world))},
                           {"t", {shift.x, shift.y, shift.z}}};
        file["frames"].push_back(std::move(frame));
    }
    value_or_fail(write_file(path, as_bytes(file.dump(1, ' ', false, ordered_json::error_handler_t::replace) + "\n")));
}

}  // namespace candela
