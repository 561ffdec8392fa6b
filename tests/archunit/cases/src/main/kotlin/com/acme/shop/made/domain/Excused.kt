package com.acme.shop.made.domain

import com.acme.shop.shared.ddd.AllowViolation
import java.time.Instant

class Excused {
    @AllowViolation(rule = "domain-setter", reason = "the importer needs it")
    var note = ""

    @AllowViolation(rule = "domain-clock", reason = "an audit stamp")
    val made: Instant =
        Instant.now()

    @AllowViolation(rule = "domain-clock", reason = "only logged")
    fun log(at: Instant = Instant.now()): () -> String = { "$at ${Instant.now()}" }

    @AllowViolation(rule = "domain-clock", reason = "when the application started")
    companion object {
        val started: Instant = Instant.now()
    }
}
