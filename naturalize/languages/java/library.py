"""What the JDK shows about values."""

from naturalize.languages.java.type_names import INFERRED
from naturalize.semantic.library import Library, ValueKind, kinds_by_type

PRIMITIVES = frozenset({"boolean", "byte", "short", "char", "int", "long", "float", "double"})

_TYPES: dict[ValueKind, str] = {
    "boolean": "boolean Boolean AtomicBoolean",
    "number": "byte short int long float double Byte Short Integer Long Float Double Number "
    "BigInteger BigDecimal AtomicInteger AtomicLong",
    "text": "char Character String CharSequence",
    "collection": "Iterable Collection List ArrayList LinkedList CopyOnWriteArrayList Vector "
    "Stack Set HashSet LinkedHashSet SortedSet TreeSet EnumSet Queue BlockingQueue PriorityQueue "
    "Deque ArrayDeque",
    "table": "Map HashMap LinkedHashMap SortedMap TreeMap EnumMap WeakHashMap IdentityHashMap "
    "ConcurrentMap ConcurrentHashMap Hashtable",
    "function": "Function BiFunction",
}
LIBRARY = Library(
    kinds=kinds_by_type(_TYPES),
    open_types=frozenset({INFERRED, "Object", "Optional"}),
    cursors=frozenset({"Stream", "Iterator", "Enumeration", "ResultSet", "Cursor"}),
    function_mark="",
    collection_members=frozenset(),
    scalar_members=frozenset(),
    element_positions={},
    queries=frozenset(),
    makers={},
    tag_of=lambda _: "",
    element_finders=frozenset(),
    tag_words=frozenset(),
    module_getters=frozenset(),
    type_words=frozenset(),
    hook_words=frozenset(),
    output_words=frozenset({"console", "println"}),
    conversions=frozenset({"toNanos", "toMillis", "toSeconds", "toMinutes", "toHours", "toDays"}),
)
