package com.acme.shop.made.domain;

import com.acme.shop.shared.ddd.ValueObject;
import java.time.DayOfWeek;

@ValueObject
public final class Bridged implements Comparable<Bridged> {
    private final DayOfWeek day;

    public Bridged(DayOfWeek day) {
        assert day != null;
        this.day = day;
    }

    @Override
    public int compareTo(Bridged other) {
        switch (day) {
            case MONDAY: return 1;
            default: return 0;
        }
    }

    @ValueObject
    public class Inner {
        DayOfWeek day() { return day; }
    }
}
