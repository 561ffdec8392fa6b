package com.acme.shop.made.domain;

import com.acme.shop.made.support.Wires;

public class Inferred {
    int length() {
        var wire = Wires.first();
        return wire.length();
    }
}
