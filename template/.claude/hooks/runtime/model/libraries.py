"""The third-party types and calls that rules name. Java EE's `javax.` is written `jakarta.`.

An entry that ends in `..` is a package with all below it. The ArchUnit gate has the same lists.
"""


def _in(package: str, names: str) -> tuple[str, ...]:
    return tuple(f"{package}.{name}" for name in names.split())


INFRASTRUCTURE_CLIENTS = (
    *_in("java.sql", "Connection DriverManager Statement PreparedStatement CallableStatement"),
    "javax.sql.DataSource",
    *_in("org.springframework.jdbc.core", "JdbcTemplate JdbcOperations"),
    *_in(
        "org.springframework.jdbc.core.namedparam", "NamedParameterJdbcTemplate NamedParameterJdbcOperations"
    ),
    *_in("org.springframework.jdbc.core.simple", "JdbcClient SimpleJdbcInsert SimpleJdbcCall"),
    *_in("org.springframework.jdbc.core.support", "JdbcDaoSupport"),
    *_in("org.springframework.data.jdbc.core", "JdbcAggregateTemplate JdbcAggregateOperations"),
    *_in("org.springframework.r2dbc.core", "DatabaseClient"),
    *_in("org.springframework.data.r2dbc.core", "R2dbcEntityTemplate R2dbcEntityOperations"),
    *_in("org.springframework.data.mongodb.core", "MongoTemplate MongoOperations"),
    *_in("org.springframework.data.mongodb.core", "ReactiveMongoTemplate ReactiveMongoOperations"),
    *_in("jakarta.persistence", "EntityManager EntityManagerFactory"),
    *_in("org.hibernate", "Session SessionFactory StatelessSession"),
    "org.jooq.DSLContext",
    "com.querydsl.jpa.impl.JPAQueryFactory",
    *_in("org.springframework.web.client", "RestTemplate RestOperations RestClient"),
    "org.springframework.web.reactive.function.client.WebClient",
    *_in("java.net", "HttpURLConnection"),
    "java.net.http..",
    "feign..",
    "org.springframework.cloud.openfeign..",
    "okhttp3..",
    "com.squareup.okhttp..",
    "retrofit2..",
    "org.apache.http.client..",
    "org.apache.http.impl.client..",
    "org.apache.hc.client5..",
    "io.ktor.client..",
    "software.amazon.awssdk..",
    "com.amazonaws..",
    "aws.sdk.kotlin..",
    *_in("org.springframework.kafka.core", "KafkaTemplate KafkaOperations"),
    "org.apache.kafka.clients..",
    *_in("org.springframework.amqp.rabbit.core", "RabbitTemplate RabbitOperations RabbitMessagingTemplate"),
    "org.springframework.amqp.core.AmqpTemplate",
    "com.rabbitmq.client..",
    *_in("org.springframework.jms.core", "JmsTemplate JmsOperations"),
    *_in("org.springframework.data.redis.core", "RedisTemplate StringRedisTemplate RedisOperations"),
    *_in("org.springframework.data.redis.core", "ReactiveRedisTemplate ReactiveStringRedisTemplate"),
    *_in("org.springframework.data.redis.core", "ReactiveRedisOperations"),
    "redis.clients.jedis..",
    "io.lettuce.core..",
    "org.redisson.api.RedissonClient",
)
STRICT_PROFILE = ("jakarta.persistence..", "org.springframework..", "lombok..")
EVENT_PUBLISHERS = (
    *_in("org.springframework.context", "ApplicationEventPublisher ApplicationEventPublisherAware"),
    "org.springframework.context.event..",
    *_in("com.google.common.eventbus", "EventBus AsyncEventBus"),
)

STEREOTYPES = (
    *_in("org.springframework.stereotype", "Service Component Repository Controller"),
    "org.springframework.web.bind.annotation.RestController",
    "org.springframework.transaction.annotation.Transactional",
    "jakarta.transaction.Transactional",
)
AUTOWIRED = "org.springframework.beans.factory.annotation.Autowired"
INJECTION = (
    AUTOWIRED,
    "org.springframework.beans.factory.annotation.Value",
    "jakarta.inject.Inject",
    "com.google.inject.Inject",
    "jakarta.annotation.Resource",
)

