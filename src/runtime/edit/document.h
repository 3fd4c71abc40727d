#pragma once

#include "io/scene/project.h"
#include "scene/history.h"

namespace candela {

// A scene that is open for editing, and where it belongs. These functions throw Failure.
struct Document {
    explicit Document(Scene opened) : scene(std::move(opened)) {}
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document() = default;

    [[nodiscard]] bool is_unsaved() const { return saved_state != history.state(); }
    // Whether its file now holds something other than it did when it was last read or written.
    [[nodiscard]] bool is_changed_on_disk() const;
    [[nodiscard]] std::string title() const { return origin.empty() ? "Untitled" : origin.filename().string(); }
    // Empty until it is saved, where it began as nothing or as a model.
    [[nodiscard]] std::filesystem::path path() const;
    [[nodiscard]] std::filesystem::path project() const { return origin.parent_path(); }

    // Every asset must lie in the file's folder, with its path from there.
    void write(const std::filesystem::path& file);

    Scene scene;
    History history{scene};
    std::filesystem::path origin;  // The scene or the model that was opened, if any.
    std::string hash_on_disk;
    std::optional<uint64_t> saved_state = 0;
    Warnings warnings;
};

// With a ground, a sun, a sky and a camera.
std::unique_ptr<Document> new_document();

// A model file becomes a scene of one entity.
std::unique_ptr<Document> open_document(const std::filesystem::path& path);

}  // namespace candela
