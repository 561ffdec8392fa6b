package com.acme.shop.made.domain;

import com.acme.shop.shared.ddd.AllowViolation;
import java.time.Instant;
import java.util.UUID;
import lombok.Builder;

// Lombok moves a default into a method of its own.
@Builder
public class Voucher {
    @Builder.Default private final Instant issued = Instant.now();

    @AllowViolation(rule = "domain-random", reason = "any code will do")
    @Builder.Default
    private final UUID code = UUID.randomUUID();
}
