package com.acme.shop.made.support;

import com.acme.shop.made.infrastructure.Wire;

public class Wires {
    public static Wire first() { return new Wire(); }
}
