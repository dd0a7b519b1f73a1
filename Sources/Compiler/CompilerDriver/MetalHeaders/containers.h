// Clang looks for this in `std`. Metal has no such namespace, so the name stays free: `ASTParser` gives it back.
namespace std {
template <class T> struct initializer_list {
    constexpr initializer_list() : first(), count() {}
    constexpr const T *begin() const { return first; }
    constexpr const T *end() const { return first + count; }
    constexpr size_t size() const { return count; }

  private:
    const T *first;
    size_t count;
};
}  // namespace std

namespace __stitchfx_metal {
using std::initializer_list;

template <class T, size_t N> struct array {
    T &operator[](size_t), &front(), &back(), *begin(), *end(), *data();
    constexpr const T &operator[](size_t i) const { return elements[i]; }
    const T &front() const, &back() const, *begin() const, *end() const, *data() const;
    constexpr size_t size() const { return N; }
    constexpr size_t max_size() const { return N; }
    constexpr bool empty() const { return N == 0; }

    T elements[N];
};
}  // namespace __stitchfx_metal

#define std __stitchfx_std