JPA_ENTITY = "jakarta.persistence.Entity"
JPA_EMBEDDABLE = "jakarta.persistence.Embeddable"
JPA_VERSION = "jakarta.persistence.Version"
IDENTITY = (
    *_in("jakarta.persistence", "Id EmbeddedId"),
    "org.springframework.data.annotation.Id",
    "org.jmolecules.ddd.annotation.Identity",
)
# Superclasses that are known to bring no @Version field.
UNVERSIONED_BASES = (
    "org.springframework.data.domain.AbstractAggregateRoot",
    *_in("org.springframework.data.jpa.domain", "AbstractPersistable AbstractAuditable"),
)
JMOLECULES_ROLES = {
    "org.jmolecules.ddd.annotation.AggregateRoot": "aggregate_root",
    "org.jmolecules.ddd.types.AggregateRoot": "aggregate_root",
    "org.jmolecules.ddd.annotation.Entity": "aggregate_internal",
    "org.jmolecules.ddd.types.Entity": "aggregate_internal",
    "org.jmolecules.ddd.annotation.ValueObject": "value_object",
    "org.jmolecules.ddd.types.ValueObject": "value_object",
    "org.jmolecules.event.annotation.DomainEvent": "domain_event",
    "org.jmolecules.event.types.DomainEvent": "domain_event",
    "org.jmolecules.ddd.annotation.Service": "domain_service",
}
REPOSITORY_MARKS = (
    "org.springframework.data..",
    "org.jmolecules.ddd.annotation.Repository",
    "org.jmolecules.ddd.types.Repository",
)

_TIMES = """Instant LocalDate LocalTime LocalDateTime ZonedDateTime OffsetDateTime OffsetTime Year YearMonth
    MonthDay"""
_CALENDARS = "HijrahDate JapaneseDate MinguoDate ThaiBuddhistDate"
# These read the system clock unless they are given a Clock.
NOW_CALLS = tuple(f"{name}.now" for name in _in("java.time", _TIMES) + _in("java.time.chrono", _CALENDARS))
TIME_ZONES = ("java.time.ZoneId", "java.time.ZoneOffset", "java.util.TimeZone")
CLOCK_CALLS = (
    *_in("java.time.Clock", "system systemUTC systemDefaultZone tickMillis tickSeconds tickMinutes"),
    "java.time.InstantSource.system",
    *_in("java.lang.System", "currentTimeMillis nanoTime"),
    "java.util.Calendar.getInstance",
    "java.util.GregorianCalendar.getInstance",
)
CLOCK_CONSTRUCTORS = _in("java.util", "Date GregorianCalendar")  # when they are given no argument
CLOCK_OBJECTS = (
    "kotlin.time.Clock.System",
    "kotlinx.datetime.Clock.System",
    "kotlin.time.TimeSource.Monotonic",
)

RANDOM_CALLS = (
    "java.lang.Math.random",
    "java.lang.StrictMath.random",
    "java.util.UUID.randomUUID",
    "java.util.concurrent.ThreadLocalRandom.current",
    *_in("java.security.SecureRandom", "getInstance getInstanceStrong"),
    "java.util.random.RandomGenerator.getDefault",
    "kotlin.uuid.Uuid.random",
)
RANDOM_CONSTRUCTORS = ("java.util.Random", "java.util.SplittableRandom", "java.security.SecureRandom")
KOTLIN_RANDOM = "kotlin.random.Random"

MUTABLE_COLLECTIONS = (
    *_in("java.util", "Collection List Set Map Queue Deque SortedSet SortedMap NavigableSet NavigableMap"),
    *_in("java.util", "SequencedCollection SequencedSet SequencedMap ArrayList LinkedList Vector Stack"),
    *_in("java.util", "HashSet LinkedHashSet TreeSet EnumSet HashMap LinkedHashMap TreeMap EnumMap"),
    *_in("java.util", "ArrayDeque PriorityQueue"),
    *_in("java.util.concurrent", "ConcurrentMap ConcurrentHashMap CopyOnWriteArrayList CopyOnWriteArraySet"),
    *_in("java.util.concurrent", "BlockingQueue ConcurrentLinkedQueue"),
    *_in("kotlin.collections", "MutableCollection MutableList MutableSet MutableMap MutableIterable"),
    *_in("kotlin.collections", "ArrayList HashSet LinkedHashSet HashMap LinkedHashMap ArrayDeque"),
)
RAW_IDS = (
    *_in("java.lang", "String Long Integer"),
    *_in("kotlin", "String Long Int"),
    "java.util.UUID",
    "kotlin.uuid.Uuid",
)

# What a wildcard import of its package brings in, for all that the lists above name.
NAMED = frozenset(
    (
        *(INFRASTRUCTURE_CLIENTS + EVENT_PUBLISHERS + STEREOTYPES + INJECTION + IDENTITY + UNVERSIONED_BASES),
        *(JPA_ENTITY, JPA_EMBEDDABLE, JPA_VERSION, KOTLIN_RANDOM, *JMOLECULES_ROLES, *REPOSITORY_MARKS),
        *(NOW_CALLS + CLOCK_CALLS + CLOCK_OBJECTS + RANDOM_CALLS),
        *(name.rpartition(".")[0] for name in NOW_CALLS + CLOCK_CALLS + CLOCK_OBJECTS + RANDOM_CALLS),
        *(TIME_ZONES + CLOCK_CONSTRUCTORS + RANDOM_CONSTRUCTORS + MUTABLE_COLLECTIONS + RAW_IDS),
    )
)
