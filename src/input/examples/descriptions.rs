//! Descriptions that many tests share.

pub const QUERIES: &str = "n q\na[n]\nqueries = q lines:\n  | 1 i x\n  | 2 l r\n--\n\
    1 <= n, q <= 2*10^5\n1 <= a[k], x <= 10^9\n1 <= i <= n\n1 <= l <= r <= n";
pub const MAZES: &str = "t tests:\n  n m\n  grid = n lines: row:string\n--\n1 <= t <= 10^4\n1 <= n, m <= 10^5\n\
    2 <= n * m <= 2*10^5\nsum(n * m) <= 2*10^5\nlen(row) == m\nrow in \".#SE\"\n\
    count(grid, \"S\") == 1\ncount(grid, \"E\") == 1";
pub const INTERVALS: &str = "merge(intervals: int[][]) -> int[][]\n--\n1 <= intervals.length <= 10^4\n\
    intervals[i] = (start, end)\n0 <= start <= end <= 10^4";

/// Descriptions with rules of every kind, each of which is met by construction.
pub const GALLERY: &[&str] = &[
    QUERIES,
    MAZES,
    INTERVALS,
    "n\np[2..n]\n--\n2 <= n <= 2e5\n1 <= p[i] < i",
    "n\na[2*n]\n--\n1 <= n <= 1e5\n-1e9 <= a[i] <= 1e9\na[i] % 2 == 1",
    "n\nsets = n lines: k b[k]\n--\n1 <= n <= 1e5\n1 <= k <= 1e5\nsum(k) <= 2e5\n1 <= b[j] <= 1e9\nb is increasing",
    "q\nq lines:\n  | \"push\" x\n  | \"pop\"\n--\n1 <= q <= 2e5\n0 <= x <= 9",
    "n m\nedges = m lines: u v w\n--\n2 <= n <= 1e5\n1 <= m <= 2e5\n1 <= u < v <= n\n1 <= w <= 1e9\nedges is simple, connected",
    "n m\nedges = m lines: u v\n--\n1 <= n <= 1e5\n0 <= m <= 2e5\n1 <= u, v <= n\nu != v",
    "n m\nedges = m lines: u v\n--\n2 <= n <= 400\n0 <= m <= n*(n-1)\n1 <= u, v <= n\nedges is simple, directed",
    "n\nedges = n-1 lines: w u v\n--\n1 <= n <= 2e5\n1 <= u, v <= n\n0 <= w <= 9\n(u, v) is tree",
    "n\np[n]\n--\n1 <= n <= 2e5\np is permutation",
    "n\np[n]\n--\n1 <= n <= 2e5\n0 <= p[i] < n\np is permutation\np[1] == 0",
    "n\ns:string\n--\n2 <= n <= 2e5\nlen(s) == n\ns in \"()[]\"\ns is brackets",
    "s:string\n--\n1 <= |s| <= 2e5\ns matches /0|[1-9][0-9]*/",
    "n\nwords = n lines: w:string\n--\n1 <= n <= 1e5\n1 <= len(w) <= 1e5\nw in \"a-z\"\nsum(len(w)) <= 1e6\nwords is distinct",
    "x n\nd[n]\n--\n1 <= x <= 1e9\n1 <= n <= 2e5\n1 <= d[i]\nsum(d) == x",
    "n\na[n]\n--\n1 <= n <= 2e5\n0 <= a[i] <= 1e9\nsum(a) == 1000000",
    "n\na[n]\n--\n2 <= n <= 2e5\nn % 2 == 0\na[i] in {0, 5}\ncount(a, 5) * 2 == n",
    "n\na[n]\n--\n1 <= n <= 2e5\n-1e9 <= a[i] <= 1e9\na is distinct, rotated",
    "n\na[n]\nb[n]\n--\n1 <= n <= 2e5\n1 <= a[i] <= b[i] <= 1e9\n|b[i] - b[i-1]| <= 1e8",
    "n\nn lines: x y\n--\n1 <= n <= 2e5\n1 <= x, y <= 1e9\nx is increasing\nx + y <= 1.5e9",
    "n q\nq lines: op:char l k\n--\n1 <= n, q <= 2e5\nop in {\"+\", \"-\"}\n1 <= l, k\nl + k - 1 <= n",
    "n\ng = n lines: d[n]\n--\n1 <= n <= 300\n0 <= d[j] <= 99\ng[i][i] == 0\ng[i][j] == g[j][i]",
    "n\nn lines: a[i]\n--\n1 <= n <= 500\n0 <= a[j] <= 99",
    "g\ng lines:\n  h w\n  h lines: c[w]\n--\n1 <= g <= 1e4\n1 <= h, w <= 30\nh * w <= 100\n0 <= c[j] <= 1",
    "t tests:\n  n\n  n lines: k b[k]\n--\n1 <= t <= 1e4\n1 <= n <= 1e5\n0 <= k <= 1e5\n1 <= b[j] <= n\nsum(n) <= 1e5\nsum(sum(k)) <= 2e5",
    "n\nn lines: x:float y:float\n--\n1 <= n <= 2e5\n0 < x <= y < 1\nx, y has 3 decimals",
    "n\nn lines: line:string\n--\n1 <= n <= 1e4\n0 <= len(line) <= 50\nline in \"ab \"",
    "n m\nm lines: y x\n--\n2 <= n <= 1e6\n1 <= m <= 1000\n1 <= y, x <= n\n(y, x) != (1, 1)\nx + y != 2 * n",
    "n\ns:string\n--\n1 <= n <= 2e5\nlen(s) == n\ns in \"abc\"\ns[i] != s[i+1]",
    "a b c\n--\n1 <= a, b, c <= 1e9\na * b <= c\ngcd(a, b) == 1",
    "n\nn lines: l r\n--\n1 <= n <= 2e5\n1 <= l <= r <= 1e6\nr[i-1] < l[i]",
    "n\ns:string\n--\n1 <= n <= 1e5\n|s| = 2n\ns in \"01\"\ncount(s, \"0\") == count(s, \"1\")",
    "n L\na[n]\n--\n2 <= n <= 1e5\n1 <= L <= 1e9\n0 = a_1 <= a_2 <= ... <= a_n = L",
    "n\nn lines: name:string age\n--\n1 <= n <= 1e5\n1 <= |name| <= 9\nname is distinct\n0 <= age <= 99",
    "n\na[n]\n--\n1 <= n <= 1e5\n1 <= a[i] <= 2*n\na is distinct, even",
    "n\nn lines: w h\n--\n1 <= n <= 1e5\n1 <= w, h <= 1e4\n\\sum\\_{i=1}^{n} w_i * h_i <= 1e6",
    "n\np[n]\n--\n1 <= n <= 1e5\np is permutation\np[i] < n",
    "f(nums: int[], k: int) -> int\n--\nn == nums.length\n1 <= k <= n <= 1e5\n-2^31 <= nums[i] <= 2^31 - 1",
    "f(grid: char[][]) -> int\n--\nm == grid.length\nn == grid[i].length\n1 <= m, n <= 300\ngrid[i][j] in {\"0\", \"1\"}\ngrid[0][0] == \"1\"",
    "f(times: int[][], n: int) -> int\n--\n1 <= n <= 100\n1 <= times.length <= 6000\ntimes[i] = (u, v, w)\n1 <= u, v <= n\nu != v\n0 <= w <= 100\n(u, v) is distinct",
    "f(pairs: int[][]) -> int\n--\n1 <= pairs.length <= 1e5\npairs[i].length == 2\n0 <= pairs[i][0] < pairs[i][1] <= 1e9",
    "f(a: string, b: string) -> int\n--\n1 <= a.length <= 10\nb.length == a.length\na, b in \"a-z\"\na != b",
    "n p\na[n]\n--\n1 <= n <= 1e3\n2 <= a[i] <= 1e9\n3 <= p <= 1e18\np, a is prime",
    "n x\na[n]\n--\n1 <= n <= 1e5\n0 <= a[i], x <= 1e9\nx not in a",
    "n m\nm lines: u v\n--\n4 <= n <= 1e5\n1 <= m <= n\n1 <= u, v <= n\n(v, u) not in (u, v)",
    "n x\na[n]\n--\n1 <= n <= 1e5\n0 <= a[i], x <= 1e9\n2 * x + 1 in a",
    "n m\na[n]\nb[m]\n--\n1 <= n, m <= 1e5\n1 <= a[i], b[j] <= 1e9\nb[j] in a",
    "n m\na[n]\nb[m]\n--\n1 <= n, m <= 1e5\n1 <= a[i], b[j] <= 2e5\na, b are distinct\nb in a",
    "n m\na[n]\nb[m]\n--\n1 <= n, m <= 1e5\n1 <= a[i], b[j] <= 3\na[i] != b[j]",
    "n m\na[n]\nb[m]\n--\n1 <= n, m <= 1e5\n1 <= a[i], b[j] <= n + m\na is increasing\nb is distinct\na[i] != b[j]",
    "n m\na[n]\nb[m]\n--\n1 <= n, m <= 1e5\n1 <= a[i], b[j] <= 1e9\na[i] < b[j]",
    "n\nn lines: x y\ns t\n--\n1 <= n <= 1e5\n1 <= x, y, s, t <= 1e9\n(s, t) in (x, y)",
    "n m\nm lines: u v\n--\n2 <= n <= 1e5\n1 <= m <= 1e5\n1 <= u, v <= n\n(u_i, v_i) != (v_j, u_j) (i != j)",
    "n\na[n]\n--\n1 <= n <= 100\n1 <= a[i] <= 1e9\n|a[i] - a[j]| >= 3 (i != j)",
    "n\na[2*n]\n--\n1 <= n <= 1e5\n1 <= a[i] <= n\ncount(a, x) == 2 (1 <= x <= n)",
    "n k\na[n]\n--\n1 <= n, k <= 1e5\n1 <= a[i] <= k\ncount(a, x) >= 1 (1 <= x <= k)",
    "n\np[2..n]\n--\n2 <= n <= 1e5\n1 <= p[i] <= n\ncount(p, x) <= 2",
    "s:string\n--\n1 <= |s| <= 52\ns in \"a-z\"\ncount(s, c) == 2",
    "h w\nh lines: g[w]\n--\n1 <= h, w <= 300\n1 <= g[i][j] <= h * w\ng[i][j] is distinct",
];

