package com.acme.shop.made.domain;

import com.acme.shop.made.infrastructure.Wire;
import com.acme.shop.shared.ddd.AllowViolation;
import java.time.Instant;
import java.util.UUID;
import java.util.function.Supplier;
import lombok.Setter;

public class Allowed {
    @AllowViolation(rule = "domain-clock", reason = "an audit stamp")
    private final String stamp = Instant
            .now()
            .toString();

    @AllowViolation(rule = "domain-setter", reason = "the importer needs it")
    @Setter
    private String note;

    @AllowViolation(rule = "domain-random", reason = "a correlation id")
    Allowed() {
        note = UUID.randomUUID().toString();
    }

    @AllowViolation(rule = "domain-clock", reason = "only logged")
    @AllowViolation(rule = "domain-depends-outward", reason = "being moved")
    Supplier<Object> describe(Wire wire) {
        Object at = new Object() {
            final Instant made = Instant.now();
        };
        return () -> wire.length() + " " + Instant.now() + at;
    }

    @AllowViolation(rule = "domain-clock", reason = "a legacy report")
    static class Outer {
        static class Nested {
            Instant at() { return Instant.now(); }
        }
    }

    static class NoReason {
        @AllowViolation(rule = "domain-clock", reason = " ")
        Instant at() { return Instant.now(); }
    }

    static class OtherRule {
        @AllowViolation(rule = "domain-random", reason = "not this rule")
        Instant at() { return Instant.now(); }
    }

    static class OtherMember {
        @AllowViolation(rule = "domain-clock", reason = "only this field")
        final Instant first = Instant.now();

        final Instant second = Instant.now();
    }
}
