#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace candela {

// An index into a Table<T>, which can't be mistaken for one into another table. It may be empty.
template <class T>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

    [[nodiscard]] constexpr std::uint32_t index() const { return index_; }
    constexpr explicit operator bool() const { return index_ != none; }
    constexpr bool operator==(const Id&) const = default;

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};
    std::uint32_t index_ = none;
};

template <class T>
class Table : public std::vector<T> {
public:
    using std::vector<T>::vector;
    using std::vector<T>::operator[];

    T& operator[](Id<T> id) { return (*this)[id.index()]; }
    const T& operator[](Id<T> id) const { return (*this)[id.index()]; }

    Id<T> add(T item) {
        this->push_back(std::move(item));
        return Id<T>(this->size() - 1);
    }
};

}  // namespace candela