pub const WORD_LADDER: &str = "f(begin: string, end: string, words: string[]) -> int\n--\n\
    1 <= begin.length <= 10\nend.length == begin.length\n0 <= words.length <= 10^5\n\
    words[i].length == begin.length\nbegin, end, words[i] in \"a-z\"\nwords is distinct";

pub const WEIGHTED_GRAPH: &str = "f(edges: (int, int, long)[], n: int) -> int\n--\n\
    1 <= n <= 2e5\n0 <= edges.length <= 2e5\nedges[i] = (u, v, w)\n1 <= u, v <= n\n1 <= w <= 1e9\n\
    edges is simple, connected";

/// One of each way in which sizes and the constraints of types bear on each other. All can be met.
pub const VARIED: &[&str] = &[
    WORD_LADDER,
    WEIGHTED_GRAPH,
    "f(a: int, b: long, c: float, d: bool, e: char, f: string, g: string[][]) -> int",
    "f(a: long, b: int[]) -> int\n--\n-2^63 <= a <= 2^63 - 1\n-2^31 <= b[i] <= 2^31 - 1\nb is distinct",
    "t tests: n a[n]\n--\n1 <= t <= 1e4\n1 <= n <= 2e5\nsum(n) <= 2e5\n-1e9 <= a[i] <= 1e9",
    "t tests: n a[n]\n--\n3 <= t <= 5\n2 <= n <= 50\nsum(n) <= 12\na is sorted",
    "r c\nr lines: row:string\n--\n1 <= r, c <= 1000\nlen(row) == c\nrow in \".#\"",
    "f(a: bool[][]) -> int\n--\n1 <= a.length <= 300\na[i].length == a.length",
    "n\np[n]\n--\n1 <= n <= 1e5\n1 <= p[i] <= n\np is distinct",
    "n k\na[n]\nb:char[k]\n--\n1 <= k <= n <= 1000",
    "n\na[n]\ngaps[n-1]\n--\n2 <= n <= 1000\n0 <= a[i] <= 9\n0 <= gaps[i] <= n",
    "f(n: int, e: int[][]) -> int\n--\n1 <= n <= 1e5\ne.length == n - 1\ne[i].length == 2\n0 <= e[i][j] < n\ne is tree",
    "f(n: int, e: (int, int)[]) -> int\n--\n2 <= n <= 99\n1 <= e[i][0] < n\n2 <= e[i][1] <= n\ne is tree",
    "n m\ne = m lines: u v\n--\n1 <= n <= 500\n0 <= m <= 1e5\n1 <= u, v <= n\ne is simple, acyclic",
    "f(n: int, e: int[][]) -> int\n--\n1 <= n <= 99\nn <= e.length <= n + 5\ne[i].length == 2\n1 <= e[i][j] <= n\ne[i] is sorted\ne is simple, connected, sorted",
    "f(n: int, e: (int, int, bool)[]) -> int\n--\n1 <= n, e.length <= 99\n1 <= e[i][0], e[i][1] <= n\ne is distinct, acyclic, connected",
    "a b m\ne = m lines: u v\n--\n1 <= a, b <= 50\n1 <= m <= 99\n1 <= u <= a\n1 <= v <= b\ne is simple",
    "f(e: (int, int)[]) -> int\n--\n1 <= e[i][0] <= 3\n4 <= e[i][1] <= 7\ne is connected",
    "n q\na[n]\nq lines: l r\n--\n0 <= n <= 100\n1 <= q <= 100\n1 <= l <= r <= n",
    "f(n: int, a: string[]) -> int\n--\n1 <= a.length <= n <= 50\na[i].length <= n\na[i] in \"z0-9a\"\na[i] is sorted",
    "n k\na[n]\n--\n1 <= k <= 1e9\n1 <= n <= 1000\n1 <= a[i] <= k\na is increasing",
    "f(s: string, t: char[]) -> int\n--\n20 <= s.length <= 26\nt.length == 30\ns, t are distinct",
    "f(a: bool[][], b: string[]) -> int\n--\na.length == 16\na[i].length == 4\n4 <= b.length <= 9\na, b are distinct",
    "f(a: string[]) -> int\n--\na.length == 6\na[i].length == 2\na[i] in \"abc\"\na[i] is sorted\na is distinct",
    "f(a: float[], b: float) -> int\n--\na.length == 11\n0.07 <= a[i] <= 0.17\na has 2 decimals\na is distinct\n0.5 <= b <= 2",
    "f(a: float[], b: float, c: float) -> int\n--\n-1e29 <= a[i] <= 1e29\na is sorted\n1e-30 <= b <= 1e-20\nc has 0 decimals",
    "f(head: ListNode, root: TreeNode, k: int) -> int\n--\n1 <= head.size, root.size <= 99\n0 <= Node.val <= 999\nroot is bst\nk in root",
];
