"""What common packages hold, to tell which of several wildcard imports a name comes from.

A name that is in none of these belongs to the file's one other wildcard import, if it has just one.
"""

_CONTENTS = {
    "java.lang": """Object String StringBuilder StringBuffer CharSequence Boolean Byte Character Short
        Integer Long Float Double Number Void Math StrictMath System Runtime Process ProcessBuilder
        Thread ThreadLocal Runnable Class ClassLoader Enum Record Iterable Comparable Cloneable
        AutoCloseable Appendable StackTraceElement Override Deprecated SuppressWarnings
        FunctionalInterface SafeVarargs Throwable Error AssertionError Exception RuntimeException
        IllegalArgumentException IllegalStateException NullPointerException UnsupportedOperationException
        ArithmeticException ClassCastException ClassNotFoundException IndexOutOfBoundsException
        ArrayIndexOutOfBoundsException NumberFormatException InterruptedException
        CloneNotSupportedException SecurityException ReflectiveOperationException IllegalAccessException
        InstantiationException NoSuchFieldException NoSuchMethodException""",
    "kotlin": """Any Unit Nothing String CharSequence Boolean Byte Char Short Int Long Float Double
        Number UInt ULong Array ByteArray CharArray IntArray LongArray Enum Comparable Comparator Pair
        Triple Result Lazy Throwable Error Exception RuntimeException IllegalArgumentException
        IllegalStateException UnsupportedOperationException NoSuchElementException NumberFormatException
        Deprecated Suppress OptIn Regex StringBuilder Sequence IntRange LongRange ClosedRange JvmStatic
        JvmField JvmInline JvmName JvmOverloads Throws Volatile Synchronized Target Retention
        AnnotationTarget AnnotationRetention TODO""",
    "kotlin.collections": """Iterable Iterator Collection List Set Map MutableIterable MutableCollection
        MutableList MutableSet MutableMap ArrayList HashSet LinkedHashSet HashMap LinkedHashMap
        ArrayDeque""",
    "java.util": """Arrays Base64 BitSet Collections Comparator Currency Formatter Hashtable Iterator
        ListIterator Locale NoSuchElementException Objects Optional OptionalDouble OptionalInt
        OptionalLong Properties ResourceBundle Scanner StringJoiner StringTokenizer Timer TimerTask
        WeakHashMap IdentityHashMap""",
    "java.util.function": """Function BiFunction Consumer BiConsumer Supplier Predicate BiPredicate
        UnaryOperator BinaryOperator""",
    "java.util.stream": "Stream Collectors Collector IntStream LongStream DoubleStream StreamSupport",
    "java.time": "DateTimeException DayOfWeek Duration Month Period",
    "java.math": "BigDecimal BigInteger MathContext RoundingMode",
    "java.io": """Serializable Serial IOException UncheckedIOException File InputStream OutputStream
        Reader Writer BufferedReader InputStreamReader Closeable""",
    "java.sql": "Date Time Timestamp Types Blob Clob ResultSet SQLException",
    "java.net.http": "HttpClient HttpRequest HttpResponse HttpHeaders HttpTimeoutException WebSocket",
    "jakarta.persistence": """Access AccessType AssociationOverride AssociationOverrides
        AttributeConverter AttributeOverride AttributeOverrides Basic Cacheable CascadeType
        CollectionTable Column ConstraintMode Convert Converter DiscriminatorColumn DiscriminatorType
        DiscriminatorValue ElementCollection Embedded EntityListeners EntityNotFoundException
        EntityTransaction EnumType Enumerated FetchType FlushModeType ForeignKey GeneratedValue
        GenerationType IdClass Index Inheritance InheritanceType JoinColumn JoinColumns JoinTable Lob
        LockModeType ManyToMany ManyToOne MapKey MapKeyColumn MapKeyEnumerated MapKeyJoinColumn
        MappedSuperclass MapsId NamedAttributeNode NamedEntityGraph NamedNativeQuery NamedQueries
        NamedQuery NoResultException OneToMany OneToOne OptimisticLockException OrderBy OrderColumn
        PersistenceContext PersistenceException PostLoad PostPersist PostRemove PostUpdate PrePersist
        PreRemove PreUpdate PrimaryKeyJoinColumn Query QueryHint SecondaryTable SecondaryTables
        SequenceGenerator Table TableGenerator Temporal TemporalType Transient Tuple TypedQuery
        UniqueConstraint""",
    "jakarta.validation.constraints": """NotNull NotBlank NotEmpty Size Min Max DecimalMin DecimalMax
        Digits Email Pattern Positive PositiveOrZero Past PastOrPresent Future FutureOrPresent AssertTrue""",
    "lombok": """AccessLevel AllArgsConstructor Builder Cleanup Data EqualsAndHashCode Getter
        NoArgsConstructor NonNull RequiredArgsConstructor Setter Singular SneakyThrows Synchronized
        ToString Value With val""",
}

CONTENTS = {package: frozenset(names.split()) for package, names in _CONTENTS.items()}
JAVA_DEFAULTS = ("java.lang",)
KOTLIN_DEFAULTS = ("kotlin", "kotlin.collections", "java.lang")
