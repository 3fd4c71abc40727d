#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

namespace candela {

// Asks the system to back a block with huge pages, which makes first touches and random reads cheaper.
void prefer_huge_pages(void* block, std::size_t bytes);

// A large, uninitialised array of plain values that will be read at random.
template <class T>
    requires std::is_trivially_copyable_v<T>
class HugeArray {
public:
    HugeArray() = default;
    explicit HugeArray(std::size_t count) : values_(std::make_unique_for_overwrite<T[]>(count)) {
        prefer_huge_pages(values_.get(), count * sizeof(T));
    }

    T& operator[](std::size_t index) { return values_[index]; }
    const T& operator[](std::size_t index) const { return values_[index]; }

private:
    std::unique_ptr<T[]> values_;
};

}  // namespace candela
