#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "io/file.h"

struct XML_ParserStruct;
struct zip;

namespace candela::threemf {

// A start tag. Names have no namespace prefix.
class XmlTag {
public:
    XmlTag(std::string_view name, const char* const* attributes, XML_ParserStruct* parser);

    [[nodiscard]] std::string_view name() const { return name_; }
    [[nodiscard]] size_t line() const;

    // Empty if it has no such attribute.
    std::string_view operator[](std::string_view attribute) const;
    // The namespace that it declares a prefix to stand for.
    [[nodiscard]] std::string_view namespace_of(std::string_view prefix) const;

private:
    std::string_view name_;
    const char* const* attributes_;
    XML_ParserStruct* parser_;
};

// A ZIP archive of XML parts and images. Any thread may use it.
class Package {
public:
    explicit Package(Bytes bytes);

    [[nodiscard]] std::vector<unsigned char> read(std::string_view part) const;

    // Calls `visit` with each start tag in turn. A failure gets the part and the line added.
    void parse(std::string_view part, const std::function<void(const XmlTag&)>& visit) const;

private:
    void inflate(std::string_view part, const std::function<void(Bytes)>& use) const;

    std::unique_ptr<zip, void (*)(zip*)> archive_;
    mutable std::mutex mutex_;
};

}  // namespace candela::threemf
