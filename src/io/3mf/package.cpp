#include "io/3mf/package.h"

#include <expat.h>
#include <zip.h>

#include "core/limits.h"

namespace candela::threemf {
namespace {

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

// Expat is C, so a failure is kept here until it has returned.
struct XmlWalk {
    void stop(Error error) {
        if (result) line = XML_GetCurrentLineNumber(parser);
        if (result) result = std::unexpected(std::move(error));
        XML_StopParser(parser, XML_FALSE);
    }

    static void on_start(void* data, const char* name, const char** attributes) {
        auto& walk = *static_cast<XmlWalk*>(data);
        const Result<> visited = guarded([&] {
            if (++walk.depth > limits::nesting) fail("the XML is nested too deep: the limit is {}", limits::nesting);
            walk.visit(XmlTag(name, attributes, walk.parser));
        });
        if (!visited) walk.stop(visited.error());
    }

    XML_Parser parser;
    const std::function<void(const XmlTag&)>& visit;
    size_t depth = 0;
    size_t line = 0;
    Result<> result;
};

}  // namespace

XmlTag::XmlTag(std::string_view name, const char* const* attributes, XML_ParserStruct* parser)
    : name_(without_prefix(name)), attributes_(attributes), parser_(parser) {}

size_t XmlTag::line() const { return XML_GetCurrentLineNumber(parser_); }

std::string_view XmlTag::operator[](std::string_view attribute) const {
    for (const char* const* pair = attributes_; *pair != nullptr; pair += 2) {
        if (const std::string_view name = *pair;
            name.ends_with(attribute) && without_prefix(name) == attribute && !name.starts_with("xmlns"))
            return pair[1];
    }
    return {};
}

std::string_view XmlTag::namespace_of(std::string_view prefix) const {
    for (const char* const* pair = attributes_; *pair != nullptr; pair += 2) {
        if (const std::string_view name = *pair; name.starts_with("xmlns:") && without_prefix(name) == prefix)
            return pair[1];
    }
    return prefix;
}

Package::Package(Bytes bytes) : archive_(nullptr, zip_discard) {
    zip_error_t error;
    zip_error_init(&error);
    const std::unique_ptr<zip_error_t, decltype(&zip_error_fini)> error_owner(&error, zip_error_fini);
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
    if (source == nullptr) throw std::bad_alloc();
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
    if (archive_) return;
    zip_source_free(source);
    fail("it is truncated, or is not a 3MF package: {}", zip_error_strerror(&error));
}

void Package::inflate(std::string_view part, const std::function<void(Bytes)>& use) const {
    const std::scoped_lock lock(mutex_);
    const std::string name(part.starts_with('/') ? part.substr(1) : part);
    zip_stat_t status;
    if (zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &status) != 0) fail("the package has no part '{}'", part);
    if (status.size > limits::decompressed_bytes)
        fail("{}: {} bytes is past the limit of {} on decompressed size", part, status.size,
             limits::decompressed_bytes);
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive_.get(), status.index, 0),
                                                                  zip_fclose);
    if (!file) fail("{}: {}", part, zip_strerror(archive_.get()));

    std::vector<unsigned char> buffer(1 << 16);
    for (size_t total = 0;;) {
        const zip_int64_t count = zip_fread(file.get(), buffer.data(), buffer.size());
        if (count < 0) fail("{}: {}", part, zip_file_strerror(file.get()));
        total += count;
        if (total > status.size) fail("{}: it is longer than the package says", part);
        use(Bytes(buffer).first(count));
        if (count == 0) return;
    }
}

std::vector<unsigned char> Package::read(std::string_view part) const {
    std::vector<unsigned char> content;
    inflate(part, [&](Bytes bytes) { content.append_range(bytes); });
    return content;
}

void Package::parse(std::string_view part, const std::function<void(const XmlTag&)>& visit) const {
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(nullptr),
                                                                              XML_ParserFree);
    if (!parser) throw std::bad_alloc();
    XmlWalk walk{parser.get(), visit};
    XML_SetUserData(parser.get(), &walk);
    XML_SetElementHandler(parser.get(), XmlWalk::on_start,
                          [](void* data, const char*) { --static_cast<XmlWalk*>(data)->depth; });
    XML_SetStartDoctypeDeclHandler(parser.get(), [](void* data, const char*, const char*, const char*, int) {
        static_cast<XmlWalk*>(data)->stop({"3MF allows no document type"});
    });
    inflate(part, [&](Bytes bytes) {
        const std::string_view text = as_text(bytes);
        if (XML_Parse(parser.get(), text.data(), static_cast<int>(text.size()), text.empty() ? 1 : 0) == XML_STATUS_OK)
            return;
        if (walk.result) walk.stop({formatted("broken XML: {}", XML_ErrorString(XML_GetErrorCode(parser.get())))});
        throw Failure(walk.result.error().at(formatted("{}, line {}", part, walk.line)));
    });
}

}  // namespace candela::threemf
