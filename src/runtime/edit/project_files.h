#pragma once

// The files of a project, as an editor handles them. These throw Failure, and may run on any thread.

#include "io/scene/project.h"

namespace candela {

enum class FileKind : uint8_t { model, script, environment, other };
FileKind kind_of_file(const std::filesystem::path& path);

// The models, scripts and environment maps in a folder and below it, nearest first. It gives up in a very large one.
std::vector<std::filesystem::path> list_project(const std::filesystem::path& project);

// One that lies outside the project, or where there is none, has an absolute path.
Asset read_asset(const std::filesystem::path& project, const std::filesystem::path& file);

// The same, but one that lies outside is first copied to the project's `assets`, with the files that it refers to.
// No file there is written over.
Asset bring_into(const std::filesystem::path& project, Asset asset);

// Its own, those that it refers to or, if it is missing, where it should be.
std::vector<std::filesystem::path> files_of(const Asset& asset, const std::filesystem::path& project);

// From a text whose assets have absolute paths. Those among `known` are not read again.
OpenedScene read_detached(std::string_view text, const std::filesystem::path& project,
                          const std::map<std::string, Asset>& known = {});

// It writes one to start from, in the project's `scripts`.
std::filesystem::path make_script(const std::filesystem::path& project, const std::string& name);

}  // namespace candela
