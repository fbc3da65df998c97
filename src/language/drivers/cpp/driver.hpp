// Calls a C++ function solution. Types come from the function's own signature.
// Needs C++17. As a system header it is spared the warnings that a user's flags ask for.
#pragma GCC system_header

#include <limits>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

namespace ladder_driver {

// Defined in wire.cpp, which is compiled once.
struct Reader {
    const char* at;
    bool skip(char mark);
    void expect(char mark);
    [[noreturn]] void mismatch();
    long long integer(long long least, long long most);
    double real();
    bool flag();
    char letter();
    std::string text();
};
void write_integer(std::string& out, long long value);
void write_unsigned(std::string& out, unsigned long long value);
void write_real(std::string& out, double value);
void write_text(std::string& out, std::string_view value);
// Times a call, less any wait for a core.
struct Stopwatch {
    long long outer, waited, inner;
    Stopwatch();
    long long stop() const;
};
// Gives the time of all the repeats, and leaves the answer in `out`.
using Entry = long long (*)(const char* arguments, size_t repeats, std::string& out);
int serve(Entry entry);

template <class T, class = void> constexpr bool is_tuple = false;
template <class T>
constexpr bool is_tuple<T, std::void_t<decltype(std::tuple_size<T>::value)>> = true;

template <class T> void read(Reader& json, T& value) {
    json.skip(',');
    if constexpr (std::is_same_v<T, bool>) {
        value = json.flag();
    } else if constexpr (std::is_same_v<T, char>) {
        value = json.letter();
    } else if constexpr (std::is_integral_v<T>) {
        using Limits = std::numeric_limits<std::conditional_t<sizeof(T) < sizeof(long long), T, long long>>;
        value = json.integer(std::is_signed_v<T> ? Limits::min() : 0, Limits::max());
    } else if constexpr (std::is_floating_point_v<T>) {
        value = json.real();
    } else if constexpr (std::is_same_v<T, std::string>) {
        value = json.text();
    } else if constexpr (is_tuple<T>) {
        json.expect('[');
        std::apply([&](auto&... fields) { (ladder_driver::read(json, fields), ...); }, value);
        json.expect(']');
    } else {
        json.expect('[');
        while (!json.skip(']')) {
            typename T::value_type item{};
            ladder_driver::read(json, item);
            if constexpr (std::is_same_v<T, std::vector<typename T::value_type>>) {
                value.push_back(std::move(item));
            } else {
                value.insert(value.end(), std::move(item));
            }
        }
    }
}

template <class T> void write(std::string& out, const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        out += value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, char>) {
        write_text(out, {&value, 1});
    } else if constexpr (std::is_unsigned_v<T>) {
        write_unsigned(out, value);
    } else if constexpr (std::is_integral_v<T>) {
        write_integer(out, value);
    } else if constexpr (std::is_floating_point_v<T>) {
        write_real(out, value);
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
        write_text(out, value);
    } else {
        out += '[';
        auto item = [&](const auto& field) { ladder_driver::write(out, field), out += ','; };
        if constexpr (is_tuple<T>) {
            std::apply([&](const auto&... fields) { (item(fields), ...); }, value);
        } else {
            for (const typename T::value_type& field : value) item(field);
        }
        if (out.back() == ',') out.pop_back();
        out += ']';
    }
}

// Makes the compiler assume that the value is read and changed.
template <class T> void keep(T& value) { asm volatile("" : : "g"(&value) : "memory"); }

template <class T> struct Stored { using type = T; };
template <> struct Stored<std::string_view> { using type = std::string; };

template <class... Params, class Call>
long long timed(Call call, const char* arguments, size_t repeats, std::string& out) {
    using Copy = std::tuple<typename Stored<std::decay_t<Params>>::type...>;
    auto invoke = [&](auto&... fields) { return call(static_cast<Params&&>(fields)...); };
    using Answer = decltype(std::apply(invoke, std::declval<Copy&>()));
    static_assert(!std::is_void_v<Answer>, "the function must return its answer");
    Copy* copies = new Copy[repeats];
    Answer* answers = new Answer[repeats];
    for (size_t at = 0; at < repeats; at++) {
        Reader json{arguments};
        ladder_driver::read(json, copies[at]);
    }
    Stopwatch stopwatch;
    for (size_t at = 0; at < repeats; at++) {
        keep(copies[at]);
        answers[at] = std::apply(invoke, copies[at]);
        keep(answers[at]);
    }
    long long elapsed = stopwatch.stop();
    ladder_driver::write(out, answers[0]);
    delete[] copies;
    delete[] answers;
    return elapsed;
}

// On the heap, since solutions keep large arrays as members.
template <class T> struct Fresh {
    T* object = new T();
    ~Fresh() { delete object; }
    T* operator->() const { return object; }
};

// Only named in decltype, to take a function's parameters apart.
template <class... Params> struct Taking {
    template <class Call>
    static long long run(Call call, const char* arguments, size_t repeats, std::string& out) {
        return timed<Params...>(call, arguments, repeats, out);
    }
};
template <class R, class... P> Taking<P...> parameters(R (*)(P...));
template <class R, class C, class... P> Taking<P...> parameters(R (C::*)(P...));
template <class R, class C, class... P> Taking<P...> parameters(R (C::*)(P...) const);

}  // namespace ladder_driver
