package com.acme.shop.made.infrastructure;

import org.springframework.beans.factory.annotation.Autowired;

public class Jobs {
    Runnable nightly() {
        return new Runnable() {
            @Autowired private Wire wire;

            @Override public void run() { wire.length(); }
        };
    }
}
