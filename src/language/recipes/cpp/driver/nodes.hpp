// Builds trees, linked lists and graphs from their rows, and turns them into rows again.
// The recipe defines `ladder_links`, which ties together the links of a node.
#pragma GCC system_header

namespace ladder_driver {

template <class T, class Visit> void visit_link(T*& link, Visit& visit) { visit(link); }
template <class T, class Visit> void visit_link(std::vector<T*>& links, Visit& visit) {
    for (T*& link : links) visit(link);
}
template <class T, class Visit> void visit_links(T& node, Visit visit) {
    std::apply([&](auto&... links) { (ladder_driver::visit_link(links, visit), ...); }, ladder_links(node));
}

template <class T> T* read_nodes(Reader& json) {
    std::vector<std::vector<int>> rows = json.rows();
    auto numbered = [](int number) { return number < 0 ? nullptr : static_cast<T*>(given_nodes[number]); };
    for (size_t at = 1; at < rows.size(); at++) {
        if constexpr (std::is_constructible_v<T, int>) {
            given_nodes.push_back(new T(rows[at][1]));
        } else {
            given_nodes.push_back(new T());
        }
    }
    for (size_t at = 1; at < rows.size(); at++) {
        T& node = *numbered(rows[at][0]);
        node.val = rows[at][1];
        auto& first = std::get<0>(ladder_links(node));
        if constexpr (!std::is_pointer_v<std::decay_t<decltype(first)>>) first.resize(rows[at].size() - 2);
        size_t column = 2;
        ladder_driver::visit_links(node, [&](T*& link) { link = numbered(rows[at][column++]); });
    }
    return numbered(rows[0][0]);
}

template <class T> void write_nodes(std::string& out, T* root) {
    write_rows(out, root, LADDER_MOST_NEW_NODES, [](void* address, std::vector<void*>& targets) {
        T& node = *static_cast<T*>(address);
        ladder_driver::visit_links(node, [&](T* link) { targets.push_back(link); });
        return static_cast<long long>(node.val);
    });
}

}  // namespace ladder_driver
