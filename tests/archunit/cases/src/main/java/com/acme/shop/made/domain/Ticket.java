package com.acme.shop.made.domain;

import com.acme.shop.shared.ddd.AggregateRoot;
import java.util.List;
import lombok.Builder;
import lombok.EqualsAndHashCode;
import lombok.Getter;
import lombok.NonNull;
import lombok.Setter;
import lombok.Singular;
import lombok.With;

// Lombok's methods are no behaviour, and its builder is no type of the project.
@AggregateRoot
@Builder(toBuilder = true)
@EqualsAndHashCode
@Getter
public class Ticket {
    @With @NonNull @Setter private String title;
    @Singular private final List<String> labels;
}
