#include <unordered_map>

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/commonMetaData.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include "io/assimp/imported.h"
#include "io/maps.h"
#include "io/mesh/weld.h"

namespace candela {
namespace {

// Assimp is given the one file's bytes. Its textures are found as any model's are.
// NOLINTBEGIN(readability-identifier-naming)
class NoFiles final : public Assimp::IOSystem {
public:
    bool Exists(const char* /*path*/) const override { return false; }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* /*path*/, const char* /*mode*/) override { return nullptr; }
    void Close(Assimp::IOStream* /*file*/) override {}
};
// NOLINTEND(readability-identifier-naming)

vec3 to_glm(const aiVector3D& v) { return {v.x, v.y, v.z}; }
dmat4 to_glm(const aiMatrix4x4& m) { return glm::transpose(glm::make_mat4(&m.a1)); }

class Converter {
public:
    Converter(const aiScene& scene, bool is_fbx) : scene_(scene), is_fbx_(is_fbx) {
        aiString generator;
        by_blender_ = scene.mMetaData != nullptr && scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator) &&
                      std::string_view(generator.C_Str()).contains("Blender");
    }

    Imported convert() {
        add_nodes();
        for (const aiMaterial* material : std::span(scene_.mMaterials, scene_.mNumMaterials)) add_material(*material);
        for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) add_mesh(*mesh);
        for (const aiCamera* camera : std::span(scene_.mCameras, scene_.mNumCameras)) add_camera(*camera);
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations))
            add_animation(*animation);
        // These formats hold an image as the bytes of its file.
        for (const aiTexture* image : std::span(scene_.mTextures, scene_.mNumTextures))
            result_.images.emplace_back(reinterpret_cast<const char*>(image->pcData),
                                        image->mHeight == 0 ? image->mWidth : 0);
        result_.lights = scene_.mNumLights;
        return std::move(result_);
    }

