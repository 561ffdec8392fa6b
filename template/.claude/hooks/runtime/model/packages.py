"""What common packages hold, to tell which of several wildcard imports a name comes from.

A name that is in none of these belongs to a package of which it is typical, or else to the file's one other
wildcard import, if it has just one.
"""

import re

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
        Deprecated Suppress Regex StringBuilder Sequence IntRange LongRange ClosedRange JvmStatic
        JvmField JvmInline JvmName JvmOverloads Throws Volatile Synchronized Target Retention
        AnnotationTarget AnnotationRetention TODO OptIn""",  # codespell:ignore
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
    "org.slf4j": "Logger LoggerFactory MDC Marker MarkerFactory",
    "lombok.extern.slf4j": "Slf4j XSlf4j",
    "lombok.experimental": """Accessors Delegate ExtensionMethod FieldDefaults FieldNameConstants NonFinal
        PackagePrivate StandardException SuperBuilder Tolerate UtilityClass WithBy""",
    "org.springframework.stereotype": "Indexed",
    "org.springframework.beans.factory.annotation": "Qualifier Lookup Configurable",
    "org.springframework.transaction.annotation": "Propagation Isolation EnableTransactionManagement",
    "lombok": """AccessLevel AllArgsConstructor Builder Cleanup Data EqualsAndHashCode Getter
        NoArgsConstructor NonNull RequiredArgsConstructor Setter Singular SneakyThrows Synchronized
        ToString Value With val""",
}

# The names of libraries that rules forbid whole, which are too many to list. By a pattern of the package.
_TYPICAL = {
    r"okhttp3": r"""OkHttp\w*|Request|Response|(Request|Response|Form|Multipart)Body|MediaType|Headers|HttpUrl
        |Call|Callback|Interceptor|Authenticator|Credentials|Cookie(Jar)?|Cache(Control)?|ConnectionPool
        |Dispatcher|Protocol|Route|WebSocket(Listener)?""",
    r"feign": r"""Feign\w*|Request(Line|Template|Interceptor)?|Response|Retry(er|ableException)|Param|Headers
        |Body|(Query|Header)Map|Contract|Client""",
    r"feign\.codec": r"\w*(Encoder|Decoder)|(En|De)codeException",
    r"org\.springframework\.cloud\.openfeign": r"\w*Feign\w*|SpringQueryMap|FallbackFactory",
    r"retrofit2": r"Retrofit|Call|Callback|CallAdapter|Converter|Response|HttpException",
    r"retrofit2\.http": r"""GET|POST|PUT|PATCH|DELETE|HEAD|Body|Path|Url|Headers?|Multipart|FormUrlEncoded
        |(Query|Field|Part|Header)(Map)?|Streaming""",
    r"org\.apache\.(http|hc\.client5\.http)\..*methods": r"""Http(Get|Post|Put|Patch|Delete|Head)
        |HttpUriRequest\w*|CloseableHttpResponse|RequestBuilder""",
    r"org\.apache\.(http\.impl\.client|hc\.client5\.http\.impl\.classic)": r"""CloseableHttp\w+|HttpClients
        |HttpClientBuilder""",
    r"org\.apache\.http\.client|io\.ktor\.client": r"HttpClient|ClientProtocolException|ResponseHandler",
    r"org\.apache\.kafka\.clients\.producer": r"(Kafka)?Producer\w*|RecordMetadata|Callback|Partitioner",
    r"org\.apache\.kafka\.clients\.consumer": r"(Kafka)?Consumer\w*|Offset(And|Commit|Reset)\w+",
    r"org\.apache\.kafka\.clients\.admin": r"(Kafka)?Admin\w*|NewTopic|Topic(Description|Listing)",
    r"com\.rabbitmq\.client": r"""AMQP|Channel|Connection(Factory)?|(Default)?Consumer|Deliver(y|Callback)
        |CancelCallback|Envelope|MessageProperties|BuiltinExchangeType|GetResponse""",
    r"redis\.clients\.jedis": r"(Unified)?Jedis\w*|HostAndPort|Pipeline",
    r"io\.lettuce\.core": r"Redis(Client|URI|Future|Exception)|\w+Args|ClientOptions",
    r"io\.lettuce\.core\.api(\.\w+)?": r"StatefulRedisConnection|Redis\w*Commands",
    r"(software\.amazon\.awssdk|aws\.sdk\.kotlin)\.services\.(\w+)": r"""(?i:\2)
        ((Async)?Client(Builder)?|Configuration|Utilities)""",
    r"com\.amazonaws\.services\.\w+": r"(Amazon|AWS)\w+(?<!Exception)",
    r"(?:software\.amazon\.awssdk|aws\.sdk\.kotlin|com\.amazonaws)\.services\.(\w+)\.model": r"""
        (Amazon)?(?i:\1)\w+|Object(Metadata|Listing|CannedACL)|\w*AttributeValue|NoSuch(Key|Bucket)Exception
        |(Get|Put|Head|Copy|Delete|List|Create|Update|Send|Receive|Publish|Query|Scan|Batch|Describe|Upload)
         \w*(Request|Response|Result)""",
    r"org\.springframework\.context\.event": r"""EventListener|Context\w+Event|\w*ApplicationEventMulticaster
        |(Smart|Generic)ApplicationListener""",
    r".*\.eventbus": r"EventBus",
}

CONTENTS = {package: frozenset(names.split()) for package, names in _CONTENTS.items()}
JAVA_DEFAULTS = ("java.lang",)
KOTLIN_DEFAULTS = ("kotlin", "kotlin.collections", "java.lang")


def is_typical(name: str, package: str) -> bool:
    """A name's pattern may refer to a group in its package's."""
    return any(
        re.fullmatch(rf"(?x)(?:{place}):(?:{names})", f"{package}:{name}")
        for place, names in _TYPICAL.items()
        if re.fullmatch(place, package)
    )
