#pragma once

#include <QFile>
#include <QRegularExpression>
#include <QString>
#include <filesystem>
#include <string_view>

namespace candela::studio {

inline QString qt_text(std::string_view text) { return QString::fromUtf8(QByteArrayView(text)); }
inline std::string text_of(const QString& text) { return text.toStdString(); }
inline QString qt_path(const std::filesystem::path& path) { return QFile::decodeName(path.c_str()); }
inline std::filesystem::path path_of(const QString& path) { return QFile::encodeName(path).toStdString(); }

// Qt would read markup in a tool tip, and a shortcut in a menu's or a button's text.
inline QString as_tip(std::string_view text) { return "<qt>" + qt_text(text).toHtmlEscaped().replace('\n', "<br>"); }
inline QString as_caption(std::string_view text) { return qt_text(text).replace('&', "&&").replace('\t', ' '); }

// "half_size" becomes "Half size".
inline QString as_label(std::string_view name) {
    QString words = qt_text(name).replace('_', ' ');
    for (const QString letters : {"fov", "ior", "lod", "msaa"})
        words.replace(QRegularExpression("\\b" + letters + "\\b"), letters.toUpper());
    return words.left(1).toUpper() + words.mid(1);
}

}  // namespace candela::studio
