#pragma once

#include <map>
#include <string>

#include <zlib.h>

namespace candela::testing {

// A ZIP archive of files by name, with nothing compressed.
inline std::string zipped(const std::map<std::string, std::string>& files) {
    const auto number = [](size_t value, size_t bytes) {
        return std::string(reinterpret_cast<const char*>(&value), bytes);
    };
    const auto zeros = [](size_t count) { return std::string(count, '\0'); };
    std::string archive;
    std::string directory;
    for (const auto& [name, content] : files) {
        const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(content.data()), content.size());
        std::string entry = number(20, 2);
        entry.append(zeros(8)).append(number(checksum, 4)).append(number(content.size(), 4));
        entry.append(number(content.size(), 4)).append(number(name.size(), 4));
        directory.append("PK\1\2").append(number(20, 2)).append(entry).append(zeros(10));
        directory.append(number(archive.size(), 4)).append(name);
        archive.append("PK\3\4").append(entry).append(name).append(content);
    }
    const std::string count = number(files.size(), 2);
    return archive + directory + "PK\5\6" + zeros(4) + count + count + number(directory.size(), 4) +
           number(archive.size(), 4) + zeros(2);
}

// A 3MF package whose root model is `model`.
inline std::string packaged(const std::string& model, std::map<std::string, std::string> parts = {}) {
    parts["_rels/.rels"] =
        R"(<Relationships><Relationship Target="/3D/3dmodel.model" Type="x/3dmodel"/></Relationships>)";
    parts["3D/3dmodel.model"] = model;
    return zipped(parts);
}

}  // namespace candela::testing
