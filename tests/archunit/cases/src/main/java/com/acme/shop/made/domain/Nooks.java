package com.acme.shop.made.domain;

import com.acme.shop.made.infrastructure.Wire;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

public class Nooks {
    static class InLambda {
        Supplier<Supplier<Instant>> later() { return () -> () -> Instant.now(); }
    }

    static class InAnonymous {
        Object id() {
            return new Object() {
                @Override public String toString() { return UUID.randomUUID().toString(); }
            };
        }
    }

    static class InLocal {
        Object today(ZoneId zone) {
            class Local {
                final LocalDate day = LocalDate.now(zone);
            }
            return new Local();
        }
    }

    static class Cast {
        Object of(Object any) { return (Wire) any; }
    }

    static class Variable {
        int none() {
            List<Wire> wires = List.of();
            return wires.size();
        }
    }

    static class Caught {
        void run(Runnable work) {
            try { work.run(); } catch (Wire.Broken broken) { work.run(); }
        }
    }

    static class Switched {
        int cost(Wire.Mode mode) {
            switch (mode) {
                case FAST: return 2;
                default: return 1;
            }
        }
    }

    static class Bound<T extends Wire> {}

    static class Literal {
        Object type() { return Wire[].class; }
    }

    static class Thrown {
        void run() throws Wire.Broken {}
    }
}
