// Metal's type traits. Unlike C++'s, those of numbers look at a vector's elements.
namespace __stitchfx {
template <class T> struct element { typedef T type; };
template <class T, int N> struct element<vec<T, N>> { typedef T type; };
template <class Vector> struct element<packed<Vector>> : element<Vector> {};
template <class T> using element_of = typename element<__remove_cv(T)>::type;

template <class T, class Element> struct with_element { typedef Element type; };
template <class T, int N, class Element> struct with_element<vec<T, N>, Element> { typedef vec<Element, N> type; };
}  // namespace __stitchfx

#define STITCHFX_TEST(name, ...) \
    template <class T> struct name : __stitchfx_metal::bool_constant<__VA_ARGS__> {}; \
    template <class T> constexpr auto name##_v = name<T>::value;
#define STITCHFX_TEST_OF_MANY(name, ...) \
    template <class... T> struct name : __stitchfx_metal::bool_constant<__VA_ARGS__> {}; \
    template <class... T> constexpr auto name##_v = name<T...>::value;
#define STITCHFX_TRANSFORM(name, ...) \
    template <class T> struct name { typedef __VA_ARGS__ type; }; \
    template <class T> using name##_t = typename name<T>::type;
#define STITCHFX_ELEMENT __stitchfx::element_of<T>

namespace __stitchfx_metal {
template <class T, T Value> struct integral_constant {
    typedef T value_type;
    typedef integral_constant type;
    static constexpr __stitchfx::known<T, Value> value = Value;
    constexpr operator T() const { return Value; }
};
template <bool Value> using bool_constant = integral_constant<bool, Value>;
typedef bool_constant<true> true_type;
typedef bool_constant<false> false_type;

using __stitchfx::enable_if;
template <bool Condition, class T = void> using enable_if_t = typename enable_if<Condition, T>::type;
template <bool Condition, class Then, class Else> struct conditional { typedef Then type; };
template <class Then, class Else> struct conditional<false, Then, Else> { typedef Else type; };
template <bool Condition, class Then, class Else> using conditional_t = typename conditional<Condition, Then, Else>::type;
template <class...> using void_t = void;

STITCHFX_TEST(is_floating_point, __is_floating_point(STITCHFX_ELEMENT))
STITCHFX_TEST(is_integral, __is_integral(STITCHFX_ELEMENT))
STITCHFX_TEST(is_arithmetic, __is_arithmetic(STITCHFX_ELEMENT))
STITCHFX_TEST(is_signed, __is_signed(STITCHFX_ELEMENT))
STITCHFX_TEST(is_unsigned, __is_unsigned(STITCHFX_ELEMENT))
STITCHFX_TEST(is_vector, !__is_same(STITCHFX_ELEMENT, __remove_cv(T)))
STITCHFX_TEST(is_class, __is_class(STITCHFX_ELEMENT))
STITCHFX_TEST(is_scalar, __is_scalar(T))
STITCHFX_TEST(is_enum, __is_enum(T))
STITCHFX_TEST(is_const, __is_const(T))
STITCHFX_TEST(is_pointer, __is_pointer(T))
STITCHFX_TEST(is_function, __is_function(T))
STITCHFX_TEST_OF_MANY(conjunction, (bool(T::value) && ...))
STITCHFX_TEST_OF_MANY(disjunction, (bool(T::value) || ...))

template <class A, class B> struct is_same : bool_constant<__is_same(A, B)> {};
template <class A, class B> constexpr auto is_same_v = is_same<A, B>::value;
template <class From, class To> struct is_convertible : bool_constant<__is_convertible(From, To)> {};
template <class From, class To> constexpr auto is_convertible_v = is_convertible<From, To>::value;
template <class T> struct vec_elements : integral_constant<int, __stitchfx::components<__remove_cv(T)>> {};
template <class T> constexpr auto vec_elements_v = vec_elements<T>::value;

STITCHFX_TRANSFORM(remove_const, __remove_const(T))
STITCHFX_TRANSFORM(remove_volatile, __remove_volatile(T))
STITCHFX_TRANSFORM(remove_cv, __remove_cv(T))
STITCHFX_TRANSFORM(remove_reference, __remove_reference_t(T))
STITCHFX_TRANSFORM(remove_pointer, __remove_pointer(T))
STITCHFX_TRANSFORM(remove_addrspace, T)
STITCHFX_TRANSFORM(underlying_type, __underlying_type(T))
STITCHFX_TRANSFORM(make_scalar, STITCHFX_ELEMENT)
STITCHFX_TRANSFORM(make_signed, typename __stitchfx::with_element<T, __make_signed(STITCHFX_ELEMENT)>::type)
STITCHFX_TRANSFORM(make_unsigned, typename __stitchfx::with_element<T, __make_unsigned(STITCHFX_ELEMENT)>::type)

template <class T> constexpr remove_reference_t<T> &&move(T &&value) { return static_cast<remove_reference_t<T> &&>(value); }
template <class T, T... Values> struct integer_sequence {
    static constexpr size_t size() { return sizeof...(Values); }
};
template <class T, T Count> using make_integer_sequence = __make_integer_seq<integer_sequence, T, Count>;
}  // namespace __stitchfx_metal

namespace __stitchfx_metal_310 {
typedef decltype(nullptr) nullptr_t;
}

namespace __stitchfx_metal_400 {
STITCHFX_TEST(is_array, __is_array(T))
STITCHFX_TEST(is_volatile, __is_volatile(T))
STITCHFX_TEST(is_abstract, __is_abstract(T))
template <class T, class... From> struct is_constructible : __stitchfx_metal::bool_constant<__is_constructible(T, From...)> {};
template <class T, class... From> constexpr auto is_constructible_v = is_constructible<T, From...>::value;
STITCHFX_TRANSFORM(add_const, const T)
STITCHFX_TRANSFORM(add_pointer, __add_pointer(T))
STITCHFX_TRANSFORM(remove_extent, __remove_extent(T))

template <class T, class... Rest> struct common_type { typedef __decay(T) type; };
template <class A, class B, class... Rest>
struct common_type<A, B, Rest...> : common_type<decltype(true ? A() : B()), Rest...> {};
template <class... T> using common_type_t = typename common_type<T...>::type;

template <size_t... Values> using index_sequence = __stitchfx_metal::integer_sequence<size_t, Values...>;
template <size_t Count> using make_index_sequence = __stitchfx_metal::make_integer_sequence<size_t, Count>;
}  // namespace __stitchfx_metal_400
