package com.acme.shop.made.domain

import com.acme.shop.shared.ddd.DomainService
import com.acme.shop.shared.ddd.ValueObject
import java.time.Instant
import java.time.LocalDate
import java.util.UUID

fun freshKey() = UUID.randomUUID().toString()

class DefaultArgument(val at: Instant = Instant.now())

interface DefaultMethod {
    fun due(from: LocalDate = LocalDate.now()): LocalDate = from
}

class InCompanion {
    companion object {
        fun stamp(): () -> Instant = { Instant.now() }
    }
}

class InInlinedLambda {
    fun stamps(days: List<Int>) = days.map { Instant.now() }
}

@JvmInline
@ValueObject
value class Sku(val code: String)

@ValueObject
data class Parcel(val sku: Sku) {
    val label by lazy { sku.code }
}

class WithValueClass(var sku: Sku)

class Hidden {
    internal var note = ""
}

@DomainService
object Counter {
    private var count = 0

    fun next() = ++count
}

@com.acme.shop.shared.ddd.AggregateRoot
class Secretive private constructor() {
    private companion object {
        fun make() = Secretive()
    }
}
