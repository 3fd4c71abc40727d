#include "io/image_file.h"
#include "io/load_model.h"
#include "support/files.h"
#include "support/random.h"
#include "support/set.h"

namespace candela::testing {
namespace {

class Obj : public ::testing::Test {
protected:
    Result<std::shared_ptr<const Model>> open(std::string_view text) { return load_model(folder.write("a.obj", text)); }
    Geometry geometry(std::string_view text) {
        return *value_or_fail(open(text))->meshes.at(0).primitives.at(0).geometry;
    }

    Folder folder;
};

std::vector<vec3> corners_of(const Geometry& geometry) {
    std::vector<vec3> corners;
    for (const uvec3& triangle : geometry.triangles) {
        for (int i = 0; i < 3; ++i) corners.push_back(geometry.vertices[triangle[i]].position);
    }
    return corners;
}

TEST_F(Obj, ReadsTheSameHoweverItWasSaved) {
    const std::vector<vec3> clean{{0, 0, 0}, {1.5f, 0, 0}, {0, 1, 0}};
    for (const char* text :
         {"v 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1 2 3\n", "\xef\xbb\xbfv 0 0 0\r\nv 1.5 0 0\r\nv 0 1 0\r\nf 1 2 3",
          "v 0 0 0\rv 1.5 0 0\rv 0 1 0\rf -3 -2 -1\r",
          "# made by hand\n  v\t0 0 0 \n\nv +15e-1 -0 0 # right\nv 0 1. .0\nf 1 2 \\\n3\n"}) {
        EXPECT_EQ(corners_of(geometry(text)), clean) << text;
    }
}

TEST_F(Obj, CutsAConcavePolygonWithoutOverlap) {
    Random random(8);
    for (int round = 0; round < 50; ++round) {
        const uint32_t count = 4 + random.below(20);
        std::vector<vec3> outline;
        std::string vertices;
        std::string face = "f";
        for (uint32_t i = 0; i < count; ++i) {
            const float angle = glm::two_pi<float>() * static_cast<float>(i) / static_cast<float>(count);
            outline.push_back(vec3(std::cos(angle), 0, std::sin(angle)) * random.between(0.2f, 1));
            vertices += formatted("v {} 0 {}\n", outline.back().x, outline.back().z);
            face += formatted(" {}", i + 1);
        }
        float area = 0;
        for (uint32_t i = 0; i < count; ++i) area += glm::length(glm::cross(outline[i], outline[(i + 1) % count]));
        const std::vector<vec3> corners = corners_of(geometry(vertices + face));
        float covered = 0;
        for (size_t i = 0; i < corners.size(); i += 3)
            covered += glm::length(glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]));
        ASSERT_NEAR(covered, area, 1e-4) << vertices;
    }
}

TEST_F(Obj, TakesItsMaterialFromTheLibrary) {
    value_or_fail(save_image(folder / "oak wood.png", Image<Rgba8>({2, 2}, Rgba8(200)), false));
    folder.write("a.mtl", "newmtl Oak\nKd 0.5 0.25 1\nKe 0 2 0\nd 0.5\nPm 1\nPr 0.3\nmap_Kd -s 2 2 oak wood.png\n");
    const auto model =
        value_or_fail(open("mtllib a.mtl\nusemtl Oak\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0.25\nf 1/1 2/1 3/1"));
    const Primitive& primitive = model->meshes.at(0).primitives.at(0);
    const Material& material = model->rest.materials[primitive.material];
    EXPECT_EQ(material.base_colour, vec4(0.5f, 0.25f, 1, 0.5f));
    EXPECT_EQ(material.emission, vec3(0, 2, 0));
    EXPECT_EQ(vec2(material.metallic, material.roughness), vec2(1, 0.3f));
    EXPECT_EQ(material.alpha_mode, AlphaMode::blend);
    EXPECT_EQ(material.texture(Slot::base_colour).scale, vec2(2));
    EXPECT_NE(material.texture(Slot::base_colour).image, nullptr);
    EXPECT_EQ(primitive.geometry->vertices[0].uv.y, 0.75f);
    EXPECT_TRUE(model->warnings.empty());
}