private:
    void add_nodes() {
        sources_ = {scene_.mRootNode};
        result_.nodes.resize(1);
        for (size_t i = 0; i < sources_.size(); ++i) {
            const aiNode& source = *sources_[i];
            ImportedNode& node = result_.nodes[i];
            node.name = source.mName.C_Str();
            node.matrix = to_glm(source.mTransformation);
            node.meshes.assign(source.mMeshes, source.mMeshes + source.mNumMeshes);
            by_name_.try_emplace(node.name, i);
            sources_.append_range(std::span(source.mChildren, source.mNumChildren));
            result_.nodes.resize(sources_.size(), {.parent = NodeId(i)});
        }
    }

    [[nodiscard]] std::optional<uint32_t> node_named(std::string_view name) const {
        const auto found = by_name_.find(std::string(name));
        return found == by_name_.end() ? std::nullopt : std::optional(found->second);
    }

    [[nodiscard]] ImportedMap map_of(const aiMaterial& material, std::initializer_list<aiTextureType> kinds) const {
        for (const aiTextureType kind : kinds) {
            aiString path;
            unsigned uv_set = 0;
            std::array modes{aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
            if (material.GetTexture(kind, 0, &path, nullptr, &uv_set, nullptr, nullptr, modes.data()) != AI_SUCCESS ||
                path.length == 0)
                continue;
            const auto wrap = [](aiTextureMapMode mode) {
                return mode == aiTextureMapMode_Wrap     ? Wrap::repeat
                       : mode == aiTextureMapMode_Mirror ? Wrap::mirror
                                                         : Wrap::clamp;
            };
            aiUVTransform placement;
            material.Get(AI_MATKEY_UVTRANSFORM(kind, 0), placement);
            const int embedded = scene_.GetEmbeddedTextureAndIndex(path.C_Str()).second;
            return {.reference = path.C_Str(),
                    .embedded = embedded < 0 ? std::nullopt : std::optional<uint32_t>(embedded),
                    .wrap_u = wrap(modes[0]),
                    .wrap_v = wrap(modes[1]),
                    .uv_set = uv_set == 1 ? 1u : 0u,
                    .offset = {placement.mTranslation.x, 1 - placement.mScaling.y - placement.mTranslation.y},
                    .scale = {placement.mScaling.x, placement.mScaling.y},
                    .inverted = kind == aiTextureType_SHININESS && !by_blender_};
        }
        return {};
    }

    void add_material(const aiMaterial& source) {
        const auto number = [&](const char* key, unsigned kind, unsigned index) -> std::optional<float> {
            float value = 0;
            return source.Get(key, kind, index, value) == AI_SUCCESS && std::isfinite(value) ? std::optional(value)
                                                                                             : std::nullopt;
        };
        const auto colour = [&](const char* key, unsigned kind, unsigned index) -> std::optional<vec3> {
            aiColor3D value;
            const bool found =
                source.Get(key, kind, index, value) == AI_SUCCESS && is_finite(vec3(value.r, value.g, value.b));
            return found ? std::optional(vec3(value.r, value.g, value.b)) : std::nullopt;
        };
        ImportedMaterial& material = result_.materials.emplace_back(source.GetName().C_Str());
        material.maps = {map_of(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}),
                         map_of(source, {aiTextureType_OPACITY}),
                         map_of(source, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}),
                         map_of(source, {aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_SHININESS}),
                         map_of(source, {aiTextureType_METALNESS}),
                         map_of(source, {aiTextureType_NORMAL_CAMERA, aiTextureType_NORMALS, aiTextureType_HEIGHT})};

        // A map takes its colour's place. Exporters disagree on which end of opacity is which, so 0 is taken as 1.
        const vec3 diffuse =
            colour(AI_MATKEY_BASE_COLOR).value_or(colour(AI_MATKEY_COLOR_DIFFUSE).value_or(vec3(0.6f)));
        const float opacity = number(AI_MATKEY_OPACITY).value_or(1);
        material.colour = {material.maps[0].reference.empty() ? diffuse : vec3(1), opacity > 0 ? opacity : 1};
        material.emission = colour(AI_MATKEY_COLOR_EMISSIVE).value_or(vec3(0));
        material.roughness =
            number(AI_MATKEY_ROUGHNESS_FACTOR)
                .value_or(number(AI_MATKEY_SHININESS).transform(roughness_from_exponent).value_or(0.5f));
        material.metallic =
            number(AI_MATKEY_METALLIC_FACTOR).value_or(by_blender_ ? number(AI_MATKEY_REFLECTIVITY).value_or(0) : 0);
    }

    void add_mesh(const aiMesh& source) {
        ImportedMesh& mesh = result_.meshes.emplace_back(source.mMaterialIndex);
        // Beside a colour map, a vertex's colour is mostly a mask for some game's shader.
        const bool coloured = source.HasVertexColors(0) && result_.materials[mesh.material].maps[0].reference.empty();
        const std::vector<std::vector<Influence>> influences = read_skin(source, mesh);
        const Welded welded = weld_corners(source, influences);
        const size_t most = std::ranges::fold_left(
            influences, size_t{0}, [](size_t so_far, const auto& each) { return std::max(so_far, each.size()); });
        mesh.vertices.reserve(welded.sources.size());
        for (const uint32_t i : welded.sources) {
            const auto uv = [&](int set) {
                return vec2(source.mTextureCoords[set][i].x, 1 - source.mTextureCoords[set][i].y);
            };
            Vertex& vertex = mesh.vertices.emplace_back(to_glm(source.mVertices[i]));
            if (source.HasNormals()) vertex.normal = to_glm(source.mNormals[i]);
            if (source.HasTextureCoords(0)) vertex.uv = uv(0);
            if (coloured || source.HasTextureCoords(1))
                mesh.extras.emplace_back().uv = source.HasTextureCoords(1) ? uv(1) : vertex.uv;
            if (coloured) mesh.extras.back().colour = {linear_from_srgb(glm::make_vec3(&source.mColors[0][i].r)), 1};
            if (most > 0) mesh.influences.append_range(influences[i]);
            mesh.influences.resize(most * mesh.vertices.size());
        }
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            const auto corner = [&](size_t i) { return welded.numbers[face.mIndices[i]]; };
            if (face.mNumIndices == 1) mesh.points.push_back(corner(0));
            if (face.mNumIndices == 2) mesh.lines.emplace_back(corner(0), corner(1));
            if (face.mNumIndices == 3) mesh.triangles.emplace_back(corner(0), corner(1), corner(2));
        }
        for (const aiAnimMesh* shape : std::span(source.mAnimMeshes, source.mNumAnimMeshes)) {
            ImportedMorph& morph = mesh.morphs.emplace_back();
            mesh.weights.push_back(shape->mWeight);
            if (shape->mNumVertices != source.mNumVertices) continue;
            for (const uint32_t i : welded.sources) {
                if (shape->HasPositions())
                    morph.positions.emplace_back(to_glm(shape->mVertices[i] - source.mVertices[i]));
                if (shape->HasNormals() && source.HasNormals())
                    morph.normals.emplace_back(to_glm(shape->mNormals[i] - source.mNormals[i]));
            }
        }
    }

    // Assimp gives each corner a vertex of its own, and its step that joins them takes most of its time.
    static Welded weld_corners(const aiMesh& source, const std::vector<std::vector<Influence>>& influences) {
        std::vector<const aiVector3D*> streams{source.mNormals, source.mTextureCoords[0], source.mTextureCoords[1]};
        for (const aiAnimMesh* shape : std::span(source.mAnimMeshes, source.mNumAnimMeshes)) {
            if (shape->mNumVertices == source.mNumVertices)
                streams.insert(streams.end(), {shape->mVertices, shape->mNormals});
        }
        std::erase(streams, nullptr);
        const auto alike = [&](size_t a, size_t b) {
            return std::ranges::all_of(streams, [&](const aiVector3D* stream) { return stream[a] == stream[b]; }) &&
                   (!source.HasVertexColors(0) || source.mColors[0][a] == source.mColors[0][b]) &&
                   (influences.empty() || influences[a] == influences[b]);
        };
        static_assert(sizeof(aiVector3D) == sizeof(vec3));
        return weld({reinterpret_cast<const vec3*>(source.mVertices), source.mNumVertices}, alike);
    }

    // It adds the joints, and gives what moves each corner.
    std::vector<std::vector<Influence>> read_skin(const aiMesh& source, ImportedMesh& mesh) const {
        std::vector<std::vector<Influence>> influences(source.HasBones() ? source.mNumVertices : 0);
        for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
            const std::optional<uint32_t> node = node_named(bone->mName.C_Str());
            if (!node) continue;
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
                influences.at(weight.mVertexId).emplace_back(mesh.joints.size(), weight.mWeight);
            }
            mesh.joints.emplace_back(*node);
            mesh.joint_from_mesh.push_back(to_glm(bone->mOffsetMatrix));
        }
        return influences;
    }

    void add_camera(const aiCamera& camera) {
        const std::optional<uint32_t> node = node_named(camera.mName.C_Str());
        const float aspect = camera.mAspect > 0 ? camera.mAspect : 1;
        // Assimp's FBX reader gives half of the angle, and its COLLADA reader all of it.
        const float fov = 2 * std::atan(std::tan(camera.mHorizontalFOV / (is_fbx_ ? 1 : 2)) / aspect);
        if (!node || !(fov > 0 || camera.mOrthographicWidth > 0)) return;
        result_.nodes[*node].camera =
            camera.mOrthographicWidth > 0 ? vec2(0, camera.mOrthographicWidth / aspect) : vec2(fov, 0);
        const dvec3 back = -to_glm(camera.mLookAt);
        const dvec3 up = to_glm(camera.mUp);
        result_.nodes[*node].camera_axes = dmat3(glm::cross(up, back), up, back);
    }

    void add_animation(const aiAnimation& source) {
        ImportedAnimation& animation = result_.animations.emplace_back(source.mName.C_Str());
        const double ticks = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25;
        const auto add = [&]<class Key>(uint32_t node, const char* path, std::span<Key> keys, const auto& values_of) {
            ImportedChannel channel{node, path};
            for (const Key& key : keys) {
                const auto time = static_cast<float>(key.mTime / ticks);
                if (!std::isfinite(time) || (!channel.times.empty() && time < channel.times.back())) continue;
                channel.times.push_back(time);
                channel.values.append_range(values_of(key));
            }
            if (!channel.times.empty()) animation.channels.push_back(std::move(channel));
        };
        for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
            const std::optional<uint32_t> node = node_named(channel->mNodeName.C_Str());
            if (!node) continue;
            make_animated(*node);
            const auto triple = [](const aiVectorKey& key) {
                return std::array{key.mValue.x, key.mValue.y, key.mValue.z};
            };
            add(*node, "translation", std::span(channel->mPositionKeys, channel->mNumPositionKeys), triple);
            add(*node, "scale", std::span(channel->mScalingKeys, channel->mNumScalingKeys), triple);
            add(*node, "rotation", std::span(channel->mRotationKeys, channel->mNumRotationKeys),
                [](const aiQuatKey& key) {
                    return std::array{key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w};
                });
        }
        for (const aiMeshMorphAnim* channel : std::span(source.mMorphMeshChannels, source.mNumMorphMeshChannels)) {
            // FBX's are named "node*number".
            const std::string_view name = channel->mName.C_Str();
            const std::optional<uint32_t> node = node_named(name.substr(0, name.rfind('*')));
            if (!node || result_.nodes[*node].meshes.empty()) continue;
            std::vector<float> weights = result_.meshes[result_.nodes[*node].meshes[0]].weights;
            add(*node, "weights", std::span(channel->mKeys, channel->mNumKeys), [&](const aiMeshMorphKey& key) {
                for (size_t i = 0; i < key.mNumValuesAndWeights; ++i) {
                    if (key.mValues[i] < weights.size()) weights[key.mValues[i]] = static_cast<float>(key.mWeights[i]);
                }
                return weights;
            });
        }
    }

    void make_animated(uint32_t node) {
        aiVector3D scale;
        aiQuaternion turn;
        aiVector3D place;
        sources_[node]->mTransformation.Decompose(scale, turn, place);
        result_.nodes[node].transform = {to_glm(place), dquat(turn.w, turn.x, turn.y, turn.z), to_glm(scale)};
        result_.nodes[node].matrix.reset();
    }

    const aiScene& scene_;
    bool is_fbx_;
    bool by_blender_ = false;
    std::vector<const aiNode*> sources_;
    std::unordered_map<std::string, uint32_t> by_name_;
    Imported result_;
};

}  // namespace

Imported import_with_assimp(Bytes bytes, const char* format, bool stand_up) {
    // The process ends with this call, and sooner than millions of faces could be freed.
    Assimp::Importer& importer = *new Assimp::Importer;
    importer.SetIOHandler(new NoFiles);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, !stand_up);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, !stand_up);
    constexpr unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType;
    const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), steps, format);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        if (std::string_view(importer.GetErrorString()).contains("bad_alloc")) throw std::bad_alloc();
        fail("{}", importer.GetErrorString());
    }
    Imported imported = Converter(*scene, std::string_view(format) == "fbx").convert();
    // FBX counts in centimetres, times this.
    if (float factor = 0; scene->mMetaData != nullptr && scene->mMetaData->Get("UnitScaleFactor", factor) && factor > 0)
        imported.unit = 0.01 * factor;
    return imported;
}

}  // namespace candela