TEST_F(Obj, AStrongShineOverBlackIsAMetal) {
    for (const float shine : {0.5f, 0.9f}) {
        folder.write("a.mtl", formatted("newmtl a\nKd 0 0 0\nKs {} 0.5 0.5\n", shine));
        const Material material =
            value_or_fail(open("mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"))->rest.materials.back();
        EXPECT_EQ(vec2(material.metallic, material.base_colour.r), shine > 0.5f ? vec2(1, shine) : vec2(0));
    }
}

TEST_F(Obj, AMissingOrEmptyLibraryIsAWarning) {
    folder.write("empty.mtl", "");
    EXPECT_THAT(value_or_fail(open("mtllib empty.mtl\nusemtl oak\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"))->warnings,
                ::testing::Contains(HasSubstr("'oak'")));
    EXPECT_THAT(value_or_fail(open("mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"))->warnings,
                ::testing::Contains(HasSubstr("lost.mtl")));
}

TEST_F(Obj, BrokenGeometryIsAnErrorThatNamesTheLine) {
    for (const char* line : {"f 1 2 9", "f 0 1 2", "f 1 2 -9", "v 1 x 0", "f 1 2 3x"}) {
        const std::string message = message_of(open(formatted("v 0 0 0\nv 1 0 0\nv 0 1 0\n{}\nf 1 2 3\n", line)));
        EXPECT_THAT(message, ::testing::AllOf(HasSubstr("a.obj"), HasSubstr("line 4"))) << line;
    }
}

TEST_F(Obj, SmoothingGroupsShareNormalsAndKeepApart) {
    const auto normal_count = [&](const char* second) {
        const Geometry fold =
            geometry(formatted("v 0 0 0\nv 0 1 0\nv 1 0 0\nv 0 0 1\ns 1\nf 1 3 2\ns {}\nf 1 2 4", second));
        return std::pair(fold.vertices.size(), fold.vertices[0].normal);
    };
    EXPECT_EQ(normal_count("1").first, 4);
    EXPECT_TRUE(near(normal_count("1").second, glm::normalize(vec3(1, 0, 1)), 1e-5f));
    EXPECT_EQ(normal_count("2"), std::pair(size_t{6}, vec3(0, 0, 1)));
}

TEST_F(Obj, ObjectsAreNodesAndVerticesAloneAreACloud) {
    const auto model = value_or_fail(open("v 0 0 0\nv 1 0 0\nv 0 1 0\no cup\nf 1 2 3\no spoon\nl 1 2\no cup\nf 3 2 1"));
    ASSERT_EQ(model->nodes.size(), 2);
    EXPECT_EQ(model->nodes[1].name, "spoon");
    EXPECT_EQ(model->meshes[0].primitives.at(0).geometry->triangles.size(), 2);
    EXPECT_TRUE(near(geometry("v 0 0 0\nv 8 4 2\nv -1.#IND 9 9").bounds.size(), {8, 4, 2}, 0.05f));
}

TEST_F(Obj, BlendersOwnUsesOfStatementsHoldOnlyInItsLibraries) {
    value_or_fail(save_image(folder / "a.png", Image<Rgba8>({1, 1}, Rgba8(55)), false));
    for (const bool blender : {false, true}) {
        folder.write("a.mtl", formatted("# {}\nnewmtl a\nKa 1 1 1\nillum 3\nmap_Ns a.png -s 3 3\n",
                                        blender ? "Blender 4" : "Other"));
        const Material material =
            value_or_fail(open("mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"))->rest.materials.back();
        EXPECT_EQ(material.metallic, blender ? 1 : 0);
        EXPECT_EQ(material.texture(Slot::metal_roughness).image->level(0)[0].g, blender ? 55 : 200);
        EXPECT_EQ(material.texture(Slot::metal_roughness).scale, vec2(3));
    }
}

TEST_F(Obj, AModelThatWouldBeWhollyInvisibleIsOpaque) {
    folder.write("a.mtl", "newmtl a\nd 0\nnewmtl b\n");
    const std::string text = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    EXPECT_EQ(value_or_fail(open(text))->rest.materials[0].base_colour.a, 1);
    EXPECT_EQ(value_or_fail(open(text + "usemtl b\nf 1 2 3"))->rest.materials[0].base_colour.a, 0);
}

}  // namespace
}  // namespace candela::testing
